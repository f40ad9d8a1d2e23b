package dlx

import (
	"cmp"
	"encoding/binary"
	"slices"
	"sync"
	"sync/atomic"

	"example.com/exactcover/cover"
	"example.com/exactcover/dlx/internal/bound"
	"example.com/exactcover/internal/priority"
)

// A Priced is a solution with its cost.
type Priced struct {
	// Options are in ascending order.
	Options []cover.Option
	Cost    cover.Cost
}

// A Ranking is what [Solver.Cheapest] found.
type Ranking struct {
	// Solutions are in order of cost, and belong to the caller.
	Solutions []Priced
	// Exact is true if no solution left out is cheaper than one of these, and they
	// are fewer than were asked for only because there are no more.
	Exact bool
	Stats Stats
	// LowerBound is a cost that no solution is below. If Exact is true it is the
	// cost of the first of Solutions, or the greatest Cost if there is none.
	LowerBound cover.Cost
}

// Gap returns the part of the first solution's cost that a cheaper one might yet
// save: 0 if none can be cheaper, and 1 if there is no first solution.
func (r Ranking) Gap() float64 {
	if len(r.Solutions) == 0 {
		return gap(false, 0, 0)
	}
	return gap(true, r.Solutions[0].Cost, r.LowerBound)
}

func gap(found bool, best, lowerBound cover.Cost) float64 {
	if !found {
		return 1
	}
	return float64(best-lowerBound) / float64(max(best, 1))
}

func comparePriced(a, b Priced) int {
	return cmp.Or(cmp.Compare(a.Cost, b.Cost), slices.Compare(a.Options, b.Options))
}

// A shortlist keeps the cheapest of the solutions offered to it, each once, and
// the best floor that has been proved. Any goroutine may use it.
type shortlist struct {
	size  int
	cost  func(options ...cover.Option) cover.Cost
	under atomic.Int64 // the ceiling
	any   atomic.Bool  // a solution is kept

	mu          sync.Mutex
	kept        priority.Queue[Priced] // dearest first
	listed      map[string]bool
	best, floor cover.Cost
}

func newShortlist(size int, cost func(options ...cover.Option) cover.Cost) *shortlist {
	l := &shortlist{size: size, cost: cost, listed: map[string]bool{}, best: bound.Unbounded}
	l.kept.Before = func(a, b Priced) bool { return comparePriced(a, b) > 0 }
	l.under.Store(int64(bound.Unbounded))
	return l
}

// goal returns that of a search which fills l.
func (l *shortlist) goal(prefix []cover.Decision, costs *bound.Costs) bound.Goal {
	return bound.Goal{Prefix: prefix, Costs: costs, Ceiling: l.ceiling, Found: l.offer, Proved: l.raiseFloor}
}

// ceiling returns the greatest cost that would still get a solution on the list.
func (l *shortlist) ceiling() cover.Cost { return cover.Cost(l.under.Load()) }

func (l *shortlist) offer(solution []cover.Option) {
	l.mu.Lock()
	defer l.mu.Unlock()
	p := Priced{Cost: l.cost(solution...)}
	if p.Cost > l.ceiling() {
		return
	}
	p.Options = slices.Clone(solution)
	slices.Sort(p.Options)
	key := keyOf(p.Options)
	if l.listed[key] {
		return
	}
	if len(l.kept.Items) == l.size {
		delete(l.listed, keyOf(l.kept.Pop().Options))
	}
	l.any.Store(true)
	l.listed[key], l.best = true, min(l.best, p.Cost)
	if l.kept.Push(p); len(l.kept.Items) == l.size {
		l.under.Store(int64(l.kept.Items[0].Cost - 1))
	}
}

// raiseFloor is given a cost that no solution is below, apart from those that
// have been offered and those that are above the ceiling.
func (l *shortlist) raiseFloor(floor cover.Cost) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.floor = max(l.floor, floor)
}

func (l *shortlist) empty() bool { return !l.any.Load() }

// standing returns the part of a search's progress that l knows.
func (l *shortlist) standing() Progress {
	l.mu.Lock()
	defer l.mu.Unlock()
	p := Progress{Count: cover.CountOf(uint64(len(l.kept.Items))), LowerBound: min(l.floor, l.best)}
	if len(l.kept.Items) > 0 {
		p.Best = l.best
	}
	return p
}

func (l *shortlist) sorted() []Priced {
	return slices.SortedFunc(slices.Values(l.kept.Items), comparePriced)
}

func keyOf(options []cover.Option) string {
	var key []byte
	for _, option := range options {
		key = binary.AppendUvarint(key, uint64(option))
	}
	return string(key)
}
