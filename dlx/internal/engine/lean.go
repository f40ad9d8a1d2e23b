package engine

import (
	"slices"

	"example.com/exactcover/cover"
)

// A role is what becomes of an item in a leaner matrix.
type role uint8

const (
	leftOut role = iota
	secondary
	primary
)

// Lean returns a matrix with the same options and solutions as m, which is quicker to search. It may be m.
//
// A primary item that need not be used, and at most once, becomes secondary. A secondary item loses its colours if no
// two options agree on one. An item is left out if it has room for all its options together, or another implies it.
func (m *Matrix) Lean() *Matrix {
	agreeing := m.mostAgreeing()
	roomy := func(item int32) bool { return int(m.Sizes[item]) <= max(int(agreeing[item]), m.boundsOf(item).Max) }
	spare := m.spareItems(func(item int32) bool {
		least, most := m.Bounds(item)
		return least == 0 && (most == 1 || roomy(item))
	}, 1)
	roles := make([]role, m.NumItems)
	for item := range int32(m.NumItems) {
		if int(item) < m.NumPrimary && (spare == nil || !spare[item]) {
			roles[item] = primary
		} else if !roomy(item) {
			roles[item] = secondary
		}
	}
	m.dropImplied(roles, agreeing)
	if spare == nil && !slices.Contains(roles, leftOut) && !slices.Contains(agreeing, 1) {
		return m
	}
	return m.withRoles(roles, agreeing)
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

// withRoles returns the matrix in which the items have those roles. Only those on which several options agree keep their colours.
func (m *Matrix) withRoles(roles []role, agreeing []int32) *Matrix {
	part := &Matrix{Starts: make([]int32, len(m.Starts))}
	items, numbers, entries := make([]int32, 0, m.NumItems), make([]int32, m.NumItems), 0
	for _, wanted := range []role{primary, secondary} {
		part.NumPrimary = len(items)
		for item, role := range roles {
			if role == wanted {
				items, numbers[item], entries = append(items, int32(item)), int32(len(items)), entries+int(m.Sizes[item])
			}
		}
	}
	part.NumItems, part.Sizes, part.Origins = len(items), make([]int32, len(items)), make([]cover.Item, len(items))
	for number, item := range items {
		part.Sizes[number], part.Origins[number] = m.Sizes[item], m.Origins[item]
	}
	part.Items = make([]int32, 0, entries)
	if slices.ContainsFunc(items, func(item int32) bool { return agreeing[item] > 1 }) {
		part.Colors = make([]cover.Color, entries)
	}
	for option := range m.NumOptions() {
		for entry := m.Starts[option]; entry < m.Starts[option+1]; entry++ {
			if item := m.Items[entry]; roles[item] != leftOut {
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
	if m.Min != nil {
		part.setBounds(func(number int) cover.Bounds { return m.boundsOf(items[number]) })
	}
	return part
}
