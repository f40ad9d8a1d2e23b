package dlx

import (
	"cmp"
	"context"
	"fmt"
	"sync"
	"sync/atomic"

	"example.com/exactcover/cover"
	"example.com/exactcover/dlx/internal/bound"
	"example.com/exactcover/dlx/internal/engine"
	"example.com/exactcover/dlx/internal/schedule"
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
	c := &costSearch{solver: s, best: newShortlist(k, s.problem.Cost)}
	c.goal = c.best.goal(prefix, bound.NewCosts(s.problem.NumOptions(), func(o cover.Option) cover.Cost { return s.problem.Cost(o) }))
	c.meter.start(s.settings.Progress, 0)
	exact, err := c.run(ctx, shares)
	if exact {
		c.best.raiseFloor(bound.Unbounded)
	}
	s.stats = Stats(c.totalStats())
	return Ranking{Solutions: c.best.sorted(), Exact: exact, Stats: s.stats, LowerBound: c.best.standing().LowerBound}, err
}

// A costSearch is one call of Cheapest. Three methods share its shortlist, and so
// its ceiling: a tree that solves the relaxation at every node; an engine, whose
// bounds are far weaker and far quicker; and a search for any solution at all.
type costSearch struct {
	solver *Solver
	best   *shortlist
	goal   bound.Goal
	greedy *bound.Bounds
	meter  meter
	tree   *bound.Tree
	// priced has the prices of the tree's root, once it has solved that.
	priced atomic.Pointer[bound.Bounds]
	// The floors that each has proved.
	treeFloor, engineFloor atomic.Int64
	treeWork               atomic.Int64

	mu    sync.Mutex
	stats engine.Stats // of the engine's searches that have ended
	err   error        // that stopped one of them
}

// run reports whether the shortlist is final, or else why not.
func (c *costSearch) run(ctx context.Context, shares costTurns) (exact bool, err error) {
	if err := ctx.Err(); err != nil {
		return false, err
	}
	settings := c.solver.settings
	c.greedy = bound.New(c.solver.matrix, c.goal.Costs)
	c.best.raiseFloor(c.greedy.Floor())
	left := shares.opening
	if c.greedy.Search(c.goal, c.engine(ctx, 1, func(work int64) bool { left -= work; return left > 0 })) {
		return true, nil
	}
	if c.race(ctx, shares) {
		return true, nil
	}
	// The engine was asked for by name, or the relaxation is too large for its memory.
	alone := c.engine(ctx, settings.Threads, func(int64) bool { c.report(); return true })
	if ctx.Err() == nil && cmp.Or(c.priced.Load(), c.greedy).Deepen(c.goal, alone) {
		return true, nil
	}
	return false, cmp.Or(ctx.Err(), c.err)
}

// race has the three methods take turns for as long as the tree lasts, and reports whether any has settled the search.
func (c *costSearch) race(ctx context.Context, shares costTurns) (settled bool) {
	ctx, callOff := context.WithCancel(ctx)
	defer callOff()
	row := func(share float64, settle func(spend func(int64) bool) bool) method {
		run := func(turn *schedule.Turn) schedule.Ending { return schedule.Ending{Answered: settle(turn.Spend)} }
		return method{Share: func(*schedule.Query, uint64) float64 { return share }, New: func(int) schedule.Run { return run }}
	}
	// With several threads, the tree has one and the engine the rest.
	threads := c.solver.settings.Threads
	answer, _ := schedule.New(c.solver.matrix, []method{
		row(1, func(spend func(int64) bool) bool {
			exhausted := c.searchTree(shares.pricing, spend)
			if !exhausted {
				callOff()
			}
			return exhausted
		}),
		row(shares.engine, func(spend func(int64) bool) bool { return c.searchPruned(ctx, max(threads-1, 1), spend) }),
		row(shares.first, func(spend func(int64) bool) bool { return c.findFirst(ctx, spend) }),
	}, min(threads, 2)).Run(ctx, schedule.Query{})
	return answer.Exact
}

// searchTree only works out prices if an engine was asked for by name, and then for no more than so much work.
func (c *costSearch) searchTree(pricing int64, spend func(int64) bool) (exhausted bool) {
	named := c.solver.settings.Engine != Auto
	c.tree = bound.NewTree(c.solver.matrix, c.noting(&c.treeFloor), func(work int) bool {
		c.report()
		c.treeWork.Add(int64(work))
		return spend(int64(work)) && (!named || c.tree.Spent() < pricing)
	})
	prices := c.tree.Relax()
	if c.tree.Refuted() {
		c.solver.refutation.Store(c.tree.Spent())
		return true
	}
	c.priced.Store(c.greedy.With(prices))
	return !named && c.tree.Search()
}

// searchPruned does not wait for prices. On some problems they take longer than a whole search without them.
func (c *costSearch) searchPruned(ctx context.Context, threads int, spend func(int64) bool) (exhausted bool) {
	if c.greedy.Search(c.goal, c.engine(ctx, 1, func(work int64) bool { return spend(work) && c.priced.Load() == nil })) {
		return true
	}
	priced := c.priced.Load()
	return priced != nil && spend(0) &&
		priced.Deepen(c.noting(&c.engineFloor), c.engine(ctx, threads, func(work int64) bool { return spend(work / c.edge()) }))
}

// edge multiplies the engine's share while it has proved a higher floor than the
// tree. On packings with costs it then soon finishes. On crew schedules it is ahead
// for minutes and never does, so its edge soon shrinks.
func (c *costSearch) edge() int64 {
	const sprint = 60_000_000 // of the tree's work
	switch {
	case c.engineFloor.Load() <= c.treeFloor.Load():
		return 1
	case c.treeWork.Load() < sprint:
		return 32
	}
	return 2
}

// noting returns the goal, for a method whose own floor is to be kept.
func (c *costSearch) noting(floor *atomic.Int64) bound.Goal {
	goal := c.goal
	goal.Proved = func(proved cover.Cost) { floor.Store(int64(proved)); c.best.raiseFloor(proved) }
	return goal
}

// findFirst gives the others their first ceiling, and the user something to show for a timeout.
func (c *costSearch) findFirst(ctx context.Context, spend func(work int64) bool) (thereIsNone bool) {
	if !c.best.empty() {
		return false
	}
	answer := c.search(ctx, c.solver.matrix, 1, schedule.Query{
		Prefix: c.goal.Prefix, Limit: 1,
		Pay: func(work int64) bool { return spend(work) && c.best.empty() },
	})
	if !answer.Count.Is(0) {
		c.best.offer(answer.First)
	}
	return answer.Exact
}

// engine lists solutions on so many threads, for as long as pay allows.
func (c *costSearch) engine(ctx context.Context, threads int, pay func(work int64) bool) bound.Engine {
	return func(job bound.Job) bool {
		return c.search(ctx, job.Matrix, threads, schedule.Query{Prefix: job.Prefix, Visit: job.Visit, NewAdmit: job.NewAdmit, Pay: pay}).Exact
	}
}

func (c *costSearch) search(ctx context.Context, m *engine.Matrix, threads int, q schedule.Query) schedule.Answer {
	answer, err := c.solver.newScheduler(m, c.solver.settings.plain(threads)).Run(ctx, q)
	c.mu.Lock()
	defer c.mu.Unlock()
	c.stats.Add(answer.Stats)
	c.err = err
	return answer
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
