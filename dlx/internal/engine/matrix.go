package engine

import (
	"slices"

	"example.com/exactcover/cover"
)

// A Matrix is a problem in plain arrays. It is immutable and shared by all the
// engines of a solver. Options keep their ids; items are renumbered, in order,
// so that the primary ones come first. Every option holds a primary item, but
// an item may be in no option, and there may be no items at all.
type Matrix struct {
	NumItems   int
	NumPrimary int
	// Starts has one element more than there are options: the entries of option
	// o are those from Starts[o] up to Starts[o+1].
	Starts []int32
	// Items has the item of each entry.
	Items []int32
	// Colors has the colour of each entry. It is nil if the problem has none. No two
	// items share a colour: they are numbered afresh, and c is one of ColorItems[c-1].
	Colors     []cover.Color
	ColorItems []int32
	// Sizes has the number of options that hold each item.
	Sizes []int32
	// Min and Max have the bounds of each primary item, cut down to at most one
	// more than its size. They are nil if every one is wanted exactly once.
	Min, Max []int32
	// Origins has the problem's id for each item.
	Origins []cover.Item
}

// NewMatrix lays out p.
func NewMatrix(p *cover.Problem) *Matrix {
	m := &Matrix{
		NumItems: p.NumItems(),
		Starts:   make([]int32, p.NumOptions()+1),
		Items:    make([]int32, p.NumEntries()),
		Sizes:    make([]int32, p.NumItems()),
	}
	if p.HasColors() {
		m.Colors = make([]cover.Color, p.NumEntries())
	}
	numbers, items, sizes, colors := m.numberItems(p), m.Items, m.Sizes, m.Colors
	var entries []cover.Entry
	for option := range cover.Option(p.NumOptions()) {
		entries = p.AppendEntries(entries[:0], option)
		start := int(m.Starts[option])
		for k, entry := range entries {
			item := numbers[entry.Item]
			items[start+k] = item
			if sizes[item]++; colors != nil {
				colors[start+k] = entry.Color
			}
		}
		m.Starts[option+1] = int32(start + len(entries))
	}
	if len(colors) > 0 {
		m.numberColors()
	}
	if p.HasMultiplicities() {
		m.setBounds(func(item int) cover.Bounds { return p.Bounds(m.Origins[item]) })
	}
	return m
}

// Select returns the matrix that has only some options of m, numbered in the order given.
func (m *Matrix) Select(options []cover.Option) *Matrix {
	part := m.entriesOf(options)
	part.NumItems, part.NumPrimary, part.Origins, part.ColorItems = m.NumItems, m.NumPrimary, m.Origins, m.ColorItems
	part.Sizes = make([]int32, m.NumItems)
	for _, item := range part.Items {
		part.Sizes[item]++
	}
	if m.Min != nil {
		part.setBounds(func(item int) cover.Bounds { return m.boundsOf(int32(item)) })
	}
	return part
}

// entriesOf returns a matrix with just the Starts, Items and Colors of some options.
func (m *Matrix) entriesOf(options []cover.Option) *Matrix {
	part := &Matrix{Starts: make([]int32, len(options)+1)}
	for k, option := range options {
		part.Starts[k+1] = part.Starts[k] + m.Starts[option+1] - m.Starts[option]
	}
	if part.Items = make([]int32, part.Starts[len(options)]); m.Colors != nil && len(options) > 0 {
		part.Colors = make([]cover.Color, len(part.Items))
	}
	for k, option := range options {
		if copy(part.Items[part.Starts[k]:], m.ItemsOf(option)); m.Colors != nil {
			copy(part.Colors[part.Starts[k]:], m.Colors[m.Starts[option]:m.Starts[option+1]])
		}
	}
	return part
}

// numberItems returns the matrix's number for each item of p.
func (m *Matrix) numberItems(p *cover.Problem) []int32 {
	numbers := make([]int32, p.NumItems())
	m.Origins = make([]cover.Item, 0, p.NumItems())
	for _, wanted := range []bool{true, false} {
		for item := range cover.Item(p.NumItems()) {
			if p.IsPrimary(item) == wanted {
				numbers[item] = int32(len(m.Origins))
				m.Origins = append(m.Origins, item)
			}
		}
		if wanted {
			m.NumPrimary = len(m.Origins)
		}
	}
	return numbers
}

// numberColors sorts the entries by colour, which needs no map of the pairs of an item and a colour.
func (m *Matrix) numberColors() {
	ends := make([]int32, slices.Max(m.Colors)+2)
	for _, color := range m.Colors {
		ends[color+1]++
	}
	ends[cover.NoColor+1] = 0
	for color := range ends[1:] {
		ends[color+1] += ends[color]
	}
	sorted := make([]int32, ends[len(ends)-1])
	for entry, color := range m.Colors {
		if color != cover.NoColor {
			sorted[ends[color]] = int32(entry)
			ends[color]++
		}
	}
	numbers := make([]cover.Color, m.NumItems)
	for color, end := range ends[1:] {
		before := cover.Color(len(m.ColorItems))
		for _, entry := range sorted[ends[color]:end] {
			item := m.Items[entry]
			if numbers[item] <= before {
				m.ColorItems = append(m.ColorItems, item)
				numbers[item] = cover.Color(len(m.ColorItems))
			}
			m.Colors[entry] = numbers[item]
		}
	}
}

func (m *Matrix) setBounds(boundsOf func(item int) cover.Bounds) {
	m.Min, m.Max = make([]int32, m.NumPrimary), make([]int32, m.NumPrimary)
	allOnce := true
	for item := range m.NumPrimary {
		bounds, unreachable := boundsOf(item), int(m.Sizes[item])+1
		m.Min[item], m.Max[item] = int32(min(bounds.Min, unreachable)), int32(min(bounds.Max, unreachable))
		allOnce = allOnce && bounds == cover.Bounds{Min: 1, Max: 1}
	}
	if allOnce {
		m.Min, m.Max = nil, nil
	}
}

// NumOptions returns the number of options.
func (m *Matrix) NumOptions() int { return len(m.Starts) - 1 }

// TypicalDepth estimates the options in a solution: the uses that the primary
// items need, over the uses that an average option gives.
func (m *Matrix) TypicalDepth() float64 {
	var needed, given float64
	for item := range int32(m.NumPrimary) {
		if least, _ := m.Bounds(item); least > 0 {
			needed += float64(least)
			given += float64(m.Sizes[item])
		}
	}
	return needed * float64(m.NumOptions()) / max(given, 1)
}

// ItemsOf returns the items of an option, which the caller must not change.
func (m *Matrix) ItemsOf(o cover.Option) []int32 { return m.Items[m.Starts[o]:m.Starts[o+1]] }

// OptionsByItem returns the options that hold each item, in ascending order.
func (m *Matrix) OptionsByItem() [][]cover.Option {
	lists, space := make([][]cover.Option, m.NumItems), make([]cover.Option, len(m.Items))
	for item, size := range m.Sizes {
		lists[item], space = space[:0:size], space[size:]
	}
	for option := range cover.Option(m.NumOptions()) {
		for _, item := range m.ItemsOf(option) {
			lists[item] = append(lists[item], option)
		}
	}
	return lists
}

// Color returns the colour of an entry.
func (m *Matrix) Color(entry int32) cover.Color {
	if m.Colors == nil {
		return cover.NoColor
	}
	return m.Colors[entry]
}

// Bounds returns the least and the greatest number of uses of a primary item.
func (m *Matrix) Bounds(item int32) (least, most int32) {
	if m.Min == nil {
		return 1, 1
	}
	return m.Min[item], m.Max[item]
}

// boundsOf also takes a secondary item, whose colours it leaves aside.
func (m *Matrix) boundsOf(item int32) cover.Bounds {
	if int(item) >= m.NumPrimary {
		return cover.Bounds{Max: 1}
	}
	least, most := m.Bounds(item)
	return cover.Bounds{Min: int(least), Max: int(most)}
}
