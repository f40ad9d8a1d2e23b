package explain

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	"example.com/exactcover/sudoku"
	"example.com/exactcover/sudoku/format"
)

// Verify returns nil if r states an answer that fills the grid and keeps the
// clues and the rules. Otherwise it says what is wrong, in r's own symbols. The
// error of an answer that keeps all but r's unread parts wraps [format.ErrUnread].
func Verify(r format.Record) error {
	switch {
	case r.Err != nil:
		return r.Err
	case r.StatedErr != nil:
		return r.StatedErr
	case r.Stated == nil:
		return errors.New("no answer")
	}
	err := r.Puzzle.Verify(r.Stated)
	if !errors.Is(err, sudoku.ErrNotSolution) {
		return cmp.Or(err, r.Doubt())
	}
	return reword(r, err)
}

// reword replaces the numbers in an error of [sudoku.Puzzle.Verify] by symbols.
func reword(r format.Record, err error) error {
	shape := r.Puzzle.Shape
	symbol := func(v sudoku.Value) string { return r.Alphabet.Symbol(v, shape.Size()) }
	for cell := range sudoku.Cell(min(len(r.Stated), shape.NumCells())) {
		switch v, clue := r.Stated[cell], r.Puzzle.Clues[cell]; {
		case clue != sudoku.Blank && v != clue:
			return fmt.Errorf("%s is %s, but the clue is %s", shape.CellName(cell), symbol(v), symbol(clue))
		case !r.Puzzle.Allowed(cell).Has(v):
			return fmt.Errorf("%s cannot be %s", shape.CellName(cell), symbol(v))
		}
	}
	if clash, ok := errors.AsType[*sudoku.ClashError](sudoku.Puzzle{Shape: shape, Clues: r.Stated}.Validate()); ok {
		return fmt.Errorf("%s at %s and %s", symbol(clash.Value), shape.CellName(clash.Cells[0]), shape.CellName(clash.Cells[1]))
	}
	return errors.New(strings.TrimPrefix(err.Error(), sudoku.ErrNotSolution.Error()+": "))
}
