package sudoku

import (
	"iter"
	"math/bits"
)

// A Value is what a cell holds: 1 to the size of the grid, or [Blank].
type Value uint8

// Blank is the value of an empty cell.
const Blank Value = 0

// A ValueSet holds value v as bit v-1.
type ValueSet uint64

// SetOf returns the set of the given values, ignoring [Blank].
func SetOf(values ...Value) ValueSet {
	var set ValueSet
	for _, v := range values {
		set |= 1 << (v - 1)
	}
	return set
}

// Has reports whether v is in s.
func (s ValueSet) Has(v Value) bool { return s>>(v-1)&1 != 0 }

// Len returns the number of values in s.
func (s ValueSet) Len() int { return bits.OnesCount64(uint64(s)) }

func (s ValueSet) least() Value { return Value(bits.TrailingZeros64(uint64(s)) + 1) }

// All yields the values of s in ascending order.
func (s ValueSet) All() iter.Seq[Value] {
	return func(yield func(Value) bool) {
		for rest := s; rest != 0; rest &= rest - 1 {
			if !yield(rest.least()) {
				return
			}
		}
	}
}
