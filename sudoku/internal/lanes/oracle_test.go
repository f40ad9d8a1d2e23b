package lanes

import (
	"math/bits"
	"math/rand/v2"
)

type grid = [cellCount]byte

// A puzzle has marks only if they are not nil.
type puzzle struct {
	clues grid
	marks *[cellCount]uint64
}

func unitsOf(cell int) [3]int { return [3]int{cell / 9, 9 + cell%9, 18 + cell/27*3 + cell%9/3} }

func (p *puzzle) allowed(cell int) uint {
	digits := uint(allDigits)
	if p.clues[cell] != 0 {
		digits &= 1 << (p.clues[cell] - 1)
	}
	if p.marks != nil {
		digits &= uint(p.marks[cell])
	}
	return digits
}

func (p *puzzle) isSolvedBy(g *grid) bool {
	var used [27]uint
	for cell, v := range g {
		digit := uint(1) << (v - 1) & p.allowed(cell)
		for _, unit := range unitsOf(cell) {
			used[unit] |= digit
		}
	}
	for _, digits := range used {
		if digits != allDigits {
			return false
		}
	}
	return true
}

// solutions is the oracle: plain backtracking on the cell with the fewest digits.
func (p *puzzle) solutions(yield func(grid) bool) {
	var g grid
	var used [27]uint
	var extend func() bool
	extend = func() bool {
		best, fewest := -1, ^uint(0)
		for cell := 0; cell < cellCount && fewest&(fewest-1) != 0; cell++ {
			u := unitsOf(cell)
			digits := p.allowed(cell) &^ (used[u[0]] | used[u[1]] | used[u[2]])
			if g[cell] == 0 && bits.OnesCount(digits) < bits.OnesCount(fewest) {
				best, fewest = cell, digits
			}
		}
		if best < 0 {
			return yield(g)
		}
		for ; fewest != 0; fewest &= fewest - 1 {
			before := used
			g[best] = byte(bits.TrailingZeros(fewest) + 1)
			for _, unit := range unitsOf(best) {
				used[unit] |= fewest & -fewest
			}
			if !extend() {
				return false
			}
			g[best], used = 0, before
		}
		return true
	}
	extend()
}

func (p *puzzle) count(limit uint64) (n uint64) {
	for range p.solutions {
		if n++; n == limit {
			break
		}
	}
	return n
}

// randomGrid completes three boxes on a diagonal, which never clash.
func randomGrid(rng *rand.Rand) (g grid) {
	var p puzzle
	for box := range 3 {
		for i, v := range rng.Perm(9) {
			p.clues[box*30+i/3*9+i%3] = byte(v + 1)
		}
	}
	for g = range p.solutions {
		break
	}
	return g
}

// randomPuzzles returns puzzles with no, one and many solutions, a quarter of them with marks.
func randomPuzzles(seed uint64, n int) []puzzle {
	rng := rand.New(rand.NewPCG(seed, 1))
	puzzles := make([]puzzle, n)
	var solution grid
	for i := range puzzles {
		if i%50 == 0 {
			solution = randomGrid(rng)
		}
		p, clues := &puzzles[i], 26+rng.IntN(20)
		if rng.IntN(4) == 0 {
			p.marks, clues = new([cellCount]uint64), clues-14
			for cell, v := range solution {
				p.marks[cell] = rng.Uint64() | rng.Uint64() | 1<<(v-1)
			}
		}
		for _, cell := range rng.Perm(cellCount)[:clues] {
			p.clues[cell] = solution[cell]
		}
		if rng.IntN(3) == 0 {
			p.clues[rng.IntN(cellCount)] = byte(1 + rng.IntN(9))
		}
	}
	return puzzles
}
