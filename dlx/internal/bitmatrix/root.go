package bitmatrix

import (
	"iter"
	"slices"

	"example.com/exactcover/cover"
	"example.com/exactcover/dlx/internal/engine"
)

// newRoot returns the matrix of a whole problem.
func newRoot(p *engine.Matrix, tier *tier) *matrix {
	m := &matrix{
		tier:    tier,
		options: make([]cover.Option, p.NumOptions()),
		starts:  p.Starts,
		entries: slices.Clone(p.Items),
		items:   make([]int32, p.NumPrimary),
		bounded: p.Min != nil,
	}
	for option := range m.options {
		m.options[option] = cover.Option(option)
	}
	for item := range m.items {
		m.items[item] = int32(item)
	}
	m.shift = itemBits(len(m.items))
	m.numberRows(p)
	if !m.bounded {
		order, _ := narrowOrder(p)
		m.reorderItems(order)
	}
	m.fill()
	m.setQuota(p)
	return m
}

// colorRows yields each coloured entry with its row. Those come after the items' rows,
// one for each pair of an item and a colour, and each is first yielded after the one before.
func colorRows(p *engine.Matrix) iter.Seq2[int32, int32] {
	return func(yield func(entry, row int32) bool) {
		if len(p.Colors) == 0 {
			return
		}
		// Going colour by colour needs no map of the pairs. Links are entries plus 1.
		latest, earlier := make([]int32, slices.Max(p.Colors)+1), make([]int32, len(p.Colors))
		for entry, color := range p.Colors {
			earlier[entry], latest[color] = latest[color], int32(entry+1)
		}
		rows, next := make([]int32, p.NumItems), int32(p.NumItems)
		for _, link := range latest[cover.NoColor+1:] {
			for first := next; link > 0; link = earlier[link-1] {
				if item := p.Items[link-1]; rows[item] < first {
					rows[item], next = next, next+1
				}
				if !yield(link-1, rows[p.Items[link-1]]) {
					return
				}
			}
		}
	}
}

func (m *matrix) numberRows(p *engine.Matrix) {
	m.owners = slices.Repeat([]int32{noRow}, p.NumItems)
	for entry, row := range colorRows(p) {
		if m.entries[entry] = row; int(row) == len(m.owners) {
			m.owners = append(m.owners, p.Items[entry])
		}
	}
	m.colorRows = len(m.owners) - p.NumItems
}

// reorderItems renumbers the primary items in the given order.
func (m *matrix) reorderItems(order []int32) {
	places := make([]int32, len(order))
	for place, item := range order {
		places[item] = int32(place)
	}
	for entry, r := range m.entries {
		if int(r) < len(places) {
			m.entries[entry] = places[r]
		}
	}
}

func (m *matrix) setQuota(p *engine.Matrix) {
	m.seeds = zeroed(m.seeds, lanesFor(len(m.items)))
	for item := range int32(len(m.items)) {
		need, _ := p.Bounds(item)
		m.seeds[item] = (1-need)<<m.shift | item
		if need == 0 {
			m.start.remove(m.openBit(item))
		}
	}
	if m.bounded {
		m.room = make([]int32, len(m.owners))
		for r := copy(m.room, p.Max); r < len(m.room); r++ {
			m.room[r] = 1
		}
	}
}
