package sweep

import (
	"math/big"
	"math/bits"

	"example.com/exactcover/cover"
)

// A number is a count of fixed length, in limbs of 64 bits with the lowest
// first. Unlike a big.Int it can lie inside a table.
type number []uint64

var one = number{1}

// add adds m, which is no longer than n, and reports whether n overflowed.
func (n number) add(m number) bool {
	var carry uint64
	for i, limb := range m {
		n[i], carry = bits.Add64(n[i], limb, carry)
	}
	for i := len(m); i < len(n) && carry != 0; i++ {
		n[i], carry = bits.Add64(n[i], 0, carry)
	}
	return carry != 0
}

// addProduct adds a times b. The result must fit in n.
func (n number) addProduct(a, b number) {
	for i, x := range a[:min(len(a), len(n))] {
		var carry uint64
		for j := range n[i:] {
			var high, low, c1, c2 uint64
			if j < len(b) {
				high, low = bits.Mul64(x, b[j])
			}
			low, c1 = bits.Add64(low, carry, 0)
			n[i+j], c2 = bits.Add64(n[i+j], low, 0)
			carry = high + c1 + c2
		}
	}
}

// setBig sets z to n.
func (n number) setBig(z *big.Int) {
	words := z.Bits()[:0]
	for _, limb := range n {
		for shift := 0; shift < 64; shift += bits.UintSize {
			words = append(words, big.Word(limb>>shift))
		}
	}
	z.SetBits(words)
}

func (n number) count() cover.Count {
	var z big.Int
	n.setBig(&z)
	return cover.CountOfBig(&z)
}
