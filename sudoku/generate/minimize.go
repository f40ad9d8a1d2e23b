package generate

import (
	"context"
	"fmt"
	"slices"

	"example.com/exactcover/sudoku"
	"example.com/exactcover/sudoku/explain"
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
	// Rules has the variant rules that are not needed removed too, before any clue.
	Rules bool
}

// Minimize is like the function [Minimize]. Each index gives another random order.
func (m Minimizer) Minimize(ctx context.Context, solver *sudoku.Solver, p sudoku.Puzzle, index uint64) (sudoku.Puzzle, error) {
	minimal, errs := m.MinimizeAll(ctx, solver, []sudoku.Puzzle{p}, index)
	return minimal[0], errs[0]
}

// MinimizeAll returns what Minimize would for each puzzle, with the indexes from
// first on. For a few hundred classic puzzles it is several times as fast.
func (m Minimizer) MinimizeAll(ctx context.Context, solver *sudoku.Solver, puzzles []sudoku.Puzzle, first uint64) ([]sudoku.Puzzle, []error) {
	minimal, errs := make([]sudoku.Puzzle, len(puzzles)), make([]error, len(puzzles))
	turn, err := m.Symmetry.turn()
	if turn != 0 && solver.CountsOnly() {
		err = fmt.Errorf("%w backend: it only counts, and a symmetry needs the solution", sudoku.ErrUnsupported)
	}
	if err != nil {
		return minimal, slices.Repeat([]error{err}, len(puzzles))
	}
	needsNoBatch := func(p sudoku.Puzzle) bool { return p.Shape != nil && solver.BatchSize(p.Shape) == 1 }
	gains := len(puzzles) >= leastTogether && !slices.ContainsFunc(puzzles, needsNoBatch)
	checks := countAhead(ctx, solver, nil, puzzles, 2)
	var latest struct {
		shape  *sudoku.Shape
		orbits []orbit
		units  unitTable
	}
	together(ctx, solver, gains, len(puzzles), func(i int, t *thinner, share func()) {
		var check sudoku.Outcome
		if i < len(checks) {
			check = checks[i]
		} else {
			check.Result, check.Err = solver.Count(ctx, puzzles[i], 2)
		}
		if errs[i] = notUnique(&check); errs[i] != nil {
			return
		}
		p := puzzles[i].Clone()
		if m.Rules {
			if p, errs[i] = explain.WithoutRemovableRules(ctx, solver, p); errs[i] != nil {
				return
			}
		}
		if p.Shape != latest.shape {
			latest.shape, latest.orbits, latest.units = p.Shape, orbitsOf(p.Shape, turn), unitTableOf(p.Shape)
		}
		orbits := latest.orbits
		for _, o := range orbits {
			if len(o) > 1 && slices.ContainsFunc(o, func(cell sudoku.Cell) bool { return p.Clues[cell] != sudoku.Blank }) {
				o.copy(p.Clues, check.Solution)
			}
		}
		if m.Random {
			orbits = slices.Clone(orbits)
			shuffle(newRandom(m.Seed, minimizing, first+uint64(i)), orbits)
		}
		t.start(latest.units, p, orbits, 0)
		share()
		if errs[i] = t.finish(ctx, solver); errs[i] == nil {
			minimal[i] = p
		}
	})
	return minimal, errs
}

func notUnique(check *sudoku.Outcome) error {
	switch {
	case check.Err != nil:
		return check.Err
	case check.Count.Is(0):
		return fmt.Errorf("%w: it has none", sudoku.ErrNotUnique)
	case !check.Unique():
		return fmt.Errorf("%w: it has several", sudoku.ErrNotUnique)
	}
	return nil
}
