// Package bound is the linear relaxation of a problem, and a search guided by it.
//
// Put any price on each item, and call an option's cost less the prices of its
// items its reduced cost. A solution then costs the prices of all its uses of
// items, which the bounds of the items nearly fix, plus the reduced costs of its
// options. So any prices give a floor under the cost of every solution. If options
// cost nothing and the floor is above 0, there is no solution.
//
// Package simplex finds the best prices, in floating point. Here they are rounded
// to whole numbers, and only a floor worked out from those prunes anything.
package bound

import (
	"math"

	"example.com/exactcover/cover"
	"example.com/exactcover/dlx/internal/engine"
)

// A dual is one choice of prices, in parts of a unit of cost. Its arithmetic is
// exact, so its bounds hold however the prices were found.
type dual struct {
	matrix  *engine.Matrix
	costs   *Costs
	shift   int     // a unit has 2^shift parts, which for huge costs is less than 1
	prices  []int64 // per item; 0 for one with colours, whose uses have no bound
	reduced []int64 // per option
}

// maxShift is as fine as prices found in floating point deserve.
const maxShift = 40

func newDual(m *engine.Matrix, costs *Costs) *dual {
	return &dual{matrix: m, costs: costs, prices: make([]int64, m.NumItems), reduced: make([]int64, m.NumOptions())}
}

// setPrices rounds prices, given in units, as finely as it can without letting any sum overflow.
func (d *dual) setPrices(prices []float64) {
	greatest := float64(d.costs.greatest)
	for _, price := range prices {
		greatest = max(greatest, math.Abs(price))
	}
	_, used := math.Frexp(greatest * float64(len(d.matrix.Items)+d.matrix.NumItems+1))
	d.shift = min(59-used, maxShift)
	parts := math.Ldexp(1, d.shift)
	for item, price := range prices {
		d.prices[item] = int64(math.Round(price * parts))
	}
}

// reduce works out the reduced cost of an option. Rounding a cost down keeps a bound true.
func (d *dual) reduce(option cover.Option) int64 {
	reduced := d.costs.units[option] << max(d.shift, 0) >> max(-d.shift, 0)
	for _, item := range d.matrix.ItemsOf(option) {
		reduced -= d.prices[item]
	}
	d.reduced[option] = reduced
	return reduced
}

// needed returns the least that the uses of the items can be worth.
func (d *dual) needed() (total int64) {
	for item, price := range d.prices {
		least, most := useRange(d.matrix, int32(item))
		total += min(price*least, price*most)
	}
	return total
}

// floor returns the least that a solution with those verdicts costs, in parts. It
// works out the reduced cost of each option that is not excluded.
func (d *dual) floor(verdicts []verdict) int64 {
	floor := d.needed()
	for option, verdict := range verdicts {
		switch verdict {
		case taken:
			floor += d.reduce(cover.Option(option))
		case open:
			floor += min(d.reduce(cover.Option(option)), 0)
		}
	}
	return floor
}

// cost rounds a bound up to what a solution can cost.
func (d *dual) cost(parts int64) cover.Cost {
	if parts <= 0 {
		return 0
	}
	units, coarseness := -(-parts >> max(d.shift, 0)), max(-d.shift, 0)
	if units > math.MaxInt64>>coarseness/d.costs.unit {
		return Unbounded
	}
	return cover.Cost(units << coarseness * d.costs.unit)
}

// parts returns the greatest bound whose cost is not above a ceiling.
func (d *dual) parts(ceiling cover.Cost) int64 {
	units, fineness := int64(ceiling)/d.costs.unit>>max(-d.shift, 0), max(d.shift, 0)
	if ceiling == Unbounded || units > math.MaxInt64>>fineness {
		return math.MaxInt64
	}
	return units << fineness
}

// useRange returns how often a solution may use an item that has a price.
func useRange(m *engine.Matrix, item int32) (least, most int64) {
	if int(item) >= m.NumPrimary {
		return 0, 1
	}
	low, high := m.Bounds(item)
	return int64(low), int64(high)
}

// raise lifts the price of each item in turn, from 0, until one of its options has no reduced cost left.
func (d *dual) raise() {
	m := d.matrix
	for option := range cover.Option(m.NumOptions()) {
		d.reduce(option)
	}
	for item, options := range m.OptionsByItem()[:m.NumPrimary] {
		if least, _ := useRange(m, int32(item)); least == 0 || int(least) > len(options) {
			continue
		}
		d.prices[item] = math.MaxInt64
		for _, option := range options {
			d.prices[item] = min(d.prices[item], d.reduced[option])
		}
		for _, option := range options {
			d.reduced[option] -= d.prices[item]
		}
	}
}
