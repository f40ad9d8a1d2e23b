package bound

import (
	"math"

	"example.com/exactcover/cover"
	"example.com/exactcover/dlx/internal/engine"
)

// Unbounded is the ceiling that every solution is under.
const Unbounded cover.Cost = math.MaxInt64

// Costs are those of the options, counted in their greatest common divisor, so
// that a bound of 105 on options that cost 50 and 100 becomes one of 150.
type Costs struct {
	units    []int64 // per option
	unit     int64
	greatest int64 // in units
}

// NewCosts returns the costs of options 0 to n-1.
func NewCosts(n int, cost func(cover.Option) cover.Cost) *Costs {
	c := &Costs{units: make([]int64, n)}
	for option := range c.units {
		c.units[option] = int64(cost(cover.Option(option)))
		c.unit = engine.GCD(c.unit, c.units[option])
	}
	c.unit = max(c.unit, 1)
	for option := range c.units {
		c.units[option] /= c.unit
		c.greatest = max(c.greatest, c.units[option])
	}
	return c
}

// NoCosts returns the costs of n options that are all free.
func NoCosts(n int) *Costs { return &Costs{units: make([]int64, n), unit: 1} }
