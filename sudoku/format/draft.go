package format

import (
	"errors"
	"fmt"
	"slices"

	"example.com/exactcover/sudoku"
)

// A draft is a grid as it was written, before its symbols have a meaning.
type draft struct {
	line  int
	label string
	// cells has a token for each cell, or for each candidate of a sukaku.
	cells []string
	// digits stands in for cells if they are 81 digits and dots.
	digits sudoku.Grid
	// run is the text, if it was one word with a character to a cell.
	run string
	// isGrid tells rows from a single line. Only rows may hold lists of candidates.
	isGrid bool
	// layout and alphabet are what the file says about them.
	layout   sudoku.Layout
	alphabet Alphabet
	stated   *draft
	notes    []string
	err      error
}

func (d *draft) count() int { return len(d.digits) + len(d.cells) }

func (d *draft) tokens() []string {
	if d.digits != nil {
		return characters(d.run)
	}
	return d.cells
}

// isFull reports whether d could be a solution.
func (d *draft) isFull() bool {
	if d.digits != nil {
		return !slices.Contains(d.digits, sudoku.Blank)
	}
	size := sideOf(len(d.cells))
	counts := map[string]int{}
	for _, cell := range d.cells {
		counts[cell]++
	}
	for cell, count := range counts {
		// 0 and X are values in some alphabets, and then occur once in each row.
		if isBlank(cell) && (count != size || !isAlphanumeric(cell) || size <= classicSize) {
			return false
		}
	}
	return d.err == nil && size*size == len(d.cells)
}

// A lineError is a fault on a later line of a record than its first.
type lineError struct {
	line int
	error
}

func (e lineError) Unwrap() error { return e.error }

func (d *draft) lineOf(err error) int {
	if later, ok := errors.AsType[lineError](err); ok {
		return later.line
	}
	return d.line
}

func faultyDraft(line int, format string, args ...any) *draft {
	return &draft{line: line, err: fmt.Errorf(format, args...)}
}

func noPuzzleIn(line int, text string) *draft {
	return faultyDraft(line, "no puzzle in %s", quote(text))
}

func plural(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}
