package engine

import (
	"math/bits"

	"example.com/exactcover/cover"
)

// A company is the items that are in every option of some item. Only 64 from its first option are looked at.
type company struct {
	first   int32  // an entry
	members uint64 // by their distance from that
}

// companies returns that of each item, with only the items that have no use for colours.
func (m *Matrix) companies(agreeing []int32) []company {
	companies, latest := make([]company, m.NumItems), make([]cover.Option, m.NumItems)
	const never = -1
	for item := range latest {
		latest[item] = never
	}
	for option := range cover.Option(m.NumOptions()) {
		end := m.Starts[option+1]
		for first := m.Starts[option]; first < end; first += 64 {
			var plain uint64
			items := m.Items[first:min(first+64, end)]
			for k, item := range items {
				if agreeing[item] <= 1 && m.Sizes[item] > 1 {
					plain |= 1 << k
				}
			}
			for k, item := range items {
				if latest[item] == never {
					companies[item] = company{first, plain &^ (1 << k)}
				}
				latest[item] = option
			}
		}
		for _, item := range m.ItemsOf(option) {
			c := &companies[item]
			if c.first >= m.Starts[option] {
				continue
			}
			for left := c.members; left != 0; left &= left - 1 {
				if latest[m.Items[int(c.first)+bits.TrailingZeros64(left)]] != option {
					c.members &^= left & -left
				}
			}
		}
	}
	return companies
}

// dropImplied leaves out each item whose bounds follow from those of one that stays. Generators often write such
// items: that two cells of a row differ, say, beside that all of them do. They cost time, and mislead the heuristics.
func (m *Matrix) dropImplied(roles []role, agreeing []int32) {
	implies := func(other, item int32) bool {
		bounds, others := m.boundsOf(item), m.boundsOf(other)
		// No option may be left without a primary item.
		return roles[other] >= roles[item] && others.Max <= bounds.Max &&
			(bounds.Min == 0 || others.Min >= bounds.Min && m.Sizes[other] == m.Sizes[item])
	}
	companies := m.companies(agreeing)
	for item := int32(m.NumItems) - 1; item >= 0; item-- {
		c := companies[item]
		for left := c.members; left != 0 && roles[item] != leftOut; left &= left - 1 {
			if implies(m.Items[int(c.first)+bits.TrailingZeros64(left)], item) {
				roles[item] = leftOut
			}
		}
	}
}
