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

// A try at counting ends at so many solutions, or after so long. Probes seldom meet a solution where
// there are few. If they have failed, only a count can help, and it gets a longer try with no limit.
const (
	countedAtMost            = 20_000
	countingTime, longerTime = 400 * time.Millisecond, 3 * time.Second
)

// Estimate says in about a second how many solutions p has, however many that is. It counts them
// if that is quick. Otherwise it probes the puzzle's exact cover, as [dlx.Solver.Estimate] does,
// and the seed then fixes the answer. If the probes support no interval, it sends more,
// or counts for up to three seconds more, or both. The errors are those of [Solver.Count].
func (s *Solver) Estimate(ctx context.Context, p Puzzle, seed uint64) (Estimate, error) {
	ctx, cancel := s.withTimeout(ctx)
	defer cancel()
	limit := uint64(countedAtMost)
	if p.Shape == classic && (s.backend.name == Auto || s.backend.countsOnly) {
		limit = 0 // it need not list them
	}
	e, err := s.countFor(ctx, countingTime, p, limit)
	if e.Exact || err != nil {
		return e, err
	}
	interval, err := p.probe(ctx, seed)
	if err != nil {
		return Estimate{}, err
	}
	if interval.High < e.Mean { // the probes are wrong
		interval.Low, interval.High = 0, math.MaxFloat64
	}
	if !interval.Bounded() && interval.Mean < mostCounted {
		if longer, err := s.countFor(ctx, longerTime, p, 0); longer.Exact || err != nil {
			return longer, err
		} else if longer.Mean > e.Mean {
			e = longer
		}
	}
	if interval.Mean = max(interval.Mean, e.Mean); interval.Bounded() {
		interval.Low = max(interval.Low, e.Mean)
	}
	return Estimate{interval, e.Count, false}, nil
}

const (
	// mostCounted is about how many solutions the longer try could list, and soonCounted how many it lists sooner than more probes would end.
	mostCounted, soonCounted = 1e6, 2e5
	// moreProbes is how many times as many a second round has.
	moreProbes = 3
)

// countFor counts for some time at most. Its interval is just the solutions seen.
func (s *Solver) countFor(ctx context.Context, d time.Duration, p Puzzle, limit uint64) (Estimate, error) {
	briefly, cancel := context.WithTimeout(ctx, d)
	defer cancel()
	counted, err := s.Count(briefly, p, limit)
	if !counted.Exact {
		if errors.Is(err, context.DeadlineExceeded) {
			err = nil
		}
		if err = cmp.Or(ctx.Err(), err); err != nil {
			return Estimate{}, err
		}
	}
	seen, _ := counted.Count.Big().Float64()
	return Estimate{dlx.Interval{Mean: seen, Low: seen, High: seen}, counted.Count, counted.Exact}, err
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
	if first := estimate.Solutions; err == nil && !first.Bounded() && first.Mean > soonCounted {
		// The same seed repeats the first round, so the probe that outweighed the rest still counts.
		settings.Probes = moreProbes * estimate.Probes
		estimate, err = c.solver.Estimate(ctx, settings, c.prefix...)
	}
	return estimate.Solutions, err
}
