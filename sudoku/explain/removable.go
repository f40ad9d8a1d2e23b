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
	result, err := countProper(ctx, solver, p)
	if err != nil {
		return nil, err
	}
	removable, err := RemovableBatch(ctx, solver, []sudoku.Puzzle{p}, []sudoku.Outcome{{Result: result}})
	if err != nil {
		return nil, err
	}
	return removable[0], nil
}

// countProper fails unless p has one solution.
func countProper(ctx context.Context, solver *sudoku.Solver, p sudoku.Puzzle) (sudoku.Result, error) {
	result, err := solver.Count(ctx, p, 2)
	if isClash(err) || err == nil && !result.Unique() {
		err = cmp.Or(ctx.Err(), sudoku.ErrNotUnique)
	}
	return result, err
}

// RemovableBatch is [Removable] for many puzzles, and several times as fast on a
// backend that has vector lanes to fill. The outcomes are those of
// [sudoku.Solver.CountBatch] with a limit of 2. Puzzles that are not proper get no clues.
func RemovableBatch(ctx context.Context, solver *sudoku.Solver, puzzles []sudoku.Puzzle, outcomes []sudoku.Outcome) ([][]sudoku.Cell, error) {
	t := trials{solver: solver, removable: make([][]sudoku.Cell, len(outcomes))}
	for i := range outcomes {
		if outcomes[i].Err != nil || !outcomes[i].Unique() {
			continue
		}
		t.addClues(i, puzzles[i], outcomes[i].Solution)
		if len(t.puzzles) >= solver.BatchSize(puzzles[i].Shape) {
			if err := t.run(ctx); err != nil {
				return nil, err
			}
		}
	}
	if err := t.run(ctx); err != nil {
		return nil, err
	}
	return t.removable, nil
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

// addClues adds a trial for each clue of puzzle i that needs one.
func (t *trials) addClues(i int, p sudoku.Puzzle, solution sudoku.Grid) {
	var needed [81]bool
	if p.Shape == sudoku.Classic() && p.Marks == nil && !t.solver.CountsOnly() {
		needed = cluesThatStopSwaps(p.Clues, solution)
	}
	for _, cell := range clues(p) {
		if int(cell) >= len(needed) || !needed[cell] {
			t.add(p, place{i, cell})
		}
	}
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
			const room = 32 // for most puzzles, in one allocation
			cells := t.removable[at.puzzle]
			t.removable[at.puzzle] = append(slices.Grow(cells, max(room-len(cells), 0)), at.cell)
		}
	}
	t.puzzles, t.lacking, t.cells = t.puzzles[:0], t.lacking[:0], t.cells[:0]
	return nil
}
