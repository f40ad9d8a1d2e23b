package bound

import (
	"context"
	"math"
	"slices"

	"example.com/exactcover/cover"
	"example.com/exactcover/dlx/internal/engine"
)

// The effort spent on prices: so many steps, or so many entries visited.
const (
	mostSteps   = 3000
	mostEntries = 300_000_000
)

// A climber seeks the prices with the highest floor by the volume algorithm
// (Barahona and Anbil, 2000), which steps from the best prices so far along a
// running average of subgradients.
type climber struct {
	matrix  *engine.Matrix
	costs   []int64
	ceiling []float64 // per item: the greatest price
	floor   []float64 // and the least
	slope   []float64 // at the latest prices tried
}

// climb returns better prices than start, none larger in size than limit.
func climb(ctx context.Context, m *engine.Matrix, costs, start []int64, limit int64) []int64 {
	c := newClimber(m, costs, float64(limit))
	best, trial := make([]float64, m.NumItems), make([]float64, m.NumItems)
	for item, price := range start {
		best[item] = float64(price)
	}
	bestValue := c.evaluate(best)
	direction := slices.Clone(c.slope)
	stride, failures := typical(costs), 0
	for range min(mostSteps, mostEntries/(len(m.Items)+m.NumItems+1)) {
		if ctx.Err() != nil || stride < 1 || !c.step(trial, best, direction, stride) {
			break
		}
		value := c.evaluate(trial)
		for item, slope := range c.slope {
			direction[item] += (slope - direction[item]) / 16
		}
		if value > bestValue {
			best, trial, bestValue = trial, best, value
			stride, failures = stride*1.1, 0
		} else if failures++; failures%16 == 0 {
			stride *= 0.7
		}
	}
	prices := make([]int64, len(best))
	for item, price := range best {
		prices[item] = int64(math.Round(price))
	}
	return prices
}

func newClimber(m *engine.Matrix, costs []int64, limit float64) *climber {
	c := &climber{
		matrix: m, costs: costs,
		ceiling: make([]float64, m.NumItems),
		floor:   slices.Repeat([]float64{-limit}, m.NumItems),
		slope:   make([]float64, m.NumItems),
	}
	for item := range int32(m.NumPrimary) {
		if least, _ := m.Bounds(item); least > 0 {
			c.ceiling[item] = limit
		}
	}
	for entry, color := range m.Colors {
		if color != cover.NoColor { // such an item has no bound on its uses
			c.floor[m.Items[entry]] = 0
		}
	}
	return c
}

// evaluate returns the floor that some prices give, and sets c.slope.
func (c *climber) evaluate(prices []float64) (value float64) {
	clear(c.slope)
	for option, cost := range c.costs {
		items, reduced := c.matrix.ItemsOf(cover.Option(option)), float64(cost)
		for _, item := range items {
			reduced -= prices[item]
		}
		if reduced < 0 {
			value += reduced
			for _, item := range items {
				c.slope[item]--
			}
		}
	}
	for item, price := range prices {
		least, most := useRange(c.matrix, int32(item))
		uses := min(max(-c.slope[item], float64(least)), float64(most))
		if price > 0 {
			uses = float64(least)
		} else if price < 0 {
			uses = float64(most)
		}
		value += price * uses
		c.slope[item] += uses
		if c.floor[item] == c.ceiling[item] {
			c.slope[item] = 0
		}
	}
	return value
}

// step moves a distance in a direction, and returns false if that is none.
func (c *climber) step(to, from, direction []float64, distance float64) bool {
	var square float64
	for _, d := range direction {
		square += d * d
	}
	if square < 1e-12 {
		return false
	}
	scale := distance / math.Sqrt(square)
	for item := range to {
		to[item] = min(max(from[item]+scale*direction[item], c.floor[item]), c.ceiling[item])
	}
	return true
}

// typical returns the median of the costs that are not 0.
func typical(costs []int64) float64 {
	costs = slices.DeleteFunc(slices.Clone(costs), func(cost int64) bool { return cost == 0 })
	if len(costs) == 0 {
		return 0
	}
	slices.Sort(costs)
	return float64(costs[len(costs)/2])
}
