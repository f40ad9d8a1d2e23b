package csp

import (
	"iter"
	"math/bits"
)

// A cellSet holds cell x of the board as bit x. All of one network are equally long.
type cellSet []uint64

// newSet returns a set with some cells.
func (b *builder) newSet(cells ...variable) cellSet {
	s := cellSet(cut(&b.words, (b.cells+63)/64))
	for _, x := range cells {
		s.add(x)
	}
	return s
}

func (b *builder) copyOf(s cellSet) cellSet {
	t := b.newSet()
	copy(t, s)
	return t
}

func (s cellSet) add(x variable)      { s[x>>6] |= 1 << (x & 63) }
func (s cellSet) drop(x variable)     { s[x>>6] &^= 1 << (x & 63) }
func (s cellSet) has(x variable) bool { return s[x>>6]>>(x&63)&1 != 0 }

func (s cellSet) intersect(t cellSet) cellSet {
	for i := range s {
		s[i] &= t[i]
	}
	return s
}

func (s cellSet) unite(t cellSet) cellSet {
	for i := range s {
		s[i] |= t[i]
	}
	return s
}

func (s cellSet) subtract(t cellSet) cellSet {
	for i := range s {
		s[i] &^= t[i]
	}
	return s
}

func (s cellSet) len() int { return s.common(s) }

// common returns the number of cells in both sets.
func (s cellSet) common(t cellSet) (n int) {
	if len(s) == 2 { // as for a 9x9 grid
		return bits.OnesCount64(s[0]&t[0]) + bits.OnesCount64(s[1]&t[1])
	}
	for i, word := range s {
		n += bits.OnesCount64(word & t[i])
	}
	return n
}

// hash tells sets apart. Where two agree by chance, an implied sum is lost, and no solution.
func (s cellSet) hash() (h uint64) {
	for _, word := range s {
		h = (bits.RotateLeft64(h, 29) + word) * 0x9e3779b97f4a7c15
	}
	return h
}

func (s cellSet) all() iter.Seq[variable] {
	return func(yield func(variable) bool) {
		for i, word := range s {
			for ; word != 0; word &= word - 1 {
				if !yield(variable(i*64 + bits.TrailingZeros64(word))) {
					return
				}
			}
		}
	}
}

func (s cellSet) appendTo(cells []variable) []variable {
	for x := range s.all() {
		cells = append(cells, x)
	}
	return cells
}
