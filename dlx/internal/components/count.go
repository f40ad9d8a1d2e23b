package components

import (
	"cmp"
	"slices"

	"example.com/exactcover/cover"
	"example.com/exactcover/dlx/internal/engine"
	"example.com/exactcover/dlx/internal/sets"
)

// A node is a part that has been counted. With a limit, counting ends at that.
type node struct {
	count cover.Count
	// ways has the branches that have solutions: all of them to tabulate, and otherwise the first.
	ways []way
	// outside is for tabulating: the ways to complete a solution of this part to a whole one.
	outside cover.Count
}

// A way is some options, and the parts that they leave.
type way struct {
	options []cover.Option
	factors []*node
}

// solution appends the options of the ways that pick gives for n and the nodes below it.
func (n *node) solution(dst []cover.Option, pick func(*node) *way) []cover.Option {
	for waiting := []*node{n}; len(waiting) > 0; {
		w := pick(waiting[len(waiting)-1])
		dst, waiting = append(dst, w.options...), append(waiting[:len(waiting)-1], w.factors...)
	}
	return dst
}

// workPerBranch is roughly the nanoseconds that a branch takes, apart from its sets and parts.
const workPerBranch = 60

// count returns the node of a part, or nil if the job is stopped.
func (e *Engine) count(p part) *node {
	key := e.keys.make(e.Sets, p.options)
	if e.owed += workPerKey + workPerKeyed*len(p.options); !e.pay() {
		return nil
	}
	if known := e.memo.find(key); known != nil {
		e.job.Stats.MemoHits++
		return known
	}
	n := e.branch(p)
	if e.job.Stopped() {
		return nil
	}
	// Holding each level's key would take memory quadratic in the depth.
	key = e.keys.make(e.Sets, p.options)
	e.owed += workPerEntry + workPerKeyed*len(p.options)
	e.job.Stats.Updates++
	if e.tabulating {
		e.counted = append(e.counted, n)
	}
	if forgot := e.memo.store(key, n); forgot && e.tabulating {
		e.job.Fail(engine.OutOfMemory("the parts", e.memo.size))
	}
	return n
}

// branch counts a part by the first of its candidates that a solution holds.
func (e *Engine) branch(p part) *node {
	first, before := len(e.candidates), e.Mark()
	need, exclusive := e.pushCandidates(p)
	candidates := e.candidates[first:]
	branches := len(candidates) + 1 - need
	n := &node{}
	e.gauge.push()
	for k := 0; k < branches && !e.reached(n.count) && e.pay(); k++ {
		e.gauge.at(k, 1, branches)
		alive := true
		if !exclusive || k == len(candidates) {
			alive = !slices.ContainsFunc(candidates[:k], func(o sets.Option) bool { return !e.Remove(o) })
		}
		alive = alive && (k == len(candidates) || e.Take(candidates[k])) && e.Force()
		e.job.Stats.Nodes += uint64(e.Mark().Chosen - before.Chosen)
		e.job.Stats.Guesses += uint64(min(branches-1-k, 1))
		if e.owed += workPerBranch + int(e.Top-before.Top)*sets.WorkPerUpdate; alive {
			e.addWay(n, p.options, before)
		}
		e.Restore(before)
	}
	e.gauge.pop()
	e.candidates = e.candidates[:first]
	return n
}

// pushCandidates stacks the options to branch on, and says how many of them a
// solution needs and whether taking one removes the others.
func (e *Engine) pushCandidates(p part) (need int, exclusive bool) {
	if p.item == sets.None {
		e.candidates = append(e.candidates, slices.Min(p.options))
		return 0, true
	}
	first := len(e.candidates)
	e.candidates = e.AppendOptions(e.candidates, p.item)
	vary(e, e.candidates[first:])
	return int(e.Items[p.item].Need()), e.Items[p.item].Room == 1
}

// vary puts jobs that may be done in any order into that of e's member.
func vary[T any](e *Engine, jobs []T) {
	if e.member == 1 {
		slices.Reverse(jobs)
	} else if e.member > 1 {
		e.random.Shuffle(len(jobs), func(a, b int) { jobs[a], jobs[b] = jobs[b], jobs[a] })
	}
}

// addWay adds to n the options taken since a mark, times what is still live among its options.
func (e *Engine) addWay(n *node, options []sets.Option, since sets.Mark) {
	firstPart, firstFactor := len(e.parts), len(e.factors)
	e.split(options)
	parts := e.parts[firstPart:]
	// A small part without a solution saves counting the large ones.
	slices.SortFunc(parts, func(a, b part) int { return cmp.Compare(len(a.options), len(b.options)) })
	vary(e, parts)
	size := 0
	for _, p := range parts {
		size += len(p.options)
	}
	product, done := cover.CountOf(1), 0
	e.gauge.push()
	for k := 0; k < len(parts) && !product.Is(0); k++ {
		e.gauge.at(done, len(parts[k].options), size)
		factor := cmp.Or(e.count(parts[k]), unsolvable)
		product, done = engine.Times(product, factor.count), done+len(parts[k].options)
		e.factors = append(e.factors, factor)
	}
	e.gauge.pop()
	if !product.Is(0) && (e.tabulating || n.ways == nil) {
		taken := make([]cover.Option, 0, len(e.Chosen)-int(since.Chosen))
		n.ways = append(n.ways, way{e.AppendChosen(taken, since), slices.Clone(e.factors[firstFactor:])})
	}
	n.count = n.count.Add(product)
	e.job.See(n.count)
	clear(e.factors[firstFactor:])
	e.parts, e.factors = e.parts[:firstPart], e.factors[:firstFactor]
}

var unsolvable = &node{}

func (e *Engine) reached(count cover.Count) bool {
	return e.job.Limit > 0 && count.Cmp(cover.CountOf(e.job.Limit)) >= 0
}
