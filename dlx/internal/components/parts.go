package components

import (
	"math"
	"slices"

	"example.com/exactcover/dlx/internal/sets"
	"example.com/exactcover/dlx/internal/unchecked"
)

// A part is live options that are joined to each other, and to no others.
type part struct {
	options []sets.Option
	// item is the primary item to branch on. It is None if none of them joins, and
	// then any option may be taken or left.
	item int32
}

// Parts returns the independent parts of sets in which nothing is forced, from the smallest up.
func Parts(s *sets.Sets) (parts [][]sets.Option) {
	e := &Engine{Sets: s, ranks: make([]rank, len(s.Items))}
	e.split(e.allOptions())
	for _, p := range e.parts {
		parts = append(parts, p.options)
	}
	slices.SortStableFunc(parts, func(a, b []sets.Option) int { return len(a) - len(b) })
	return parts
}

// allOptions returns them, and readies the finder for them.
func (e *Engine) allOptions() []sets.Option {
	f := &e.finder
	f.itemMet, f.optionMet = sets.Resize(f.itemMet, len(e.Items)), sets.Resize(f.optionMet, e.NumOptions())
	e.options = sets.Resize(e.options, e.NumOptions())
	for o := range e.options {
		e.options[o] = sets.Option(o)
	}
	return e.options
}

// A finder is the scratch space for finding parts.
type finder struct {
	// itemMet and optionMet have the latest split that met each.
	itemMet, optionMet []uint64
	splits             uint64
	found              []sets.Option
}

// Roughly the nanoseconds that a split takes for each option, and for each entry of a live one.
const (
	workPerSorted  = 4
	workPerReached = 5
)

// split stacks the parts that the live ones among some options fall into, and
// shuffles the options so that each part is a stretch of them.
func (e *Engine) split(options []sets.Option) {
	f := &e.finder
	f.splits++
	f.found = f.found[:0]
	dead := 0
	for _, o := range options {
		if f.optionMet[o] == f.splits {
			continue
		}
		if !e.IsLive(o) {
			options[dead] = o
			dead++
			continue
		}
		// The parts go at the end, the first last.
		first := len(f.found)
		item := e.reach(o)
		e.parts = append(e.parts, part{options[len(options)-len(f.found) : len(options)-first], item})
	}
	for k, o := range f.found {
		options[len(options)-1-k] = o
	}
	e.owed += len(options) * workPerSorted
}

// reach finds the options that are joined to one, and returns the item for them to branch on.
func (e *Engine) reach(from sets.Option) (item int32) {
	f, entries := &e.finder, unchecked.View(e.Entries)
	itemMet, optionMet, now := unchecked.View(f.itemMet), unchecked.View(f.optionMet), f.splits
	found, next, reached := append(f.found, from), len(f.found), 0
	f.optionMet[from] = now
	top, highest := int32(sets.None), int64(math.MinInt64)
	for ; next < len(found); next++ {
		o := found[next]
		for entry := e.Starts[o]; entries.At(entry).Option == o; entry++ {
			i := entries.At(entry).Item
			if reached++; *itemMet.At(i) == now {
				continue
			}
			if *itemMet.At(i) = now; !e.Joins(i) {
				continue
			}
			if priority := e.priority(i); priority > highest {
				top, highest = i, priority
			}
			for _, member := range e.Live(i) {
				if other := entries.At(member).Option; *optionMet.At(int32(other)) != now {
					*optionMet.At(int32(other)) = now
					found = append(found, other)
				}
			}
		}
	}
	f.found, e.owed = found, e.owed+reached*workPerReached
	if int(top) < e.Matrix.NumPrimary {
		return top
	}
	return e.smallestNeighbor(top)
}

// priority orders items by level, then by the fewest branches, and then by place.
func (e *Engine) priority(i int32) int64 {
	const mostBranches = 1<<8 - 1
	branches := int32(mostBranches)
	if int(i) < e.Matrix.NumPrimary {
		branches = min(e.Items[i].Branches(), mostBranches-1)
	}
	return int64(e.ranks[i].level)<<36 - int64(branches)<<28 - int64(e.ranks[i].place)
}

// smallestNeighbor returns the joining primary item with the fewest branches among those
// that share a live option with a secondary item, or None.
func (e *Engine) smallestNeighbor(secondary int32) int32 {
	best, fewest := int32(sets.None), int32(math.MaxInt32)
	for _, member := range e.Live(secondary) {
		for _, entry := range e.EntriesOf(e.Entries[member].Option) {
			i, branches := entry.Item, e.Items[entry.Item].Branches()
			if int(i) < e.Matrix.NumPrimary && (branches < fewest || branches == fewest && i < best) && e.Joins(i) {
				best, fewest = i, branches
			}
			e.owed += 2
		}
	}
	return best
}
