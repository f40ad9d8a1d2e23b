package bitmatrix

import (
	"slices"

	"example.com/exactcover/cover"
	"example.com/exactcover/dlx/internal/engine"
)

// newRoot returns the matrix of a whole problem.
func newRoot(p *engine.Matrix, tier *tier) *matrix {
	m := &matrix{
		tier:    tier,
		stride:  strideFor(p.NumOptions(), p.NumPrimary),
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

// numberRows puts the rows of the colours after those of the items.
func (m *matrix) numberRows(p *engine.Matrix) {
	m.owners, m.colorRows = append(slices.Repeat([]int32{noRow}, p.NumItems), p.ColorItems...), len(p.ColorItems)
	for entry, color := range p.Colors {
		if color != cover.NoColor {
			m.entries[entry] = int32(p.NumItems) + int32(color) - 1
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
