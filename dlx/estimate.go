package dlx

import (
	"context"
	"fmt"
	"math"
	"math/rand/v2"
	"runtime"
	"time"

	"example.com/exactcover/cover"
	"example.com/exactcover/dlx/internal/engine"
	"example.com/exactcover/dlx/internal/probe"
	"example.com/exactcover/dlx/internal/schedule"
	"example.com/exactcover/internal/turns"
)

// EstimateSettings configure [Solver.Estimate]. The zero value is the default.
type EstimateSettings struct {
	// Seed fixes the random choices, and so everything but the time.
	Seed uint64
	// Probes is the number of random walks. The default is as many as fit in a
	// fixed amount of work, which takes about a second.
	Probes int
	// SolutionsOnly gives all the work to the solutions. The nodes may then be those of another tree.
	SolutionsOnly bool
	// Accept, if set, is lent solutions, and says which of them count.
	Accept func(solution []cover.Option) bool
}

// An Estimate predicts a count without limit and without memoising.
type Estimate struct {
	// Nodes are those of a search that always branches on the item with the fewest options.
	Solutions, Nodes Interval
	// Seconds is the time for those on this machine, with the solver's engine and threads.
	Seconds Interval
	// Probes is the number of random walks made.
	Probes int
	// Exact is true if the search was small enough to finish instead.
	Exact bool
}

const (
	// The work of the probes by default, and of a try at counting before them.
	probingWork, countingWork = 700_000_000, 1024 * engine.PollInterval
	// paceError is the factor by which a short timing may be expected to be wrong.
	paceError = 1.5
)

// Estimate predicts the work of counting the solutions that agree with prefix.
//
// Probes walk down the tree at random, splitting where it is rich and dying where it
// is poor. Each gives an unbiased estimate, and the intervals come from how well those
// agree. If a few outweigh the rest, or none has met a solution, an interval is not
// [Interval.Bounded].
//
// If ctx ends, the error is the context's and the estimate is that of the probes
// made until then.
func (s *Solver) Estimate(ctx context.Context, settings EstimateSettings, prefix ...cover.Decision) (Estimate, error) {
	if settings.Probes < 0 {
		return Estimate{}, fmt.Errorf("%w number of probes: %d", ErrUnsupported, settings.Probes)
	}
	if err := s.checkPrefix(prefix); err != nil {
		return Estimate{}, err
	}
	work := int64(countingWork)
	if settings.Probes > 0 {
		work = min(work, int64(settings.Probes)*engine.PollInterval/8)
	}
	counted, seconds := s.countBriefly(ctx, prefix, work)
	tree := s.explore(prefix)
	if counted.Exact && (settings.Accept == nil || counted.Count.Is(0)) || tree == nil {
		solutions, _ := counted.Count.Big().Float64()
		return Estimate{Solutions: point(solutions), Nodes: point(float64(counted.Stats.Nodes)), Seconds: point(seconds), Exact: true}, nil
	}
	if settings.Accept != nil {
		tree.Accept = func(chosen []cover.Option) bool { return settings.Accept(append(chosen, s.explorer.job.Taken...)) }
	}
	estimate := probeTree(ctx, tree, settings)
	threads := min(s.settings.Threads, runtime.GOMAXPROCS(0))
	perNode := seconds / float64(max(counted.Stats.Nodes, 1)) / float64(threads)
	estimate.Seconds = unbounded(min(estimate.Nodes.Mean*perNode, math.MaxFloat64))
	if nodes := estimate.Nodes; nodes.High < math.MaxFloat64 {
		estimate.Seconds.Low, estimate.Seconds.High = nodes.Low*perNode/paceError, min(nodes.High*perNode*paceError, math.MaxFloat64)
	}
	return estimate, ctx.Err()
}

// countBriefly has each search of the whole tree count alone for so much work, and returns the first to
// finish or else the quickest for a node. It also returns the time that took, without setting up.
func (s *Solver) countBriefly(ctx context.Context, prefix []cover.Decision, work int64) (best schedule.Answer, seconds float64) {
	for i, row := range newMethodTable(s.matrix, s.settings.plain(1), &s.refutation).rows() {
		if best.Exact || i > 0 && (row.Spread != schedule.Divided || row.Setup > work) {
			break
		}
		if i == len(s.alone) {
			s.alone = append(s.alone, schedule.New(s.matrix, []method{row}, 1))
		}
		began, payments, left := time.Now(), 0, work
		answer, _ := s.alone[i].Run(ctx, schedule.Query{Prefix: prefix, Pay: func(done int64) bool {
			if payments++; payments == 2 {
				began = time.Now()
			} else if payments > 2 {
				left -= done
			}
			return left >= 0
		}})
		if took := time.Since(began).Seconds(); i == 0 || answer.Exact || took*float64(best.Stats.Nodes) < seconds*float64(answer.Stats.Nodes) {
			best, seconds = answer, took
		}
	}
	return best, seconds
}

func probeTree(ctx context.Context, tree *probe.Tree, settings EstimateSettings) Estimate {
	// The nodes must be those of the usual tree, but another may be far better for the solutions.
	other, work := *tree, int64(probingWork)
	differs := other.PutDecisiveFirst()
	if differs && settings.SolutionsOnly {
		tree, differs = &other, false
	} else if differs {
		work /= 4
	}
	solutions, nodes := sendProbes(ctx, tree, settings, work)
	if differs && ctx.Err() == nil {
		solutions, _ = sendProbes(ctx, &other, settings, probingWork-work)
	}
	return Estimate{Solutions: solutions.interval(), Nodes: nodes.interval(), Probes: max(solutions.size, nodes.size)}
}

// sendProbes makes as many as the settings say, or else for so much work.
func sendProbes(ctx context.Context, tree *probe.Tree, settings EstimateSettings, work int64) (solutions, nodes sample) {
	population := probe.NewPopulation(tree, rand.New(rand.NewPCG(settings.Seed, 0)), func() bool { return turns.Err(ctx) == nil })
	for nodes.size < settings.Probes || settings.Probes == 0 && (tree.Work < work || nodes.size < 2) {
		size := population.Probe()
		if ctx.Err() != nil {
			break
		}
		solutions.add(size.Solutions)
		nodes.add(size.Nodes)
	}
	return solutions, nodes
}
