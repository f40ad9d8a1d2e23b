package explain

import (
	"cmp"
	"context"
	"slices"

	"example.com/exactcover/sudoku"
)

// Removable returns the clues of a proper puzzle that could each be removed,
// alone, and leave its solution unique. A minimal puzzle has none. For a puzzle
// that is not proper, the error is [sudoku.ErrNotUnique].
func Removable(ctx context.Context, solver *sudoku.Solver, p sudoku.Puzzle) ([]sudoku.Cell, error) {
	if n, err := count(ctx, solver, p, 2); err != nil || n != 1 {
		return nil, cmp.Or(err, sudoku.ErrNotUnique)
	}
	removable, err := RemovableBatch(ctx, solver, []sudoku.Puzzle{p})
	if err != nil {
		return nil, err
	}
	return removable[0], nil
}

// RemovableBatch is [Removable] for many puzzles, which the caller has found to
// be proper. It is several times as fast on a backend that has vector lanes to fill.
func RemovableBatch(ctx context.Context, solver *sudoku.Solver, puzzles []sudoku.Puzzle) ([][]sudoku.Cell, error) {
	t := trials{solver: solver, removable: make([][]sudoku.Cell, len(puzzles))}
	for i, p := range puzzles {
		for _, cell := range clues(p) {
			t.add(p, place{i, cell})
		}
		if len(t.puzzles) >= solver.BatchSize(p.Shape) || i == len(puzzles)-1 {
			if err := t.run(ctx); err != nil {
				return nil, err
			}
		}
	}
	return t.removable, ctx.Err()
}

// A place is a cell of one of the puzzles.
type place struct {
	puzzle int
	cell   sudoku.Cell
}

// trials are puzzles that each lack a clue, and wait to be counted together.
type trials struct {
	solver    *sudoku.Solver
	puzzles   []sudoku.Puzzle
	lacking   []place
	cells     sudoku.Grid // the clues of all the puzzles
	outcomes  []sudoku.Outcome
	removable [][]sudoku.Cell
}

func (t *trials) add(p sudoku.Puzzle, without place) {
	t.cells = append(t.cells, p.Clues...)
	p.Clues, p.Marks = t.cells[len(t.cells)-len(p.Clues):], slices.Clone(p.Marks)
	remove(p, without.cell)
	t.puzzles, t.lacking = append(t.puzzles, p), append(t.lacking, without)
}

func (t *trials) run(ctx context.Context) (err error) {
	if t.outcomes, err = t.solver.CountBatch(ctx, t.outcomes[:0], t.puzzles, 2); err != nil {
		return err
	}
	for i, at := range t.lacking {
		if outcome := &t.outcomes[i]; outcome.Err != nil {
			return outcome.Err
		} else if outcome.Unique() {
			t.removable[at.puzzle] = append(t.removable[at.puzzle], at.cell)
		}
	}
	t.puzzles, t.lacking, t.cells = t.puzzles[:0], t.lacking[:0], t.cells[:0]
	return nil
}
