package symmetry

import (
	"fmt"
	"maps"
	"slices"
	"strconv"

	"example.com/exactcover/cover"
)

// A use is what the options of one cycle do to an item.
type use struct {
	cover.Entry
	times int
}

// A quotient builds the problem whose solutions are those that a symmetry leaves
// unchanged. Such a solution holds whole cycles of options, so each cycle becomes
// one option. It treats the items of a cycle alike, so the first stands for all.
type quotient struct {
	problem *cover.Problem
	builder cover.Builder
	items   map[use]cover.Item // by item and times, without colour
	entries int
}

// fixedBy returns nil if it is plain that s changes every solution.
func (g *group) fixedBy(s cover.Symmetry) (*cover.Problem, error) {
	q := &quotient{problem: g.problem, items: map[use]cover.Item{}}
	isFirst := firstOfCycles(s)
	cycles := g.cyclesOf(s, isFirst)
	supply := make([]map[int]int, len(s)) // per item: how many cycles use it so many times
	for _, uses := range cycles {
		for _, u := range uses {
			if supply[u.Item] == nil {
				supply[u.Item] = map[int]int{}
			}
			supply[u.Item][u.times]++
		}
	}
	for item := range cover.Item(len(s)) {
		if isFirst[item] && !q.declare(item, supply[item]) {
			return nil, nil
		}
		if q.entries > cover.MaxEntries {
			return nil, fmt.Errorf("%w: the bounds of item %q take more than %d entries to state, which is the limit", ErrInvalid, g.problem.ItemName(item), cover.MaxEntries)
		}
	}
	for _, uses := range cycles {
		entries := make([]cover.Entry, len(uses))
		for i, u := range uses {
			entries[i].Item = q.items[use{u.Item.Plain(), u.times}]
			if u.Color != cover.NoColor {
				entries[i].Color = q.builder.Color(g.problem.ColorName(u.Color))
			}
		}
		q.builder.ColoredOption(entries...)
	}
	return q.builder.Build()
}

func firstOfCycles(s cover.Symmetry) []bool {
	isFirst, seen := make([]bool, len(s)), make([]bool, len(s))
	for first := range s {
		isFirst[first] = !seen[first]
		for item := cover.Item(first); !seen[item]; item = s[item] {
			seen[item] = true
		}
	}
	return isFirst
}

// cyclesOf returns the uses of each cycle of options that do not clash with one another.
func (g *group) cyclesOf(s cover.Symmetry, isFirst []bool) (cycles [][]use) {
	p := g.problem
	seen := make([]bool, p.NumOptions())
	at := make([]int, len(s)) // where an item is in uses, if it is there
	for first := range cover.Option(p.NumOptions()) {
		var uses []use
		clash := false
		for o := first; !seen[o]; o = g.image(s, o) {
			seen[o] = true
			for _, entry := range p.Entries(o) {
				switch i := at[entry.Item]; {
				case !isFirst[entry.Item]:
				case i >= len(uses) || uses[i].Item != entry.Item:
					at[entry.Item], uses = len(uses), append(uses, use{entry, 1})
				case p.IsPrimary(entry.Item):
					uses[i].times++
					clash = clash || uses[i].times > p.Bounds(entry.Item).Max
				default:
					clash = clash || entry.Color == cover.NoColor || entry.Color != uses[i].Color
				}
			}
		}
		if len(uses) > 0 && !clash {
			cycles = append(cycles, uses)
		}
	}
	return cycles
}

// declare states the bounds of an item, and reports whether they can be met.
func (q *quotient) declare(item cover.Item, supply map[int]int) bool {
	if !q.problem.IsPrimary(item) {
		q.items[use{item.Plain(), 1}] = q.builder.Secondary(q.name())
		return true
	}
	bounds, total := q.problem.Bounds(item), 0
	for times, cycles := range supply {
		total += times * cycles
	}
	switch weights := slices.Sorted(maps.Keys(supply)); {
	case total < bounds.Min:
		return false
	case bounds.Min == 0 && total <= bounds.Max:
		free := q.primary(cover.AtLeast(0))
		for _, times := range weights {
			q.items[use{item.Plain(), times}] = free
		}
	case len(weights) == 1:
		times := weights[0]
		if bounds = (cover.Bounds{Min: (bounds.Min + times - 1) / times, Max: bounds.Max / times}); bounds.Min > bounds.Max {
			return false
		}
		q.items[use{item.Plain(), times}] = q.primary(bounds)
	default:
		q.declareWeighted(item, weights, supply)
	}
	return true
}

func (q *quotient) name() string { q.entries++; return strconv.Itoa(q.entries) }

func (q *quotient) primary(bounds cover.Bounds) cover.Item {
	return q.builder.PrimaryWithin(q.name(), bounds)
}

// declareWeighted states bounds on a weighted sum, as for dominoes of which some
// lie across a mirror and count once, and the others come in pairs.
//
// Each weight gets an item with a number of slots, and must occur that often. One
// option of a further item chooses how many cycles of each weight there are, and
// takes as many slots. Every slot that is left has only a filler that uses the item.
func (q *quotient) declareWeighted(item cover.Item, weights []int, supply map[int]int) {
	bounds, choice := q.problem.Bounds(item), q.primary(cover.Bounds{Min: 1, Max: 1})
	slots := make([][]cover.Item, len(weights))
	for i, times := range weights {
		most := min(supply[times], bounds.Max/times)
		counter := q.primary(cover.Bounds{Min: most, Max: most})
		q.items[use{item.Plain(), times}] = counter
		for range most {
			slots[i] = append(slots[i], q.primary(cover.Bounds{Min: 1, Max: 1}))
			q.builder.Option(slots[i][len(slots[i])-1], counter)
		}
	}
	var choose func(i, total int, taken []cover.Item)
	choose = func(i, total int, taken []cover.Item) {
		if q.entries++; i == len(weights) {
			if total >= bounds.Min {
				q.builder.Option(taken...)
				q.entries += len(taken)
			}
			return
		}
		for n := 0; n <= len(slots[i]) && total+n*weights[i] <= bounds.Max && q.entries <= cover.MaxEntries; n++ {
			choose(i+1, total+n*weights[i], append(taken, slots[i][:n]...))
		}
	}
	choose(0, 0, []cover.Item{choice})
}
