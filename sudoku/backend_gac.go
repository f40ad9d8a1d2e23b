package sudoku

import (
	"context"
	"iter"
	"slices"

	"example.com/exactcover/cover"
	"example.com/exactcover/sudoku/internal/csp"
	"example.com/exactcover/sudoku/internal/gac"
)

// A constraintSearcher runs the GAC backend or one of the FC family.
type constraintSearcher struct {
	method  gac.Method
	variant csp.Solver
	grid    Grid

	// For the latest shape without rules.
	shape   *Shape
	solver  *gac.Solver
	allowed []gac.Set
}

// learns reports whether b takes a shape to package csp, which can fork its search, and heeds query.wanted.
func (b Backend) learns(shape *Shape) bool { return (b == GAC || b == Auto) && shape.HasRules() }

// constraintBackend describes the backend that applies one method.
func constraintBackend(name Backend, method gac.Method, description string) backendInfo {
	return backendInfo{
		name:        name,
		description: description,
		takesRules:  method == gac.AllDifferent,
		givesSteps:  true,
		newSearcher: func() searcher { return &constraintSearcher{method: method} },
	}
}

// A solutionPath is a solver that has come to a solution.
type solutionPath interface {
	// Value returns the value of a cell, from 1.
	Value(cell int) int
	// Path yields every cell in the order placed, and whether it was guessed.
	Path() iter.Seq2[int, bool]
}

func (s *constraintSearcher) search(ctx context.Context, p Puzzle, q query, r *Result) (err error) {
	var count uint64
	var at solutionPath
	wanted := true
	visit := func() bool {
		if count++; count == 1 || q.visit != nil {
			s.grid = s.grid[:0]
			for cell := range p.Clues {
				s.grid = append(s.grid, Value(at.Value(cell)))
			}
		}
		if count == 1 {
			r.Solution = append(r.Solution, s.grid...)
			s.recordSteps(p, at, q.steps)
		}
		wanted = (q.visit == nil || q.visit(s.grid)) && count != q.limit
		return wanted
	}
	if p.Shape.HasRules() && s.method == gac.AllDifferent {
		var poll func()
		if at = &s.variant; q.poll != nil {
			fork := s.variant.Fork
			poll = func() { q.poll(count, fork) }
		}
		alive := s.variant.Load(p.Shape.model, func(cell int) uint64 { return uint64(p.Allowed(Cell(cell))) }, q.wanted, q.branch)
		if alive {
			err = s.variant.Search(ctx, visit, poll)
		}
		r.Stats = Stats(s.variant.Stats)
	} else {
		s.load(p)
		var stats gac.Stats
		at = s.solver
		stats, err = s.solver.Search(ctx, s.allowed, visit)
		r.Stats = Stats(stats)
	}
	r.Count, r.Exact = cover.CountOf(count), wanted && err == nil
	return err
}

// load prepares the search of a puzzle without rules.
func (s *constraintSearcher) load(p Puzzle) {
	if p.Shape != s.shape {
		s.shape, s.solver, s.allowed = p.Shape, gac.NewSolver(gac.NewNetwork(p.Shape.units), s.method), make([]gac.Set, len(p.Clues))
	}
	for cell := range s.allowed {
		s.allowed[cell] = gac.Set(p.Allowed(Cell(cell)))
	}
}

func (s *constraintSearcher) recordSteps(p Puzzle, at solutionPath, steps *[]Step) {
	if steps == nil {
		return
	}
	for cell, guess := range at.Path() {
		if p.Clues[cell] == Blank {
			*steps = append(*steps, Step{Cell: Cell(cell), Value: s.grid[cell], Guess: guess})
		}
	}
}

// isPlainSquare reports whether s is a square grid with nothing but units that hold every
// value, few enough for package gac. Rules may have added some, as the diagonals do.
func (s *Shape) isPlainSquare() bool {
	return !s.HasRules() || s.isUnitsOnly() && s.cells == s.size*s.size && 0 < len(s.units) && len(s.units) <= gac.MaxUnits &&
		!slices.ContainsFunc(s.unitsOf(), func(units []int32) bool { return len(units) > gac.MaxUnitsOfCell })
}
