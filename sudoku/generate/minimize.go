package generate

import (
	"context"
	"fmt"
	"slices"

	"example.com/exactcover/sudoku"
)

// Minimize returns a copy of p with the same one solution, from which no clue
// can be removed. It tries the clues row by row, and keeps any pencilmarks.
// If p has no solution or several, the error wraps [sudoku.ErrNotUnique].
func Minimize(ctx context.Context, solver *sudoku.Solver, p sudoku.Puzzle) (sudoku.Puzzle, error) {
	switch result, err := solver.Count(ctx, p, 2); {
	case err != nil:
		return sudoku.Puzzle{}, err
	case result.Count.Is(0):
		return sudoku.Puzzle{}, fmt.Errorf("%w: it has none", sudoku.ErrNotUnique)
	case !result.Unique():
		return sudoku.Puzzle{}, fmt.Errorf("%w: it has several", sudoku.ErrNotUnique)
	}
	p = p.Clone()
	if err := newThinner(solver, p.Shape, p.Marks).thin(ctx, p.Clues, orbitsOf(p.Shape, 0), 0); err != nil {
		return sudoku.Puzzle{}, err
	}
	return p, nil
}

// A thinner removes clues from unique puzzles. It asks its solver only whether
// there is a solution, on which all backends agree.
type thinner struct {
	solver *sudoku.Solver
	shape  *sudoku.Shape
	peers  [][]sudoku.Cell
	marks  []sudoku.ValueSet
	saved  sudoku.Grid
}

func newThinner(solver *sudoku.Solver, shape *sudoku.Shape, marks []sudoku.ValueSet) *thinner {
	if marks == nil {
		marks = slices.Repeat([]sudoku.ValueSet{shape.AllValues()}, shape.NumCells())
	}
	return &thinner{solver: solver, shape: shape, peers: peersOf(shape), marks: marks}
}

// thin erases in turn each orbit that the puzzle can spare, unless that leaves fewer than minClues.
func (t *thinner) thin(ctx context.Context, clues sudoku.Grid, orbits []orbit, minClues int) error {
	t.saved = append(t.saved[:0], clues...)
	numClues := countClues(clues)
	for _, o := range orbits {
		if !o.isGiven(clues) || numClues-len(o) < minClues {
			continue
		}
		spare, err := t.eraseIfImplied(ctx, clues, o)
		if err != nil {
			return err
		}
		if spare {
			numClues -= len(o)
		} else {
			o.copy(clues, t.saved)
		}
	}
	return nil
}

// eraseIfImplied erases the clues of an orbit, and gives up at the first that the rest do not imply.
func (t *thinner) eraseIfImplied(ctx context.Context, clues sudoku.Grid, o orbit) (bool, error) {
	for _, cell := range o {
		others := t.marks[cell] & candidates(t.shape, t.peers[cell], clues) &^ sudoku.SetOf(clues[cell])
		clues[cell] = sudoku.Blank
		if others == 0 {
			continue
		}
		// To ask for another value is cheaper than to find the known solution as well.
		allowed := t.marks[cell]
		t.marks[cell] = others
		result, err := t.solver.Count(ctx, sudoku.Puzzle{Shape: t.shape, Clues: clues, Marks: t.marks}, 1)
		t.marks[cell] = allowed
		if err != nil || !result.Count.Is(0) {
			return false, err
		}
	}
	return true, nil
}
