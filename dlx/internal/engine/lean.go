package engine

import (
	"slices"

	"example.com/exactcover/cover"
)

// Lean returns a matrix with the same options and solutions as m, which is quicker to search. It may be m.
//
// A primary item that need not be used, and at most once, becomes secondary. One that has
// room for all its options is left out, as is a secondary item that is in only one.
func (m *Matrix) Lean() *Matrix {
	roomy := func(item int32) bool {
		if int(item) >= m.NumPrimary {
			return m.Sizes[item] <= 1
		}
		_, most := m.Bounds(item)
		return m.Sizes[item] <= most
	}
	spare := m.spareItems(func(item int32) bool {
		least, most := m.Bounds(item)
		return least == 0 && (most == 1 || roomy(item))
	}, 1)
	if spare == nil && !slices.ContainsFunc(m.Sizes[m.NumPrimary:], func(size int32) bool { return size <= 1 }) {
		return m
	}
	var primary, secondary []int32
	for item := range int32(m.NumItems) {
		if int(item) < m.NumPrimary && (spare == nil || !spare[item]) {
			primary = append(primary, item)
		} else if !roomy(item) {
			secondary = append(secondary, item)
		}
	}
	return m.withItems(append(primary, secondary...), len(primary))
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
func (m *Matrix) withItems(items []int32, primary int) *Matrix {
	const leftOut = -1
	part := &Matrix{NumItems: len(items), NumPrimary: primary, Starts: make([]int32, len(m.Starts))}
	numbers, entries := slices.Repeat([]int32{leftOut}, m.NumItems), 0
	for number, item := range items {
		numbers[item], entries = int32(number), entries+int(m.Sizes[item])
		part.Sizes, part.Origins = append(part.Sizes, m.Sizes[item]), append(part.Origins, m.Origins[item])
	}
	part.Items = make([]int32, 0, entries)
	for option := range m.NumOptions() {
		for entry := m.Starts[option]; entry < m.Starts[option+1]; entry++ {
			if number := numbers[m.Items[entry]]; number != leftOut {
				if part.Items = append(part.Items, number); m.Colors != nil {
					part.Colors = append(part.Colors, m.Colors[entry])
				}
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
