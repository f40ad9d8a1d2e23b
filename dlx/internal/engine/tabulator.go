package engine

import (
	"encoding/binary"
	"math/big"
	"math/bits"
	"math/rand/v2"

	"example.com/exactcover/cover"
)

// A Tabulator is an engine that can tell about all the solutions of a job without listing
// them. Each method also reports their number to the job. It returns nil if there are
// none, or the job is stopped.
type Tabulator interface {
	Engine
	// CountPerOption returns how many solutions hold each option of the matrix.
	CountPerOption(job *Job) []cover.Count
	// Sample returns n whole solutions, each drawn uniformly and independently.
	Sample(job *Job, n int, random *rand.Rand) [][]cover.Option
}

// Times returns the product of two counts.
func Times(a, b cover.Count) cover.Count {
	x, small := a.Uint64()
	y, alsoSmall := b.Uint64()
	if high, low := bits.Mul64(x, y); small && alsoSmall && high == 0 {
		return cover.CountOf(low)
	}
	product := a.Big()
	return cover.CountOfBig(product.Mul(product, b.Big()))
}

// GCD returns the greatest common divisor.
func GCD[N ~int | ~int32 | ~int64](a, b N) N {
	for b != 0 {
		a, b = b, a%b
	}
	return max(a, -a)
}

// DrawBelow sets z to a uniform number from 0 to n-1.
func DrawBelow(z, n *big.Int, random *rand.Rand) {
	limbs := (n.BitLen() + 63) / 64
	bytes := make([]byte, 8*limbs)
	for {
		for i := limbs - 1; i > 0; i-- {
			binary.BigEndian.PutUint64(bytes[8*i:], random.Uint64())
		}
		binary.BigEndian.PutUint64(bytes, random.Uint64()>>(64*limbs-n.BitLen()))
		if z.SetBytes(bytes).Cmp(n) < 0 {
			return
		}
	}
}
