package components

import (
	"slices"

	"example.com/exactcover/cover"
	"example.com/exactcover/dlx/internal/engine"
	"example.com/exactcover/dlx/internal/sets"
)

// A result is a part that has been counted. With a limit, counting ends at that.
type result struct {
	count cover.Count
	node  *node // only for tabulating
}

// count counts a part. The result means nothing if the job is stopped.
func (e *Engine) count(p *part) result {
	hash := hashOf(p.key)
	e.owed += workPerLookup + workPerKeyed*len(p.key)
	r, known := e.memo.find(p.key, hash)
	if known {
		e.job.Stats.MemoHits++
		return r
	}
	// The keys on the path grow as the square of its depth, and cannot be forgotten.
	const leastPath = 256 << 20
	if room := max(e.memo.size, leastPath); int64(len(e.keys))*4*wordBytes > room {
		e.job.Fail(engine.OutOfMemory("the parts", room))
	}
	r = e.newResult()
	e.branch(p, func(parts []part, since mark) bool {
		e.addWay(&r, parts, since)
		return e.job.Limit == 0 || r.count.Cmp(cover.CountOf(e.job.Limit)) < 0
	})
	if e.job.Stopped() {
		return result{}
	}
	e.owed += workPerEntry + workPerKeyed*len(p.key)
	e.job.Stats.Updates++
	if e.job.See(r.count); e.tabulating {
		e.counted = append(e.counted, r.node)
	}
	if forgot := e.memo.store(p.key, hash, r); forgot && e.tabulating {
		e.job.Fail(engine.OutOfMemory("the parts", e.memo.size))
	}
	return r
}

func (e *Engine) newResult() (r result) {
	if e.tabulating {
		r.node = &node{}
	}
	return r
}

// branch divides the solutions of a part by the first of its candidates that they hold. For each branch
// that is no dead end, it calls visit with the parts that are left, until that returns false.
func (e *Engine) branch(p *part, visit func(parts []part, since mark) (more bool)) {
	firstCandidate, firstList, before := len(e.candidates), len(e.lists), e.mark()
	e.enter(p)
	whole := *p // with its list of items, which lasts only as long as this call
	need, exclusive := e.pushCandidates(&whole)
	candidates := e.candidates[firstCandidate:]
	branches := len(candidates) + 1 - need
	parts, keys, lists := len(e.parts), len(e.keys), len(e.lists)
	e.gauge.push()
	for k, more := 0, true; k < branches && more && e.pay(); k++ {
		e.gauge.at(k, 1, branches)
		e.enter(p)
		alive := true
		if !exclusive || k == len(candidates) {
			alive = !slices.ContainsFunc(candidates[:k], func(o option) bool { return !e.remove([]word{wordOf(o)}) })
		}
		alive = alive && (k == len(candidates) || e.take(candidates[k])) && e.force()
		e.job.Stats.Nodes += uint64(len(e.chosen) - int(before.chosen))
		e.job.Stats.Guesses += uint64(min(branches-1-k, 1))
		if e.owed += workPerBranch + p.words; alive {
			more = visit(e.splitLive(&whole), before)
			e.parts, e.keys, e.lists = e.parts[:parts], e.keys[:keys], e.lists[:lists]
		}
		e.restore(before)
	}
	e.leave(p)
	e.gauge.pop()
	e.candidates, e.lists = e.candidates[:firstCandidate], e.lists[:firstList]
}

// pushCandidates stacks the options to branch on, and says how many of them a
// solution needs and whether taking one removes the others.
func (e *Engine) pushCandidates(p *part) (need int, exclusive bool) {
	item := e.choose(p)
	if item == sets.None {
		e.candidates = append(e.candidates, option(p.key[0].lowest()))
		return 0, true
	}
	first := len(e.candidates)
	e.candidates = e.appendLive(e.candidates, e.holders[item])
	vary(e, e.candidates[first:])
	return int(e.items[item].Need()), e.items[item].Room == 1
}

// vary puts jobs that may be done in any order into that of e's member.
func vary[T any](e *Engine, jobs []T) {
	if e.member == 1 {
		slices.Reverse(jobs)
	} else if e.member > 1 {
		e.random.Shuffle(len(jobs), func(a, b int) { jobs[a], jobs[b] = jobs[b], jobs[a] })
	}
}

// addWay adds to r the solutions that have the options taken since a mark, and a solution of each part.
func (e *Engine) addWay(r *result, parts []part, since mark) {
	firstFactor, size := len(e.factors), 0
	vary(e, parts)
	for k := range parts {
		size += parts[k].size
	}
	product, done := cover.CountOf(1), 0
	e.gauge.push()
	for k := 0; k < len(parts) && !product.Is(0); k++ {
		e.gauge.at(done, parts[k].size, size)
		factor := e.count(&parts[k])
		if product, done = engine.Times(product, factor.count), done+parts[k].size; e.tabulating {
			e.factors = append(e.factors, factor.node)
		}
	}
	e.gauge.pop()
	if r.count = r.count.Add(product); e.tabulating && !product.Is(0) {
		r.node.count, r.node.ways = r.count, append(r.node.ways, way{e.appendChosen(nil, since), slices.Clone(e.factors[firstFactor:])})
	}
	e.factors = e.factors[:firstFactor]
}

// name appends a solution of each part, all of which have one. The memo shows the way.
func (e *Engine) name(solution []cover.Option, parts []part) []cover.Option {
	for k := range parts {
		e.branch(&parts[k], func(parts []part, since mark) bool {
			var r result
			if e.addWay(&r, parts, since); !r.count.Is(0) {
				solution = e.name(e.appendChosen(solution, since), parts)
			}
			return r.count.Is(0)
		})
	}
	return solution
}

// appendChosen appends the options taken since a mark, by their numbers in the matrix.
func (e *Engine) appendChosen(dst []cover.Option, since mark) []cover.Option {
	for _, o := range e.chosen[since.chosen:] {
		dst = append(dst, e.sets.Origins[e.origins[o]])
	}
	return dst
}
