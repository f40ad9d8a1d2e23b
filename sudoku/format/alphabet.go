package format

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"example.com/exactcover/sudoku"
)

// An Alphabet lists the symbols of the values from 1 up, one character each,
// or is one of the two constants.
type Alphabet string

const (
	// Canonical is 1-9 then A-P, and [Numbers] above 25x25.
	Canonical Alphabet = ""
	// Numbers is decimal numbers with spaces between them.
	Numbers Alphabet = "numbers"
)

const (
	alphanumerics = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ"
	maxSymbolSize = 25 // the largest grid that is written a character to a cell
)

// symbols returns the characters for a size, or nil if values are written as numbers.
func (a Alphabet) symbols(size int) []rune {
	switch {
	case a != Canonical && a != Numbers && utf8.RuneCountInString(string(a)) >= size:
		return []rune(a)[:size]
	case a == Numbers || size > maxSymbolSize:
		return nil
	}
	return []rune(alphanumerics[1:][:size])
}

// Symbol returns how v is written in a grid of the given size. A blank is ".".
func (a Alphabet) Symbol(v sudoku.Value, size int) string {
	return string(appendSymbol(nil, a.symbols(max(size, 0)), v))
}

func appendSymbol(dst []byte, symbols []rune, v sudoku.Value) []byte {
	switch {
	case v == sudoku.Blank:
		return append(dst, '.')
	case int(v) > len(symbols):
		return strconv.AppendInt(dst, int64(v), 10)
	}
	return utf8.AppendRune(dst, symbols[v-1])
}

// AppendGrid appends g on one line, without a line ending.
func (a Alphabet) AppendGrid(dst []byte, g sudoku.Grid) []byte {
	if a == Canonical && len(g) == classicCells {
		dst = slices.Grow(dst, classicCells)
		if longer := dst[:len(dst)+classicCells]; formatSolution((*classicText)(longer[len(dst):]), (*classicGrid)(g)) {
			return longer
		}
	}
	return a.appendCells(dst, g)
}

func (a Alphabet) appendCells(dst []byte, g sudoku.Grid) []byte {
	symbols := a.symbols(sideOf(len(g)))
	for cell, v := range g {
		if symbols == nil && cell > 0 {
			dst = append(dst, ' ')
		}
		dst = appendSymbol(dst, symbols, v)
	}
	return dst
}

// sideOf returns the least side of a square that holds so many cells.
func sideOf(cells int) int {
	side := 0
	for side*side < cells {
		side++
	}
	return side
}

// Expand writes out the ranges of a, such as "A-P", and checks that puzzles
// written in it can be read back. The other methods take no ranges.
func (a Alphabet) Expand() (Alphabet, error) {
	if a == Canonical || a == Numbers {
		return a, nil
	}
	var symbols []rune
	for rest := []rune(a); len(rest) > 0; {
		taken := 1
		if span := symbolRange(rest); span != "" {
			symbols, taken = append(symbols, []rune(span)...), 3
		} else {
			symbols = append(symbols, rest[0])
		}
		rest = rest[taken:]
	}
	for i, symbol := range symbols {
		if !unicode.IsGraphic(symbol) || unicode.IsSpace(symbol) || strings.ContainsRune(`.,;:|/#"'=()[]{}`, symbol) {
			return "", fmt.Errorf("the alphabet may not hold %q", symbol)
		}
		if slices.Contains(symbols[:i], symbol) {
			return "", fmt.Errorf("the alphabet holds %q twice", symbol)
		}
	}
	if len(symbols) < sudoku.MinSize || len(symbols) > sudoku.MaxSize {
		return "", fmt.Errorf("the alphabet has %d symbols, not %d to %d", len(symbols), sudoku.MinSize, sudoku.MaxSize)
	}
	return Alphabet(symbols), nil
}

// symbolRange writes out a range like "A-P" at the start of text, if there is one.
func symbolRange(text []rune) string {
	if len(text) < 3 || text[1] != '-' {
		return ""
	}
	for _, order := range []string{alphanumerics, strings.ToLower(alphanumerics)} {
		if first, last := strings.IndexRune(order, text[0]), strings.IndexRune(order, text[2]); 0 <= first && first < last {
			return order[first : last+1]
		}
	}
	return ""
}
