package bitmatrix

import (
	"math"
	"slices"

	"example.com/exactcover/cover"
	"example.com/exactcover/dlx/internal/engine"
)

// A choice is the open item with the fewest branches, the first of them if there
// is a tie. With no branch it is a dead end, unless no item is open.
type choice struct {
	item     int32 // noItem if none is open
	branches int32
}

const noItem = -1

// visit searches below s, which it may change. Like all the steps of the search
// it returns false to stop.
func (e *Engine) visit(m *matrix, s state) bool {
	if !e.pay(m.nodeCost) {
		return false
	}
	c := m.tier.choose(m, s)
	if g := e.gambler; g != nil {
		if c = g.reconsider(m, s, c); e.paid > g.deadline {
			return false
		}
	}
	switch {
	case c.branches == 1:
		return e.branch(m, s, c)
	case c.branches > 0:
		return e.explore(m, s, c)
	case c.item == noItem && m.bounded && m.live(s).count() > 0:
		return e.explore(m, s, c)
	case c.item == noItem:
		return e.report()
	}
	return true
}

// explore searches below a node that has a choice, and learns how much that took.
func (e *Engine) explore(m *matrix, s state, c choice) bool {
	live := m.live(s).count()
	if m.isLastLevel(c, live) && !e.job.WantsSolution() {
		e.charge(m, uint64(live), uint64(live-1))
		return e.job.Add(uint64(live))
	}
	forecast := e.forecasts.at(live)
	before := e.reading()
	var more bool
	if c.branches > 1 && e.paysToLook(m, s, forecast, live) {
		more = e.lookAhead(m, s, c, forecast)
	} else {
		more = e.descend(m, s, c, live, forecast)
	}
	// Neither a subtree that was cut short nor the root of a part, which may be left few branches, is a guide to others.
	if more && e.level > 0 {
		forecast.learn(e.since(before))
	}
	return more
}

// isLastLevel reports whether each branch is a solution and has no more below it.
// If the fewest branches are all the live options, then each of those holds
// every open item and gives it the one use that it lacks.
func (m *matrix) isLastLevel(c choice, live int) bool {
	return int(c.branches) == live && m.roomOf(c.item) == 1
}

// descend searches below a node in the cheapest way that the forecast suggests.
func (e *Engine) descend(m *matrix, s state, c choice, live int, forecast *forecast) bool {
	if c.branches != 1 && e.mayCountInBulk(forecast) && e.forecasts.paysInBulk(forecast, m, s, live) {
		if counted, more := e.countInBulk(m, s, 1); counted {
			return more
		}
	}
	if forecast.paysToShrink(m, s, live) {
		m, c = e.shrink(m, m.remainder(s), c)
		s = m.start
	}
	return e.branch(m, s, c)
}

// shrink is [matrix.shrink], and also returns what becomes of a choice.
func (e *Engine) shrink(m *matrix, rest *remainder, c choice) (*matrix, choice) {
	if c.item != noItem {
		c.item = int32(slices.Index(rest.items, c.item))
	}
	m = m.shrink(rest)
	e.unpaid += m.costOfShrinking(len(m.options))
	return m, c
}

func (e *Engine) mayCountInBulk(f *forecast) bool {
	return e.job.Admit == nil && (e.job.Visit == nil || f.named < 0.5)
}

// branch tries each option that can be the first to hold the chosen item. With
// multiplicities there may be no open item and yet live options: then the node
// is a solution, and so is every way to add to it.
func (e *Engine) branch(m *matrix, s state, c choice) bool {
	f := fork{item: c.item, left: c.branches, next: math.MaxInt32}
	if c.item == noItem {
		f.left = int32(m.live(s).count())
		return e.tryEach(m, s, s, &f, 1) && e.report()
	}
	if c.branches > 3 && e.job.Visit == nil && e.gambler == nil {
		f.start, f.next = e.reading(), 2
	}
	return e.tryEach(m, s, m.row(c.item), &f, 0)
}

// report reports the options chosen as a solution.
func (e *Engine) report() bool {
	if e.job.WantsSolution() {
		e.named++
		return e.job.Found(e.chosen)
	}
	return e.job.Add(1)
}

// tryEach takes, and then excludes, the first live options among candidates, as many
// as the fork has left. After those the caller has some extra branches of its own.
func (e *Engine) tryEach(m *matrix, s, candidates state, f *fork, extra int32) bool {
	depth, steps := len(e.chosen), len(e.path)
	e.level++
	child := e.stateAt(e.level, m)
	for option := 0; f.left > 0; {
		if e.gambler == nil {
			option = s.firstShared(candidates, option)
		} else {
			option = e.gambler.draw(m, s, candidates)
		}
		s.remove(option)
		f.done, f.left = f.done+1, f.left-1
		id, left := m.options[option], f.left+extra
		e.path = append(e.path, engine.Step{Decision: cover.Take(id), Left: left})
		if e.job.Admits(depth, id) {
			e.charge(m, 1, uint64(min(left, 1)))
			e.chosen = append(e.chosen, id)
			e.take(m, child, s, option)
			if !e.visit(m, child) {
				return false
			}
			if m.bounded {
				m.giveBack(option)
			}
			e.chosen = e.chosen[:depth]
		}
		e.path[len(e.path)-1] = engine.Step{Decision: cover.Exclude(id)}
		if f.done >= f.next && !e.countBatches(m, s, f) {
			return false
		}
	}
	e.level--
	e.path = e.path[:steps]
	return true
}

// pay charges the job for a cost, and for what is still unpaid. It returns false to stop.
func (e *Engine) pay(cost int) bool {
	cost, e.unpaid, e.forecasts.rest = cost+e.unpaid, 0, max(e.forecasts.rest-cost, 0)
	e.paid += int64(cost)
	return e.job.Spend(cost / cyclesPerNanosecond)
}

// charge records nodes searched in m. An update is a word of a new state.
func (e *Engine) charge(m *matrix, nodes, guesses uint64) {
	stats := &e.job.Stats
	stats.Nodes += nodes
	stats.Guesses += guesses
	stats.Updates += nodes * uint64(m.stride)
}
