package explain

import (
	"cmp"
	"context"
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
	case solvesClassic(r.Puzzle, r.Stated):
		return r.Doubt()
	}
	if shape := r.Puzzle.Shape; shape != nil && len(r.Stated) == shape.NumGridCells() && len(r.Stated) < len(r.Puzzle.Clues) {
		return verifyWithExtraCells(r)
	}
	err := r.Puzzle.Verify(r.Stated)
	if !errors.Is(err, sudoku.ErrNotSolution) {
		return cmp.Or(err, r.Doubt())
	}
	return reword(r, err)
}

// verifyWithExtraCells searches for the values of the cells off the grid, which an answer does not state.
func verifyWithExtraCells(r format.Record) error {
	p := r.Puzzle.Clone()
	for cell, v := range r.Stated {
		if !p.Allowed(sudoku.Cell(cell)).Has(v) {
			return reword(r, sudoku.ErrNotSolution)
		}
		p.Clues[cell] = v
	}
	solver, _ := sudoku.NewSolver(sudoku.Settings{}) // the settings are valid
	switch result, err := solver.Count(context.Background(), p, 1); {
	case err != nil:
		r.Stated = p.Clues
		return reword(r, err)
	case result.Count.Is(0):
		return errors.New("it breaks a rule, whatever the cells off the grid hold")
	}
	return r.Doubt()
}

// solvesClassic is true of the usual case, a right answer to a classic puzzle. It
// has no branch on a cell, and so takes a sixth of the time of [sudoku.Puzzle.Verify].
func solvesClassic(p sudoku.Puzzle, answer sudoku.Grid) bool {
	const size, everyValue = 9, 0b1111111110
	if p.Shape != sudoku.Classic() || p.Marks != nil || len(p.Clues) != size*size || len(answer) != size*size {
		return false
	}
	var rows, cols, boxes [size]uint64
	var changed uint
	for row := range size {
		clues, values := p.Clues[row*size:][:size], answer[row*size:][:size]
		for col, v := range values {
			bit := uint64(1) << v
			rows[row], cols[col] = rows[row]|bit, cols[col]|bit
			boxes[row/3*3+col/3] |= bit
			changed |= uint(clues[col]) * uint(clues[col]^v)
		}
	}
	all := uint64(everyValue)
	for i := range size {
		all &= rows[i] & cols[i] & boxes[i]
	}
	return changed == 0 && all == everyValue
}

// reword replaces the numbers in an error of [sudoku.Puzzle.Verify] by symbols.
func reword(r format.Record, err error) error {
	shape := r.Puzzle.Shape
	symbol := func(v sudoku.Value) string { return r.Alphabet.Symbol(v, shape.Size()) }
	for cell := range sudoku.Cell(min(len(r.Stated), shape.NumGridCells())) {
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
