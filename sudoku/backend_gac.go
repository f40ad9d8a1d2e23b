package sudoku

import (
	"context"
	"slices"
	"sync/atomic"

	"example.com/exactcover/cover"
	"example.com/exactcover/sudoku/internal/csp"
	"example.com/exactcover/sudoku/internal/gac"
)

// A constraintSearcher runs the GAC backend or one of the FC family.
type constraintSearcher struct {
	method gac.Method

	// For the latest shape.
	shape   *Shape
	solver  *gac.Solver // if it has no rules
	variant *csp.Solver // if it has
	learner csp.Solver
	allowed []gac.Set
	grid    Grid
}

// learns reports whether b takes a shape to package csp, which has threads of its own, and heeds query.wanted.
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

func (s *constraintSearcher) search(ctx context.Context, p Puzzle, q query, r *Result) (err error) {
	if p.Shape != s.shape {
		s.shape, s.allowed, s.grid = p.Shape, make([]gac.Set, len(p.Clues)), make(Grid, len(p.Clues))
		if p.Shape.HasRules() && s.method == gac.AllDifferent {
			s.solver, s.variant = nil, &s.learner
		} else {
			s.solver, s.variant = gac.NewSolver(gac.NewNetwork(p.Shape.units), s.method), nil
		}
	}
	if s.variant != nil && q.threads > 1 {
		return s.countTogether(ctx, p, q, r)
	}
	var count uint64
	wanted := true
	r.Stats, err = s.run(ctx, p, q, func() bool {
		if count++; count == 1 {
			r.Solution = append(r.Solution, s.solution()...)
			s.recordSteps(p, q.steps)
		}
		wanted = (q.visit == nil || q.visit(s.solution())) && count != q.limit
		return wanted
	})
	r.Count, r.Exact = cover.CountOf(count), wanted && err == nil
	return err
}

// countTogether counts the solutions of a variant on several threads.
func (s *constraintSearcher) countTogether(ctx context.Context, p Puzzle, q query, r *Result) error {
	var found atomic.Uint64
	var progress func(float64)
	if q.progress != nil {
		progress = func(fraction float64) { q.progress(Progress{cover.CountOf(found.Load()), fraction}) }
	}
	stats, err := s.variant.SearchTogether(ctx, p.Shape.model, q.threads, p.allowedBits, func(solver *csp.Solver) bool {
		count := found.Add(1)
		for cell := 0; count == 1 && cell < len(p.Clues); cell++ {
			r.Solution = append(r.Solution, Value(solver.Value(cell)))
		}
		return q.limit == 0 || count < q.limit
	}, progress)
	r.Stats, r.Count, r.Exact = Stats(stats), cover.CountOf(found.Load()), err == nil
	if q.limit != 0 && found.Load() >= q.limit {
		r.Count, r.Exact, err = cover.CountOf(q.limit), false, nil
	}
	return err
}

func (p Puzzle) allowedBits(cell int) uint64 { return uint64(p.Allowed(Cell(cell))) }

// run calls visit at each solution, until it returns false.
func (s *constraintSearcher) run(ctx context.Context, p Puzzle, q query, visit func() bool) (Stats, error) {
	if s.variant != nil {
		stats, err := s.variant.Search(ctx, p.Shape.model, p.allowedBits, q.wanted, visit)
		return Stats(stats), err
	}
	for cell := range s.allowed {
		s.allowed[cell] = gac.Set(p.Allowed(Cell(cell)))
	}
	stats, err := s.solver.Search(ctx, s.allowed, visit)
	return Stats(stats), err
}

func (s *constraintSearcher) solution() Grid {
	if s.variant != nil {
		for cell := range s.grid {
			s.grid[cell] = Value(s.variant.Value(cell))
		}
		return s.grid
	}
	for cell, v := range s.solver.Values() {
		s.grid[cell] = Value(v + 1)
	}
	return s.grid
}

func (s *constraintSearcher) recordSteps(p Puzzle, steps *[]Step) {
	if steps == nil {
		return
	}
	record := func(cell int, guess bool) bool {
		if p.Clues[cell] == Blank {
			*steps = append(*steps, Step{Cell: Cell(cell), Value: s.grid[cell], Guess: guess})
		}
		return true
	}
	if s.variant != nil {
		s.variant.Path()(record)
		return
	}
	for _, cell := range s.solver.Path() {
		record(int(cell), s.solver.Guessed(cell))
	}
}

// isPlainSquare reports whether s is a square grid with nothing but units that hold every
// value, few enough for package gac. Rules may have added some, as the diagonals do.
func (s *Shape) isPlainSquare() bool {
	return !s.HasRules() || s.isUnitsOnly() && s.cells == s.size*s.size && 0 < len(s.units) && len(s.units) <= gac.MaxUnits &&
		!slices.ContainsFunc(s.unitsOf, func(units []int32) bool { return len(units) > gac.MaxUnitsOfCell })
}
