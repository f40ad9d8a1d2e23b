package components

import (
	"math"

	"example.com/exactcover/cover"
	"example.com/exactcover/dlx/internal/sets"
)

// choose returns the primary item to branch on, for the part that has been entered. It is None
// if none of those at the highest cut joins, and then any option may be taken or left.
//
// An item that has ceased to join never does so again, so it drops those that it meets from the part's list.
func (e *Engine) choose(p *part) int32 {
	if p.items == nil {
		p.items = e.listItems(p)
	}
	for len(p.items) > 0 && !e.joins(p.items[0]) {
		p.items = p.items[1:]
	}
	if len(p.items) == 0 {
		return sets.None
	}
	best := p.items[0]
	if !e.isPrimary(best) {
		return e.smallestNeighbor(best)
	}
	items, level, least, gone := p.items, e.levels[best], e.cost(best), 0
	for k := 1; k < len(items) && e.levels[items[k]] == level; k++ {
		i := items[k]
		if e.owed += 2; !e.items[i].Binds() {
			items[k], items[gone], gone = items[gone], i, gone+1
		} else if cost := e.cost(i); cost < least && e.joins(i) {
			best, least = i, cost
		}
	}
	p.items = items[gone:]
	return best
}

// cost orders primary items by the fewest branches, and then by place.
func (e *Engine) cost(i int32) int64 { return int64(e.items[i].Branches())<<32 | int64(e.places[i]) }

// listItems stacks the items of a part's options.
func (e *Engine) listItems(p *part) []int32 {
	for o := range members[option](p.options()) {
		entries := e.sets.EntriesOf(e.origins[o])
		for _, entry := range entries {
			e.scratch.add(wordOf(e.places[entry.Item]))
		}
		e.owed += workPerKeyed * len(entries)
	}
	first := len(e.lists)
	for place := range members[int32](e.scratch.drain(e.group[:0])) {
		e.lists = append(e.lists, e.order[place])
	}
	return e.lists[first:]
}

// joins reports whether an item has live options, and taking one bears on the others.
func (e *Engine) joins(i int32) bool {
	if e.isPrimary(i) {
		e.owed += 2
		return e.items[i].Binds() && e.firstLive(e.holders[i]) != sets.None
	}
	n := e.countLive(e.holders[i])
	if n < 2 || len(e.sets.Colors) == 0 {
		return n >= 2
	}
	entry := e.sets.Starts[e.origins[e.firstLive(e.holders[i])]]
	for e.sets.Entries[entry].Item != i {
		entry++
	}
	color := e.sets.Colors[entry]
	return color == cover.NoColor || e.countLive(e.holders[e.listOf(color)]) < n
}

// smallestNeighbor returns the cheapest joining primary item that shares a live option with a secondary item, or None.
func (e *Engine) smallestNeighbor(secondary int32) int32 {
	best, least := int32(sets.None), int64(math.MaxInt64)
	for _, w := range e.holders[secondary] {
		for w.bits &= e.live[w.at]; w.bits != 0; w.bits &= w.bits - 1 {
			for _, i := range e.primariesOf(option(w.lowest())) {
				if e.owed += 3; e.cost(i) < least && e.items[i].Binds() {
					best, least = i, e.cost(i)
				}
			}
		}
	}
	return best
}
