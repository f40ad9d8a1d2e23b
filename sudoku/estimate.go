package sudoku

import (
	"cmp"
	"context"
	"errors"
	"math"
	"time"

	"example.com/exactcover/cover"
	"example.com/exactcover/dlx"
)

// An Estimate says about how many solutions a puzzle has.
type Estimate struct {
	// The bounds aim at 95%. If the interval is not Bounded, Mean may be far too low.
	dlx.Interval
	// Count is the solutions that were seen. If it is Exact, the interval is just that.
	Count cover.Count
	Exact bool
}

// A try at counting ends at so many solutions, or after so long. Probes seldom meet a solution where there are few.
const (
	countedAtMost = 20_000
	countingTime  = 400 * time.Millisecond
)

// Estimate says in about a second how many solutions p has, however many that is. It counts them
// if that is quick. Otherwise it probes the puzzle's exact cover, as [dlx.Solver.Estimate] does,
// and the seed then fixes the answer. The errors are those of [Solver.Count].
func (s *Solver) Estimate(ctx context.Context, p Puzzle, seed uint64) (Estimate, error) {
	ctx, cancel := s.withTimeout(ctx)
	defer cancel()
	briefly, cancel := context.WithTimeout(ctx, countingTime)
	defer cancel()
	limit := uint64(countedAtMost)
	if p.Shape == classic && (s.backend.name == Auto || s.backend.countsOnly) {
		limit = 0 // it need not list them
	}
	counted, err := s.Count(briefly, p, limit)
	seen, _ := counted.Count.Big().Float64()
	if counted.Exact {
		return Estimate{dlx.Interval{Mean: seen, Low: seen, High: seen}, counted.Count, true}, err
	} else if err != nil && !errors.Is(err, context.DeadlineExceeded) || ctx.Err() != nil {
		return Estimate{}, cmp.Or(ctx.Err(), err)
	}
	interval, err := p.probe(ctx, seed)
	if err != nil {
		return Estimate{}, err
	}
	if interval.Mean = max(interval.Mean, seen); interval.High < seen { // the probes are wrong
		interval.Low, interval.High = 0, math.MaxFloat64
	}
	return Estimate{interval, counted.Count, false}, nil
}

// probe estimates the solutions of a puzzle that is well formed.
func (p Puzzle) probe(ctx context.Context, seed uint64) (dlx.Interval, error) {
	c := coverSearcher{settings: dlx.Settings{Engine: dlx.Cells}}
	if err := c.prepare(p, query{}); err != nil {
		return dlx.Interval{}, err
	}
	settings := dlx.EstimateSettings{Seed: seed, SolutionsOnly: true}
	if p.Shape.compiled.relaxed {
		settings.Accept = func(solution []cover.Option) bool { return p.Shape.brokenRule(c.fill(solution)) < 0 }
	}
	estimate, err := c.solver.Estimate(ctx, settings, c.prefix...)
	return estimate.Solutions, err
}
