package engine

import (
	"slices"

	"example.com/exactcover/cover"
)

// Lean returns a matrix with the same options and solutions as m, which is quicker to search. It may be m.
//
// A primary item that need not be used, and at most once, becomes secondary. A secondary item loses its
// colours if no two options agree on one. An item that has room for all its options together is left out.
func (m *Matrix) Lean() *Matrix {
	agreeing := m.mostAgreeing()
	roomy := func(item int32) bool {
		if int(item) >= m.NumPrimary {
			return m.Sizes[item] <= max(agreeing[item], 1)
		}
		_, most := m.Bounds(item)
		return m.Sizes[item] <= most
	}
	spare := m.spareItems(func(item int32) bool {
		least, most := m.Bounds(item)
		return least == 0 && (most == 1 || roomy(item))
	}, 1)
	primary, secondary := make([]int32, 0, m.NumItems), make([]int32, 0, m.NumItems-m.NumPrimary)
	for item := range int32(m.NumItems) {
		if int(item) < m.NumPrimary && (spare == nil || !spare[item]) {
			primary = append(primary, item)
		} else if !roomy(item) {
			secondary = append(secondary, item)
		}
	}
	if spare == nil && len(primary)+len(secondary) == m.NumItems && !slices.Contains(agreeing, 1) {
		return m
	}
	return m.withItems(append(primary, secondary...), len(primary), agreeing)
}

// mostAgreeing returns, per item, the most options that give it one colour.
func (m *Matrix) mostAgreeing() []int32 {
	most, sizes := make([]int32, m.NumItems), make([]int32, len(m.ColorItems)+1)
	for _, color := range m.Colors {
		sizes[color]++
	}
	for k, item := range m.ColorItems {
		most[item] = max(most[item], sizes[k+1])
	}
	return most
}

// spareItems marks the primary items that are candidates, except those of an option that would be left
// without a primary item. Options with fewer than shortest items do not count. It returns nil if there are none.
func (m *Matrix) spareItems(candidate func(item int32) bool, shortest int) []bool {
	var spare []bool
	for item := range int32(m.NumPrimary) {
		if candidate(item) {
			if spare == nil {
				spare = make([]bool, m.NumPrimary)
			}
			spare[item] = true
		}
	}
	if spare == nil {
		return nil
	}
	stays := func(item int32) bool { return int(item) < m.NumPrimary && !candidate(item) }
	for option := range cover.Option(m.NumOptions()) {
		if items := m.ItemsOf(option); len(items) >= shortest && !slices.ContainsFunc(items, stays) {
			for _, item := range items {
				if int(item) < m.NumPrimary {
					spare[item] = false
				}
			}
		}
	}
	if !slices.Contains(spare, true) {
		return nil
	}
	return spare
}

// withItems returns the matrix that has only some items of m, of which the first so many are primary.
// Only those on which several options agree keep their colours.
func (m *Matrix) withItems(items []int32, primary int, agreeing []int32) *Matrix {
	const leftOut = -1
	part := &Matrix{NumItems: len(items), NumPrimary: primary, Starts: make([]int32, len(m.Starts))}
	numbers, entries := slices.Repeat([]int32{leftOut}, m.NumItems), 0
	for number, item := range items {
		numbers[item], entries = int32(number), entries+int(m.Sizes[item])
		part.Sizes, part.Origins = append(part.Sizes, m.Sizes[item]), append(part.Origins, m.Origins[item])
	}
	part.Items = make([]int32, 0, entries)
	if slices.ContainsFunc(items, func(item int32) bool { return agreeing[item] > 1 }) {
		part.Colors = make([]cover.Color, entries)
	}
	for option := range m.NumOptions() {
		for entry := m.Starts[option]; entry < m.Starts[option+1]; entry++ {
			if item := m.Items[entry]; numbers[item] != leftOut {
				if agreeing[item] > 1 {
					part.Colors[len(part.Items)] = m.Colors[entry]
				}
				part.Items = append(part.Items, numbers[item])
			}
		}
		part.Starts[option+1] = int32(len(part.Items))
	}
	if part.Colors != nil {
		part.numberColors()
	}
	for _, item := range items[:primary] {
		if least, most := m.Bounds(item); least != 1 || most != 1 {
			part.setBounds(func(number int) cover.Bounds { return m.boundsOf(items[number]) })
			break
		}
	}
	return part
}
