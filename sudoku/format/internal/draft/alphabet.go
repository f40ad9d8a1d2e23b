package draft

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"example.com/exactcover/sudoku"
	"example.com/exactcover/sudoku/format/internal/token"
)

// An Alphabet lists the symbols of the values from 1 up, or is one of the constants.
type Alphabet string

const (
	Canonical Alphabet = ""
	Numbers   Alphabet = "numbers"
	Letters   Alphabet = "ABCDEFGHIJKLMNOPQRSTUVWXY"
)

// IsListed reports whether a spells out its symbols.
func (a Alphabet) IsListed() bool { return a != Canonical && a != Numbers }

// Has reports whether a lists r.
func (a Alphabet) Has(r rune) bool { return a.IsListed() && strings.ContainsRune(string(a), r) }

// Symbols returns the characters for a size, or nil if values are written as numbers.
func (a Alphabet) Symbols(size int) []rune {
	switch {
	case a.IsListed() && token.Length(string(a)) >= size:
		return []rune(a)[:size]
	case a == Numbers || size > MaxSymbolSize:
		return nil
	}
	return []rune(token.Alphanumerics[1:][:size])
}

// Expand writes out the ranges of a, such as "A-P", and checks that puzzles
// written in it can be read back. The other methods take no ranges.
func (a Alphabet) Expand() (Alphabet, error) {
	if !a.IsListed() {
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
	for _, order := range []string{token.Alphanumerics, strings.ToLower(token.Alphanumerics)} {
		if first, last := strings.IndexRune(order, text[0]), strings.IndexRune(order, text[2]); 0 <= first && first < last {
			return order[first : last+1]
		}
	}
	return ""
}
