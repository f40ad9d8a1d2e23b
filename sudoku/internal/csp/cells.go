package csp

import (
	"iter"
	"math/bits"
)

// A cellSet holds cell x as bit x.
type cellSet [4]uint64

func cellSetOf(cells []variable) (s cellSet) {
	for _, x := range cells {
		s.add(x)
	}
	return s
}

func (s *cellSet) add(x variable)      { s[x>>6&3] |= 1 << (x & 63) }
func (s *cellSet) drop(x variable)     { s[x>>6&3] &^= 1 << (x & 63) }
func (s *cellSet) has(x variable) bool { return s[x>>6&3]>>(x&63)&1 != 0 }

func (s *cellSet) intersect(t *cellSet) { s[0] &= t[0]; s[1] &= t[1]; s[2] &= t[2]; s[3] &= t[3] }
func (s *cellSet) unite(t *cellSet)     { s[0] |= t[0]; s[1] |= t[1]; s[2] |= t[2]; s[3] |= t[3] }
func (s *cellSet) subtract(t *cellSet)  { s[0] &^= t[0]; s[1] &^= t[1]; s[2] &^= t[2]; s[3] &^= t[3] }

func (s *cellSet) len() int { return s.common(s) }

// common returns the number of cells in both sets.
func (s *cellSet) common(t *cellSet) int {
	return bits.OnesCount64(s[0]&t[0]) + bits.OnesCount64(s[1]&t[1]) + bits.OnesCount64(s[2]&t[2]) + bits.OnesCount64(s[3]&t[3])
}

func (s *cellSet) all() iter.Seq[variable] {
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

func (s *cellSet) list() []variable {
	cells := make([]variable, 0, s.len())
	for x := range s.all() {
		cells = append(cells, x)
	}
	return cells
}
