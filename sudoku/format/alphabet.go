package format

import (
	"slices"
	"strconv"
	"unicode/utf8"

	"example.com/exactcover/sudoku"
	"example.com/exactcover/sudoku/format/internal/draft"
	"example.com/exactcover/sudoku/format/internal/iss"
	"example.com/exactcover/sudoku/format/internal/plain"
	"example.com/exactcover/sudoku/format/internal/symbols"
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

const classicSize, classicCells, hexSize = draft.ClassicSize, draft.ClassicCells, draft.HexSize

// symbols returns the characters for a size, or nil if values are written as numbers.
func (a Alphabet) symbols(size int) []rune { return draft.Alphabet(a).Symbols(size) }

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

// For returns a, unless no layout describes the shape. Such a board has its own symbols: its numbers, with A for 10.
func (a Alphabet) For(shape *sudoku.Shape) Alphabet {
	if shape.HasLayout() {
		return a
	}
	return Alphabet(symbols.AlphabetOf(shape))
}

// AppendGrid appends g on one line, without a line ending. A board with holes is in reading order, without them.
func (a Alphabet) AppendGrid(dst []byte, g sudoku.Grid) []byte {
	if a == Canonical && len(g) == classicCells {
		dst = slices.Grow(dst, classicCells)
		if longer := dst[:len(dst)+classicCells]; plain.FormatSolution((*plain.Text)(longer[len(dst):]), (*plain.Grid)(g)) {
			return longer
		} else if slices.Max(g) <= classicSize {
			for cell, v := range g {
				longer[len(dst)+cell] = ".123456789"[v]
			}
			return longer
		}
	}
	return a.appendCells(dst, g)
}

func (a Alphabet) appendCells(dst []byte, g sudoku.Grid) []byte {
	size := draft.Side(len(g))
	if draft.Alphabet(a).IsListed() && len(g) > 0 && int(slices.Max(g)) <= utf8.RuneCountInString(string(a)) {
		size = utf8.RuneCountInString(string(a)) // a board need not be a square of that side
	}
	symbols := a.symbols(size)
	for cell, v := range g {
		if symbols == nil && cell > 0 {
			dst = append(dst, ' ')
		}
		dst = appendSymbol(dst, symbols, v)
	}
	return dst
}

// AppendPuzzle appends p, which must fit its shape, on one line without a line
// ending. If its pencilmarks say more than its solved cells imply, that is the line
// of AppendPencilmarks. A puzzle with variant rules is written as ISS text.
func (a Alphabet) AppendPuzzle(dst []byte, p sudoku.Puzzle) []byte {
	if isISS(p.Shape) {
		text, err := iss.Append(dst, p)
		if err != nil {
			return append(dst, unreadable+"\t"+err.Error()...)
		}
		return text
	}
	if p = symbols.Simplify(p); p.Marks == nil {
		return a.AppendGrid(dst, p.Clues)
	}
	return a.AppendPencilmarks(dst, p)
}

// AppendPencilmarks appends a place for every value of every cell, 729 for a classic
// puzzle, with "." where the cell's own clue and marks rule the value out.
func (a Alphabet) AppendPencilmarks(dst []byte, p sudoku.Puzzle) []byte {
	symbols := a.For(p.Shape).symbols(p.Shape.Size())
	for cell := range sudoku.Cell(p.Shape.NumGridCells()) {
		allowed := p.Allowed(cell)
		for v := range p.Shape.AllValues().All() {
			if symbols == nil && (cell > 0 || v > 1) {
				dst = append(dst, ' ')
			}
			if !allowed.Has(v) {
				v = sudoku.Blank
			}
			dst = appendSymbol(dst, symbols, v)
		}
	}
	return dst
}

// Expand writes out the ranges of a, such as "A-P", and checks that puzzles
// written in it can be read back. The other methods take no ranges.
func (a Alphabet) Expand() (Alphabet, error) {
	expanded, err := draft.Alphabet(a).Expand()
	return Alphabet(expanded), err
}
