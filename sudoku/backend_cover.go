package sudoku

import (
	"context"
	"fmt"
	"slices"

	"example.com/exactcover/cover"
	"example.com/exactcover/dlx"
)

// A coverSearcher hands a puzzle to package dlx, as a prefix of its shape's problem.
type coverSearcher struct {
	settings dlx.Settings
	prefix   []cover.Decision
	progress func(Progress) // of the query under way

	// For the latest shape.
	shape   *Shape
	solvers map[int]*dlx.Solver // by number of threads
	solver  *dlx.Solver         // that of the query under way
	grid    Grid
}

// plainSettings run one engine. It does not memoise, so that the work for a puzzle does not depend on the puzzles before it.
func plainSettings(engine dlx.Engine) dlx.Settings {
	return dlx.Settings{Engine: engine, Memo: dlx.MemoOff}
}

// coverBackend describes the backend that runs one engine.
func coverBackend(name Backend, engine dlx.Engine, description string) backendInfo {
	settings := plainSettings(engine)
	return backendInfo{
		name:        name,
		description: description,
		takesRules:  engine != dlx.Textbook,
		givesSteps:  true,
		ownThreads:  true,
		refuses: func(shape *Shape) (err error) {
			if engine == dlx.Bits && shape != classic || shape.HasRules() { // all else is always taken
				_, err = coverSolver(shape, settings)
			}
			return err
		},
		newSearcher: func() searcher { return &coverSearcher{settings: settings} },
	}
}

// coverSolver returns a solver of the empty grid.
func coverSolver(shape *Shape, settings dlx.Settings) (*dlx.Solver, error) {
	problem, err := shape.problem()
	if err != nil {
		return nil, err
	}
	solver, err := dlx.NewSolver(problem, settings)
	if err != nil {
		return nil, fmt.Errorf("shape %s: %w", shape, err)
	}
	return solver, nil
}

// prepare sets the solver and the prefix.
func (s *coverSearcher) prepare(p Puzzle, q query) (err error) {
	if p.Shape != s.shape {
		s.shape, s.solvers, s.grid = p.Shape, map[int]*dlx.Solver{}, make(Grid, len(p.Clues))
	}
	s.prefix, s.progress = p.appendPrefix(s.prefix[:0]), q.progress
	settings := s.settings
	settings.Threads = max(q.threads, 1)
	if s.solvers[settings.Threads] == nil {
		settings.Progress = s.report
		s.solvers[settings.Threads], err = coverSolver(p.Shape, settings)
	}
	s.solver = s.solvers[settings.Threads]
	return err
}

func (s *coverSearcher) report(now dlx.Progress) {
	if s.progress != nil {
		s.progress(Progress{now.Count, now.Fraction})
	}
}

func (s *coverSearcher) search(ctx context.Context, p Puzzle, q query, r *Result) error {
	err := s.prepare(p, q)
	if err != nil {
		return err
	}
	if q.visit != nil || p.Shape.compiled.relaxed {
		err = s.list(ctx, p, q, r)
	} else {
		err = s.count(ctx, p, q, r)
	}
	stats := s.solver.Stats()
	r.Stats = Stats{Guesses: stats.Guesses, Nodes: stats.Nodes}
	return err
}

func (s *coverSearcher) count(ctx context.Context, p Puzzle, q query, r *Result) error {
	found, err := s.solver.Count(ctx, q.limit, s.prefix...)
	r.Count, r.Exact = found.Count, found.Exact
	if !found.Count.Is(0) {
		r.Solution = append(r.Solution, s.fill(found.Solution)...)
		if q.steps != nil {
			*q.steps = p.appendSteps(*q.steps, found.Solution)
		}
	}
	return err
}

// list also filters, where the problem leaves a rule out.
func (s *coverSearcher) list(ctx context.Context, p Puzzle, q query, r *Result) error {
	for solution, err := range s.solver.Solutions(ctx, s.prefix...) {
		if err != nil {
			return err
		}
		grid := s.fill(solution)
		if p.Shape.compiled.relaxed && p.Shape.brokenRule(grid) >= 0 {
			continue
		}
		if r.Count = r.Count.Add(cover.CountOf(1)); r.Count.Is(1) {
			r.Solution = append(r.Solution, grid...)
			if q.steps != nil {
				*q.steps = p.appendSteps(*q.steps, solution)
			}
		}
		if q.visit != nil && !q.visit(grid) || r.Count.Is(q.limit) {
			return nil
		}
	}
	r.Exact = true
	return nil
}

func (s *coverSearcher) fill(solution []cover.Option) Grid {
	for cell, v := range s.shape.placements(solution) {
		s.grid[cell] = v
	}
	return s.grid
}

// appendSteps replays a solution in the order chosen. A placement is a guess
// unless it was the last possible for its cell, or for its value in some unit.
func (p Puzzle) appendSteps(steps []Step, solution []cover.Option) []Step {
	shape := p.Shape
	candidates := make([]ValueSet, len(p.Clues))
	for cell := range candidates {
		candidates[cell] = p.Allowed(Cell(cell))
	}
	for cell, v := range shape.placements(solution) {
		forced := candidates[cell].Len() == 1
		candidates[cell] = 0
		for _, unit := range shape.unitsOf()[cell] {
			forced = forced || !slices.ContainsFunc(shape.units[unit], func(c Cell) bool { return candidates[c].Has(v) })
		}
		for _, unit := range shape.unitsOf()[cell] {
			for _, peer := range shape.units[unit] {
				candidates[peer] &^= SetOf(v)
			}
		}
		if p.Clues[cell] == Blank {
			steps = append(steps, Step{Cell: cell, Value: v, Guess: !forced})
		}
	}
	return steps
}
