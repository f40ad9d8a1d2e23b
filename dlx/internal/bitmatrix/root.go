package bitmatrix

import (
	"example.com/exactcover/cover"
	"example.com/exactcover/dlx/internal/engine"
)

// newRoot returns the matrix of a whole problem.
func newRoot(p *engine.Matrix, tier tier) *matrix {
	m := &matrix{
		tier:    tier,
		options: make([]cover.Option, p.NumOptions()),
		starts:  p.Starts,
		entries: p.Items,
		items:   make([]int32, p.NumPrimary),
		colored: p.Colors != nil,
		bounded: p.Min != nil,
	}
	for option := range m.options {
		m.options[option] = cover.Option(option)
	}
	for item := range m.items {
		m.items[item] = int32(item)
	}
	m.numberRows(p)
	m.fill()
	m.setQuota(p)
	return m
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
	m.owners = make([]int32, p.NumItems+len(colored))
	for item := range p.NumItems {
		m.owners[item] = noRow
	}
	for pair, r := range colored {
		m.owners[r] = pair.item
	}
	if m.colored {
		m.entries = make([]int32, len(p.Items))
	}
	for entry, color := range p.Colors {
		if m.entries[entry] = p.Items[entry]; color != cover.NoColor {
			m.entries[entry] = colored[coloredItem{p.Items[entry], color}]
		}
	}
}

func (m *matrix) setQuota(p *engine.Matrix) {
	m.shift = itemBits(len(m.items))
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
