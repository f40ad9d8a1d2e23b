// Package bound gives the lower bounds on cost that a search for the cheapest
// solutions prunes with.
//
// They come from the dual of the problem's linear relaxation. Put any price on
// each item, and call an option's cost less the prices of its items its reduced
// cost. A solution then costs the prices of all its uses of items, which the
// bounds of the items nearly fix, plus the reduced costs of its options. Good
// prices make the first part, which is known at the root, as large as can be.
package bound

import (
	"math"

	"example.com/exactcover/cover"
	"example.com/exactcover/dlx/internal/engine"
)

// A dual is one choice of prices, in units of 1>>shift of a cost. Its arithmetic
// is exact, so its bounds hold however the prices were found.
type dual struct {
	shift   int
	prices  []int64 // per item
	reduced []int64 // per option
}

func newDual(m *engine.Matrix, costs, prices []int64, shift int) *dual {
	d := &dual{shift: shift, prices: prices, reduced: make([]int64, len(costs))}
	for option, cost := range costs {
		for _, item := range m.ItemsOf(cover.Option(option)) {
			cost -= prices[item]
		}
		d.reduced[option] = cost
	}
	return d
}

// useRange returns how often a solution may use an item that has a price.
func useRange(m *engine.Matrix, item int32) (least, most int64) {
	if int(item) >= m.NumPrimary {
		return 0, 1
	}
	low, high := m.Bounds(item)
	return int64(low), int64(high)
}

// floor returns the least that any solution costs.
func (d *dual) floor(m *engine.Matrix) (floor int64) {
	for item, price := range d.prices {
		least, most := useRange(m, int32(item))
		floor += min(price*least, price*most)
	}
	for _, reduced := range d.reduced {
		floor += min(reduced, 0)
	}
	return floor
}

// cost rounds a bound up to a whole cost.
func (d *dual) cost(bound int64) cover.Cost { return cover.Cost(-(-bound >> d.shift)) }

// raise lifts the price of each item in turn until one of its options has no
// reduced cost left. None may have a negative one to begin with.
func (d *dual) raise(m *engine.Matrix) {
	for item, options := range m.OptionsByItem()[:m.NumPrimary] {
		if least, _ := useRange(m, int32(item)); least == 0 || int(least) > len(options) {
			continue
		}
		rise := int64(math.MaxInt64)
		for _, option := range options {
			rise = min(rise, d.reduced[option])
		}
		d.addPrice(item, options, rise)
	}
}

// repair lowers prices until no reduced cost is negative. Together with prices
// that are negative only on items of a fixed number of uses, that makes the
// bound of a whole solution equal to its cost.
func (d *dual) repair(m *engine.Matrix) {
	for item, options := range m.OptionsByItem()[:m.NumPrimary] {
		var fall int64
		for _, option := range options {
			fall = max(fall, -d.reduced[option])
		}
		d.addPrice(item, options, -min(fall, max(d.prices[item], 0)))
	}
}

func (d *dual) addPrice(item int, options []cover.Option, amount int64) {
	d.prices[item] += amount
	for _, option := range options {
		d.reduced[option] -= amount
	}
}
