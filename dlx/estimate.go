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
	"example.com/exactcover/dlx/internal/links"
	"example.com/exactcover/internal/turns"
)

// EstimateSettings configure [Solver.Estimate]. The zero value is the default.
type EstimateSettings struct {
	// Seed fixes the random choices, and so everything but the time.
	Seed uint64
	// Probes is the number of random walks. The default is as many as fit in a
	// fixed amount of work, which takes about a second.
	Probes int
}

// An Estimate predicts a count without limit and without memoising.
type Estimate struct {
	Solutions, Nodes Interval
	// Seconds is the time on this machine, with the solver's engine and threads.
	Seconds Interval
	// Probes is the number of random walks made.
	Probes int
	// Exact is true if the search was small enough to finish instead.
	Exact bool
}

// Amounts of work, in polls.
const (
	subtreePolls      = 3 // for a subtree to be counted rather than probed
	defaultWholePolls = 1024
	defaultTotalPolls = 10_000
)

// Estimate predicts the work of counting the solutions that agree with prefix.
//
// Each probe walks down from the root at random until it reaches a subtree small
// enough to count, which then stands for all that the probe might have reached
// (Knuth, Estimating the efficiency of backtrack programs, 1975). The means are
// unbiased, but a few probes may miss a rare large subtree, and their intervals
// are then too low.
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
	e, err := s.newEstimator(ctx, settings.Seed, prefix)
	if err != nil {
		return Estimate{}, err
	}
	wholePolls := defaultWholePolls
	if settings.Probes > 0 {
		wholePolls = min(wholePolls, max(settings.Probes, subtreePolls))
	}
	if exact, ok := e.countWhole(wholePolls); ok {
		return exact, nil
	}
	for e.wantsMore(settings.Probes) {
		if e.probe(); ctx.Err() != nil {
			break
		}
	}
	return e.summary(min(s.searcher.settings.Threads, runtime.GOMAXPROCS(0))), ctx.Err()
}

// An estimator holds the state of one estimate.
type estimator struct {
	ctx    context.Context
	solver *Solver
	worker *worker
	random *rand.Rand
	prefix []cover.Decision

	turns   []links.Turn
	subtree []cover.Decision
	choices int // that the latest probe made
	work    int64

	solutions, nodes, weights sample
	pace                      pace
}

func (s *Solver) newEstimator(ctx context.Context, seed uint64, prefix []cover.Decision) (*estimator, error) {
	s.replaceBusySearcher()
	if s.plain == nil {
		s.plain = s.searcher
		if s.searcher.config.Memo != engine.MemoOff {
			s.plain = s.searcher.withoutMemo(s.searcher.matrix)
		}
	}
	return &estimator{
		ctx: ctx, solver: s, prefix: prefix,
		worker: s.plain.leadFor(goalCount),
		random: rand.New(rand.NewPCG(seed, 0)),
	}, ctx.Err()
}

func (e *estimator) wantsMore(probes int) bool {
	if probes > 0 {
		return e.nodes.size < probes
	}
	return e.nodes.size < 2 || e.work < defaultTotalPolls*engine.PollInterval
}

func (e *estimator) countWhole(polls int) (Estimate, bool) {
	began := time.Now()
	solutions, nodes, ok := e.count(e.prefix, polls)
	return Estimate{
		Solutions: point(solutions), Nodes: point(nodes), Seconds: point(time.Since(began).Seconds()), Exact: true,
	}, ok
}

// count searches a subtree, and returns false if that takes too many polls.
func (e *estimator) count(prefix []cover.Decision, polls int) (solutions, nodes float64, ok bool) {
	w := e.worker
	w.assign(query{}, func() bool {
		e.pace.note(w.polls, w.job.Stats.Nodes)
		return w.polls < polls && turns.Err(e.ctx) == nil
	})
	w.search(prefix)
	e.work += int64(w.polls+1)*engine.PollInterval + int64(len(w.matrix.Items))
	solutions, _ = w.job.Count().Big().Float64()
	return solutions, float64(w.job.Stats.Nodes), !w.job.Stopped()
}

// walk sets e.turns to a random way from the prefix to a leaf.
func (e *estimator) walk() {
	job, _ := e.solver.explore(e.prefix)
	job.Poll = func() bool {
		e.work += engine.PollInterval
		return turns.Err(e.ctx) == nil
	}
	e.turns = e.solver.explorer.links.Probe(e.turns[:0], job, e.random)
}

// probe makes one random walk, and adds it to the samples unless ctx ends.
func (e *estimator) probe() {
	e.walk()
	// Where to try counting must not depend on the turns still to come, or the
	// estimate would be biased. The previous probe is a fair guide.
	nextTry := max(e.choices-e.choices/4-1, 1)
	e.subtree, e.choices = append(e.subtree[:0], e.prefix...), 0
	weight, nodesAbove := 1.0, 0.0
	for _, turn := range e.turns {
		e.subtree = append(e.subtree, turn.Decision)
		weight = min(weight/turn.Chance, math.MaxFloat64)
		if !turn.Excluded {
			nodesAbove += weight
		}
		if turn.Chance < 1 {
			e.choices++
		}
		if e.choices == nextTry {
			if e.record(weight, nodesAbove, subtreePolls) || e.ctx.Err() != nil {
				return
			}
			nextTry += 1 + nextTry/16
		}
	}
	if e.ctx.Err() == nil {
		e.record(weight, nodesAbove, math.MaxInt)
	}
}

// record adds e.subtree to the samples, if it can be counted in so many polls.
func (e *estimator) record(weight, nodesAbove float64, polls int) bool {
	solutions, nodes, ok := e.count(e.subtree, polls)
	if ok {
		e.solutions.add(weight * solutions)
		e.nodes.add(nodesAbove + weight*nodes)
		e.weights.add(weight)
	}
	return ok
}

func (e *estimator) summary(threads int) Estimate {
	estimate := Estimate{Solutions: e.solutions.interval(), Nodes: e.nodes.interval(), Probes: e.nodes.size}
	if e.solutions.mean == 0 && e.nodes.size > 0 {
		// The rule of three: what n probes all miss, at most 3/n of them would hit.
		estimate.Solutions.High = min(3*e.weights.mean/float64(e.nodes.size), math.MaxFloat64)
	}
	perNode := e.pace.secondsPerNode() / float64(threads)
	estimate.Seconds = Interval{
		Mean: estimate.Nodes.Mean * perNode,
		Low:  estimate.Nodes.Low * perNode / paceError,
		High: estimate.Nodes.High * perNode * paceError,
	}
	return estimate
}

// paceError is the factor by which a short timing may be expected to be wrong.
const paceError = 1.5

// A pace times the engine between polls, which leaves out setting up each job.
type pace struct {
	elapsed   time.Duration
	nodes     uint64
	lastTime  time.Time
	lastNodes uint64
}

func (p *pace) note(poll int, nodes uint64) {
	now := time.Now()
	if poll > 1 {
		p.elapsed += now.Sub(p.lastTime)
		p.nodes += nodes - p.lastNodes
	}
	p.lastTime, p.lastNodes = now, nodes
}

func (p *pace) secondsPerNode() float64 { return p.elapsed.Seconds() / float64(max(p.nodes, 1)) }
