package sudoku

import (
	"encoding/json"
	"strconv"
)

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
