package dlx

import (
	"context"
	"fmt"
	"sync"

	"example.com/exactcover/cover"
	"example.com/exactcover/dlx/internal/bound"
	"example.com/exactcover/dlx/internal/engine"
	"example.com/exactcover/internal/turns"
)

// Cheapest returns the k cheapest solutions that agree with prefix, by branch
// and bound. Of those that tie for the last place, which are returned may depend
// on the settings.
//
// If ctx ends the search, the error is the context's and the ranking holds the
// best solutions found until then, with a lower bound on the cost of any.
func (s *Solver) Cheapest(ctx context.Context, k int, prefix ...cover.Decision) (Ranking, error) {
	return s.cheapest(ctx, k, prefix, costTurns{opening: 1_000_000, engine: 0.25, first: 0.125, pricing: 2_000_000_000})
}

// costTurns divide the work of a search for the cheapest solutions.
type costTurns struct {
	// opening is the work that the engine does alone, which settles small problems.
	opening int64
	// engine and first are the shares of the engine and of a search for any
	// solution, where the tree has 1.
	engine, first float64
	// pricing is the most work that goes into prices for an engine asked for by name.
	pricing int64
}

func (s *Solver) cheapest(ctx context.Context, k int, prefix []cover.Decision, shares costTurns) (Ranking, error) {
	if k < 1 {
		return Ranking{}, fmt.Errorf("%w number of solutions: %d", ErrUnsupported, k)
	}
	if err := s.checkPrefix(prefix); err != nil {
		return Ranking{}, err
	}
	c := &costSearch{searcher: s.searcher, best: newShortlist(k, s.problem.Cost)}
	c.goal = c.best.goal(prefix, bound.NewCosts(s.problem.NumOptions(), func(o cover.Option) cover.Cost { return s.problem.Cost(o) }))
	c.meter.start(s.searcher.settings.Progress, 0)
	exact := ctx.Err() == nil && c.run(ctx, shares)
	if exact {
		c.best.raiseFloor(bound.Unbounded)
	}
	s.stats = Stats(c.totalStats())
	ranking := Ranking{Solutions: c.best.sorted(), Exact: exact, Stats: s.stats, LowerBound: c.best.standing().LowerBound}
	if !exact {
		return ranking, ctx.Err()
	}
	return ranking, nil
}

// A costSearch is one call of Cheapest. Three methods share its shortlist, and so
// its ceiling: a tree that solves the relaxation at every node; an engine, whose
// bounds are far weaker and far quicker; and a search for any solution at all.
type costSearch struct {
	searcher *searcher
	best     *shortlist
	goal     bound.Goal
	greedy   *bound.Bounds
	prices   []float64 // nil until the tree has solved its root
	tree     *bound.Tree
	meter    meter
	// The floors that each has proved.
	treeFloor, engineFloor cover.Cost

	mu    sync.Mutex
	stats engine.Stats // of the engine's searches that have ended
}

// run reports whether the shortlist is final.
func (c *costSearch) run(ctx context.Context, shares costTurns) bool {
	c.greedy = bound.New(c.searcher.matrix, c.goal.Costs)
	c.best.raiseFloor(c.greedy.Floor())
	left := shares.opening
	if c.greedy.Search(c.goal, c.inTurns(func(work int64) bool { left -= work; return left > 0 && turns.Err(ctx) == nil })) {
		return true
	}
	if c.searchTree(ctx, shares) {
		return true
	}
	// The engine was asked for by name, or the relaxation is too large for its memory.
	return ctx.Err() == nil && c.deepen(c.onThreads(ctx, c.searcher.settings.Threads, func(Progress) { c.report() }))
}

// searchTree lets the tree lead, and reports whether any method has settled the search.
func (c *costSearch) searchTree(ctx context.Context, shares costTurns) (settled bool) {
	named, threads := c.searcher.settings.Engine != Auto, c.searcher.settings.Threads
	var rota turns.Rota
	rota.Start(turns.Rival{Share: shares.first, Run: c.findFirst}, turns.Rival{Share: shares.engine, Run: func(spend func(int64) bool) bool {
		// On some problems the relaxation takes longer than a whole search without it.
		return c.greedy.Search(c.goal, c.inTurns(func(work int64) bool { return spend(work) && c.prices == nil })) ||
			c.prices != nil && threads == 1 && spend(0) && c.deepen(c.inTurns(func(work int64) bool { return spend(work / c.edge()) }))
	}})
	defer rota.Stop()

	ctx, finish := context.WithCancel(ctx)
	var helper sync.WaitGroup
	var helped bool
	defer func() { finish(); helper.Wait(); settled = settled || helped }()
	c.tree = bound.NewTree(c.searcher.matrix, c.noting(&c.treeFloor), func(work int) bool {
		c.report()
		return rota.Spend(int64(work)) && (!named || c.tree.Spent() < shares.pricing) && turns.Err(ctx) == nil
	})
	if c.prices = c.tree.Relax(); c.tree.Refuted() {
		c.searcher.refutation = c.tree.Spent()
		return true
	}
	if named || rota.Settled() {
		return rota.Settled()
	}
	if threads > 1 {
		helper.Go(func() {
			if helped = c.deepen(c.onThreads(ctx, threads-1, nil)); helped {
				finish()
			}
		})
	}
	return c.tree.Search() || rota.Settled()
}

func (c *costSearch) deepen(run bound.Engine) bool {
	return c.greedy.With(c.prices).Deepen(c.noting(&c.engineFloor), run)
}

// edge multiplies the engine's share while it has proved a higher floor than the
// tree. On packings with costs it then soon finishes. On crew schedules it is ahead
// for minutes and never does, so its edge soon shrinks.
func (c *costSearch) edge() int64 {
	const sprint = 60_000_000 // of the tree's work
	switch {
	case c.engineFloor <= c.treeFloor:
		return 1
	case c.tree.Spent() < sprint:
		return 32
	}
	return 2
}

// noting returns the goal, for a method whose own floor is to be kept.
func (c *costSearch) noting(floor *cover.Cost) bound.Goal {
	goal := c.goal
	goal.Proved = func(proved cover.Cost) { *floor = proved; c.best.raiseFloor(proved) }
	return goal
}

// findFirst gives the others their first ceiling, and the user something to show for a timeout.
func (c *costSearch) findFirst(spend func(work int64) bool) (settled bool) {
	wanted := func(work int64) bool { return spend(work) && c.best.empty() }
	if !wanted(0) {
		return false
	}
	result := c.searchInTurns(c.searcher.matrix, query{limit: 1}, c.goal.Prefix, wanted)
	if !result.Count.Is(0) {
		c.best.offer(result.Solution)
	}
	return result.Exact
}

// inTurns runs the engine on the calling goroutine, for as long as spend allows.
func (c *costSearch) inTurns(spend func(work int64) bool) bound.Engine {
	return func(job bound.Job) bool {
		return c.searchInTurns(job.Matrix, query{visit: job.Visit, newAdmit: job.NewAdmit}, job.Prefix, spend).Exact
	}
}

// workPerEntryLaidOut is roughly the nanoseconds that go into building an engine.
const workPerEntryLaidOut = 30

func (c *costSearch) searchInTurns(m *engine.Matrix, q query, prefix []cover.Decision, spend func(work int64) bool) Result {
	if !spend(workPerEntryLaidOut * int64(len(m.Items))) {
		return Result{}
	}
	w := c.searcher.withoutMemo(m).leadFor(q.goal())
	w.assign(q, func() bool { return spend(engine.PollInterval) })
	w.search(prefix)
	c.addStats(w.job.Stats)
	return Result{Count: w.job.Count(), Exact: !w.job.Stopped(), Solution: w.first()}
}

// onThreads runs the engine until ctx ends.
func (c *costSearch) onThreads(ctx context.Context, threads int, progress func(Progress)) bound.Engine {
	return func(job bound.Job) bool {
		s := c.searcher.withoutMemo(job.Matrix)
		s.settings.Threads, s.settings.Progress = threads, progress
		result, _ := s.search(ctx, query{visit: job.Visit, newAdmit: job.NewAdmit}, job.Prefix)
		c.addStats(engine.Stats(result.Stats))
		return result.Exact
	}
}

func (c *costSearch) addStats(stats engine.Stats) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.stats.Add(stats)
}

func (c *costSearch) totalStats() engine.Stats {
	c.mu.Lock()
	defer c.mu.Unlock()
	stats := c.stats
	if c.tree != nil {
		stats.Add(c.tree.Stats)
	}
	return stats
}

func (c *costSearch) report() {
	if c.meter.due() {
		p := c.best.standing()
		p.Stats = Stats(c.totalStats())
		c.meter.send(p)
	}
}
