package sudoku

import (
	"context"

	"example.com/exactcover/cover"
	"example.com/exactcover/sudoku/internal/csp"
	"example.com/exactcover/sudoku/internal/gac"
)

// A constraintSearcher runs the GAC backend or one of the FC family.
type constraintSearcher struct {
	method gac.Method
	rules  ruleSearcher

	// For the latest shape.
	shape   *Shape
	solver  *gac.Solver
	allowed []gac.Set
	grid    Grid
}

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

func (s *constraintSearcher) search(ctx context.Context, p Puzzle, q query, r *Result) error {
	if p.Shape.HasRules() {
		return s.rules.search(ctx, p, q, r)
	}
	if p.Shape != s.shape {
		s.shape, s.solver = p.Shape, gac.NewSolver(gac.NewNetwork(p.Shape.units), s.method)
		s.allowed, s.grid = make([]gac.Set, len(p.Clues)), make(Grid, len(p.Clues))
	}
	for cell := range s.allowed {
		s.allowed[cell] = gac.Set(p.Allowed(Cell(cell)))
	}
	var count uint64
	wanted := true
	stats, err := s.solver.Search(ctx, s.allowed, func() bool {
		if count++; count == 1 {
			r.Solution = append(r.Solution, s.solution()...)
			s.recordSteps(p, q.steps)
		}
		wanted = (q.visit == nil || q.visit(s.solution())) && count != q.limit
		return wanted
	})
	r.Count, r.Exact, r.Stats = cover.CountOf(count), wanted && err == nil, Stats(stats)
	return err
}

func (s *constraintSearcher) solution() Grid {
	for cell, v := range s.solver.Values() {
		s.grid[cell] = Value(v + 1)
	}
	return s.grid
}

func (s *constraintSearcher) recordSteps(p Puzzle, steps *[]Step) {
	if steps == nil {
		return
	}
	for _, cell := range s.solver.Path() {
		if p.Clues[cell] == Blank {
			*steps = append(*steps, Step{Cell: Cell(cell), Value: s.grid[cell], Guess: s.solver.Guessed(cell)})
		}
	}
}

// A ruleSearcher runs the GAC backend on a shape with rules.
type ruleSearcher struct {
	// For the latest shape.
	shape  *Shape
	solver *csp.Solver
	grid   Grid
}

func (s *ruleSearcher) search(ctx context.Context, p Puzzle, q query, r *Result) error {
	if p.Shape != s.shape {
		s.shape, s.solver, s.grid = p.Shape, csp.NewSolver(p.Shape.units, p.Shape.system), make(Grid, len(p.Clues))
	}
	var count uint64
	wanted := true
	stats, err := s.solver.Search(ctx, func(cell int) uint64 { return uint64(p.Allowed(Cell(cell))) }, func() bool {
		if count++; count == 1 {
			r.Solution = append(r.Solution, s.solution()...)
			s.recordSteps(p, q.steps)
		}
		wanted = (q.visit == nil || q.visit(s.solution())) && count != q.limit
		return wanted
	})
	r.Count, r.Exact, r.Stats = cover.CountOf(count), wanted && err == nil, Stats(stats)
	return err
}

func (s *ruleSearcher) solution() Grid {
	for cell := range s.grid {
		s.grid[cell] = Value(s.solver.Value(cell))
	}
	return s.grid
}

func (s *ruleSearcher) recordSteps(p Puzzle, steps *[]Step) {
	if steps == nil {
		return
	}
	for cell, guess := range s.solver.Path() {
		if p.Clues[cell] == Blank {
			*steps = append(*steps, Step{Cell: Cell(cell), Value: s.grid[cell], Guess: guess})
		}
	}
}
