package bitmatrix

import (
	"slices"

	"example.com/exactcover/cover"
	"example.com/exactcover/dlx/internal/engine"
)

// newRoot returns the matrix of a whole problem.
func newRoot(p *engine.Matrix, tier tier) *matrix {
	m := &matrix{
		tier:     tier,
		options:  make([]cover.Option, p.NumOptions()),
		starts:   p.Starts,
		entries:  slices.Clone(p.Items),
		items:    make([]int32, p.NumPrimary),
		bounded:  p.Min != nil,
		shortest: shortestOption(p),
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

func shortestOption(p *engine.Matrix) uint32 {
	shortest := p.NumPrimary
	for option := range cover.Option(p.NumOptions()) {
		primary := 0
		for _, item := range p.ItemsOf(option) {
			if int(item) < p.NumPrimary {
				primary++
			}
		}
		shortest = min(shortest, primary)
	}
	return uint32(shortest)
}

type coloredItem struct {
	item  int32
	color cover.Color
}

// coloredRows numbers the pairs of an item and a colour, after the items.
func coloredRows(p *engine.Matrix) map[coloredItem]int32 {
	rows := map[coloredItem]int32{}
	for entry, color := range p.Colors {
		pair := coloredItem{p.Items[entry], color}
		if color != cover.NoColor && rows[pair] == 0 {
			rows[pair] = int32(p.NumItems + len(rows))
		}
	}
	return rows
}

func (m *matrix) numberRows(p *engine.Matrix) {
	colored := coloredRows(p)
	m.colorRows = len(colored)
	m.owners = make([]int32, p.NumItems+len(colored))
	for item := range p.NumItems {
		m.owners[item] = noRow
	}
	for pair, r := range colored {
		m.owners[r] = pair.item
	}
	for entry, color := range p.Colors {
		if color != cover.NoColor {
			m.entries[entry] = colored[coloredItem{p.Items[entry], color}]
		}
	}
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
