package dlx

import (
	"cmp"
	"container/heap"
	"encoding/binary"
	"slices"

	"example.com/exactcover/cover"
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
}

func comparePriced(a, b Priced) int {
	return cmp.Or(cmp.Compare(a.Cost, b.Cost), slices.Compare(a.Options, b.Options))
}

// A shortlist keeps the cheapest of the solutions offered to it, each once.
type shortlist struct {
	size   int
	kept   dearestFirst
	listed map[string]bool
}

// toBeat returns the cost that a solution must be below, if there is one yet.
func (l *shortlist) toBeat() (cost cover.Cost, full bool) {
	if len(l.kept) < l.size {
		return 0, false
	}
	return l.kept[0].Cost, true
}

func (l *shortlist) offer(p Priced) {
	toBeat, full := l.toBeat()
	if full && p.Cost >= toBeat {
		return
	}
	slices.Sort(p.Options)
	key := keyOf(p.Options)
	if l.listed[key] {
		return
	}
	if full {
		delete(l.listed, keyOf(heap.Pop(&l.kept).(Priced).Options))
	}
	l.listed[key] = true
	heap.Push(&l.kept, p)
}

func (l *shortlist) sorted() []Priced { return slices.SortedFunc(slices.Values(l.kept), comparePriced) }

func keyOf(options []cover.Option) string {
	var key []byte
	for _, option := range options {
		key = binary.AppendUvarint(key, uint64(option))
	}
	return string(key)
}

// dearestFirst is a [heap.Interface].
type dearestFirst []Priced

func (h dearestFirst) Len() int           { return len(h) }
func (h dearestFirst) Less(i, j int) bool { return comparePriced(h[i], h[j]) > 0 }
func (h dearestFirst) Swap(i, j int)      { h[i], h[j] = h[j], h[i] }
func (h *dearestFirst) Push(p any)        { *h = append(*h, p.(Priced)) }

func (h *dearestFirst) Pop() any {
	last := (*h)[len(*h)-1]
	*h = (*h)[:len(*h)-1]
	return last
}
