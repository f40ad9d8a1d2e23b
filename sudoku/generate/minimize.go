package generate

import (
	"context"
	"fmt"
	"slices"

	"example.com/exactcover/sudoku"
)

// Minimize returns a copy of p with the same one solution, from which no clue
// can be removed. It tries the clues row by row, and keeps any pencilmarks and rules.
// If p has no solution or several, the error wraps [sudoku.ErrNotUnique].
func Minimize(ctx context.Context, solver *sudoku.Solver, p sudoku.Puzzle) (sudoku.Puzzle, error) {
	return Minimizer{}.Minimize(ctx, solver, p, 0)
}

// A Minimizer says how clues are removed. Its zero value does as [Minimize] does.
type Minimizer struct {
	// Random has the clues tried in an order that follows from Seed, not row by row.
	Random bool
	Seed   uint64
	// Symmetry is that of the result's pattern of clues. Clues that are images of
	// each other go together or not at all, and missing images are filled in first.
	Symmetry Symmetry
}

// Minimize is like the function [Minimize]. Each index gives another random order.
func (m Minimizer) Minimize(ctx context.Context, solver *sudoku.Solver, p sudoku.Puzzle, index uint64) (sudoku.Puzzle, error) {
	turn, err := m.Symmetry.turn()
	if err != nil {
		return sudoku.Puzzle{}, err
	}
	if turn != 0 && solver.CountsOnly() {
		return sudoku.Puzzle{}, fmt.Errorf("%w backend: it only counts, and a symmetry needs the solution", sudoku.ErrUnsupported)
	}
	result, err := solver.Count(ctx, p, 2)
	switch {
	case err != nil:
		return sudoku.Puzzle{}, err
	case result.Count.Is(0):
		return sudoku.Puzzle{}, fmt.Errorf("%w: it has none", sudoku.ErrNotUnique)
	case !result.Unique():
		return sudoku.Puzzle{}, fmt.Errorf("%w: it has several", sudoku.ErrNotUnique)
	}
	p = p.Clone()
	orbits := orbitsOf(p.Shape, turn)
	for _, o := range orbits {
		if len(o) > 1 && slices.ContainsFunc(o, func(cell sudoku.Cell) bool { return p.Clues[cell] != sudoku.Blank }) {
			o.copy(p.Clues, result.Solution)
		}
	}
	if m.Random {
		shuffle(newRandom(m.Seed, minimizing, index), orbits)
	}
	if err := newThinner(solver, p).thin(ctx, p.Clues, orbits, 0); err != nil {
		return sudoku.Puzzle{}, err
	}
	return p, nil
}

// A thinner removes clues from unique puzzles. It asks its solver only whether
// there is a solution, on which all backends agree.
type thinner struct {
	solver *sudoku.Solver
	trial  sudoku.Puzzle // its marks are changed for each search, and put back
	peers  [][]sudoku.Cell
	saved  sudoku.Grid
}

// newThinner returns a thinner for puzzles that are like p in all but their clues.
func newThinner(solver *sudoku.Solver, p sudoku.Puzzle) *thinner {
	if p.Marks == nil {
		p.Marks = slices.Repeat([]sudoku.ValueSet{p.Shape.AllValues()}, p.Shape.NumCells())
	}
	return &thinner{solver: solver, trial: p, peers: peersOf(p.Shape)}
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
	t.trial.Clues = clues
	for _, cell := range o {
		allowed := t.trial.Marks[cell]
		others := allowed & candidates(t.trial.Shape, t.peers[cell], clues) &^ sudoku.SetOf(clues[cell])
		clues[cell] = sudoku.Blank
		if others == 0 {
			continue
		}
		// To ask for another value is cheaper than to find the known solution as well.
		t.trial.Marks[cell] = others
		result, err := t.solver.Count(ctx, t.trial, 1)
		t.trial.Marks[cell] = allowed
		if err != nil || !result.Count.Is(0) {
			return false, err
		}
	}
	return true, nil
}
