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
	turn, err := m.Symmetry.turn()
	if turn != 0 && solver.CountsOnly() {
		err = fmt.Errorf("%w backend: it only counts, and a symmetry needs the solution", sudoku.ErrUnsupported)
	}
	if err != nil {
		return make([]sudoku.Puzzle, len(puzzles)), slices.Repeat([]error{err}, len(puzzles))
	}
	together := mostTogether
	if slices.ContainsFunc(puzzles, func(p sudoku.Puzzle) bool { return p.Shape != nil && solver.BatchSize(p.Shape) == 1 }) {
		together = 1
	}
	run := minimization{Minimizer: m, solver: solver, turn: turn, thinners: make([]thinner, min(together, len(puzzles)))}
	for chunk := range slices.Chunk(puzzles, together) {
		run.add(ctx, chunk, first+uint64(len(run.errs)))
	}
	return run.minimal, run.errs
}

// A minimization is one call of MinimizeAll.
type minimization struct {
	Minimizer
	solver   *sudoku.Solver
	turn     turn
	thinners []thinner
	minimal  []sudoku.Puzzle
	errs     []error

	// For the latest shape.
	units  unitTable
	orbits []orbit
}

// add minimizes some puzzles side by side.
func (m *minimization) add(ctx context.Context, puzzles []sudoku.Puzzle, first uint64) {
	var checks []sudoku.Outcome
	if len(puzzles) >= leastTogether {
		checks, _ = m.solver.CountBatch(ctx, nil, puzzles, 2) // if ctx ends, the next search says so
	}
	var started []*thinner
	errs := make([]error, len(puzzles))
	for i, p := range puzzles {
		if i == len(checks) {
			result, err := m.solver.Count(ctx, p, 2)
			checks = append(checks, sudoku.Outcome{Result: result, Err: err})
		}
		if errs[i] = m.start(ctx, &m.thinners[i], p, &checks[i], first+uint64(i)); errs[i] == nil {
			started = append(started, &m.thinners[i])
		}
	}
	thinTogether(ctx, m.solver, started)
	for i, err := range errs {
		var minimal sudoku.Puzzle
		if err == nil {
			minimal, err = m.thinners[i].finish(ctx, m.solver)
		}
		m.minimal, m.errs = append(m.minimal, minimal), append(m.errs, err)
	}
}

// start starts a thinner on a copy of p, if its check has found it unique.
func (m *minimization) start(ctx context.Context, t *thinner, p sudoku.Puzzle, check *sudoku.Outcome, index uint64) (err error) {
	switch {
	case check.Err != nil:
		return check.Err
	case check.Count.Is(0):
		return fmt.Errorf("%w: it has none", sudoku.ErrNotUnique)
	case !check.Unique():
		return fmt.Errorf("%w: it has several", sudoku.ErrNotUnique)
	}
	p, solution := p.Clone(), slices.Clone(check.Solution) // which the solver may own
	if m.Rules {
		if p, err = explain.WithoutRemovableRules(ctx, m.solver, p); err != nil {
			return err
		}
	}
	if p.Shape != m.units.shape {
		m.units, m.orbits = unitTableOf(p.Shape), orbitsOf(p.Shape, m.turn)
	}
	orbits := m.orbits
	for _, o := range orbits {
		if len(o) > 1 && slices.ContainsFunc(o, func(cell sudoku.Cell) bool { return p.Clues[cell] != sudoku.Blank }) {
			o.copy(p.Clues, solution)
		}
	}
	if m.Random {
		orbits = slices.Clone(orbits)
		shuffle(newRandom(m.Seed, minimizing, index), orbits)
	}
	t.start(m.units, p, orbits, 0)
	return nil
}
