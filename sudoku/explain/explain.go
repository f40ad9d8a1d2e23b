// Package explain says why a puzzle is not proper: where its solutions differ,
// which of its clues contradict each other, or which it does not need. It also
// says why a stated answer is wrong.
//
// A cell whose pencilmarks rule something out counts as one clue, and removing
// that clue allows the cell every value.
//
// A function that is given a solver makes many searches with it, and ends
// with the error of the first that fails.
package explain

import (
	"cmp"
	"context"
	"errors"

	"example.com/exactcover/sudoku"
)

// The errors for a puzzle that does not have the fault to be explained.
var (
	ErrSolvable     = errors.New("the puzzle has a solution")
	ErrNotAmbiguous = errors.New("the puzzle has fewer than two solutions")
)

// Conflict returns clues of an unsolvable puzzle that cannot hold together,
// though they could without any one of them. Other such sets may be smaller.
// The set is empty if the shape itself, with its rules, cannot be filled.
func Conflict(ctx context.Context, solver *sudoku.Solver, p sudoku.Puzzle) ([]sudoku.Cell, error) {
	if clash, ok := errors.AsType[*sudoku.ClashError](p.Validate()); ok && p.Marks == nil {
		return clash.Cells[:], nil
	}
	if n, err := count(ctx, solver, p, 1); err != nil || n > 0 {
		return nil, cmp.Or(err, ErrSolvable)
	}
	var needed []sudoku.Cell
	rest := p.Clone()
	for _, cell := range clues(p) {
		remove(rest, cell)
		n, err := count(ctx, solver, rest, 1)
		if err != nil {
			return nil, err
		}
		if n > 0 {
			restore(rest, p, cell)
			needed = append(needed, cell)
		}
	}
	return needed, nil
}

// count takes clashing clues as one more way to have no solution.
func count(ctx context.Context, solver *sudoku.Solver, p sudoku.Puzzle, limit uint64) (uint64, error) {
	result, err := solver.Count(ctx, p, limit)
	if isClash(err) {
		return 0, nil
	}
	n, _ := result.Count.Uint64()
	// A search too short to poll would hide an ended context.
	return n, cmp.Or(err, ctx.Err())
}

func isClash(err error) bool {
	_, is := errors.AsType[*sudoku.ClashError](err)
	return is
}

func clues(p sudoku.Puzzle) []sudoku.Cell {
	cells := make([]sudoku.Cell, 0, len(p.Clues))
	for cell := range sudoku.Cell(len(p.Clues)) {
		if p.Allowed(cell) != p.Shape.AllValues() {
			cells = append(cells, cell)
		}
	}
	return cells
}

func remove(p sudoku.Puzzle, cell sudoku.Cell) {
	p.Clues[cell] = sudoku.Blank
	if p.Marks != nil {
		p.Marks[cell] = p.Shape.AllValues()
	}
}

func restore(p, original sudoku.Puzzle, cell sudoku.Cell) {
	p.Clues[cell] = original.Clues[cell]
	if p.Marks != nil {
		p.Marks[cell] = original.Marks[cell]
	}
}
