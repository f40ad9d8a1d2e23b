package bound

import (
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"example.com/exactcover/cover"
	"example.com/exactcover/dlx/internal/engine"
	"example.com/exactcover/dlx/internal/enginetest"
)

func relax(m *engine.Matrix, costs *Costs) []float64 {
	goal := Goal{Costs: costs, Ceiling: func() cover.Cost { return Unbounded }, Proved: func(cover.Cost) {}}
	return NewTree(m, goal, func(int) bool { return true }).Relax()
}

func TestNoBoundIsAboveASolution(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		p := enginetest.Problems(enginetest.AllFeatures()).Draw(t, "problem").Problem
		// The greatest unit brings the total of the costs close to overflow.
		unit := rapid.SampledFrom([]cover.Cost{1, 1000, 1 << 45, 1 << 55}).Draw(t, "unit")
		costOf := func(o cover.Option) cover.Cost { return unit*p.Cost(o) + cover.Cost(o%2) }
		m, costs := engine.NewMatrix(p), NewCosts(p.NumOptions(), costOf)
		// Bounds must hold for any prices at all.
		prices := rapid.SliceOfN(rapid.Float64Range(-1e30, 1e30), m.NumItems, m.NumItems).Draw(t, "prices")
		for entry, color := range m.Colors {
			if color != cover.NoColor {
				prices[m.Items[entry]] = 0
			}
		}
		b := New(m, costs).With(relax(m, costs)).With(prices)
		tracker := b.newTracker()
		for _, solution := range enginetest.Oracle(p) {
			cost, floor := cover.Cost(0), b.Floor()
			for _, option := range solution {
				cost += costOf(option)
			}
			for depth, option := range solution {
				require.LessOrEqual(t, b.floorWith(option), cost)
				next := tracker.choose(depth, option)
				require.LessOrEqual(t, floor, next)
				floor = next
			}
			require.LessOrEqual(t, floor, cost)
			if unit <= 1000 {
				require.Equal(t, cost, floor, "the bound of a whole solution")
			}
		}
	})
}

func TestFloorOfAnAssignmentIsItsOptimum(t *testing.T) {
	// Every cost is a row's part plus a column's plus noise, and the diagonal
	// has no noise, so it is optimal.
	const n = 40
	random := rand.New(rand.NewPCG(1, 2))
	var parts [2 * n]cover.Cost
	var optimum cover.Cost
	for i := range parts {
		parts[i] = cover.Cost(random.IntN(1000))
		optimum += parts[i]
	}
	m := engine.NewMatrix(enginetest.BinaryMatrices(n, cover.Bounds{Min: 1, Max: 1}))
	costs := NewCosts(n*n, func(o cover.Option) cover.Cost {
		cost := parts[o/n] + parts[n+o%n]
		if o/n != o%n {
			cost += cover.Cost(random.IntN(1000))
		}
		return cost
	})
	b := New(m, costs)
	require.Less(t, b.Floor(), optimum-100)
	require.Equal(t, optimum, b.With(relax(m, costs)).Floor())
}
