package sudoku

import (
	"encoding/json"
	"iter"
	"math/bits"
	"strconv"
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

// A Grid holds a value for each [Cell].
type Grid []Value

// symbols are the canonical characters of the values of grids up to 25x25.
const symbols = ".123456789ABCDEFGHIJKLMNOP"

// String returns the grid on one line: "." for a blank and 1-9 then A-P for
// the values or, above 25x25, numbers with spaces between them.
func (g Grid) String() string {
	const largest = len(symbols) - 1
	text := make([]byte, 0, len(g))
	for cell, v := range g {
		if len(g) > largest*largest && cell > 0 {
			text = append(text, ' ')
		}
		text = appendValue(text, v, len(g) > largest*largest)
	}
	return string(text)
}

// MarshalJSON returns g as an array of numbers, with 0 for a blank. Left to
// itself, package json would take the values for bytes and write base64.
func (g Grid) MarshalJSON() ([]byte, error) {
	numbers := make([]int, len(g))
	for cell, v := range g {
		numbers[cell] = int(v)
	}
	return json.Marshal(numbers)
}

func appendValue(dst []byte, v Value, asNumber bool) []byte {
	if int(v) >= len(symbols) || asNumber && v != Blank {
		return strconv.AppendInt(dst, int64(v), 10)
	}
	return append(dst, symbols[v])
}
