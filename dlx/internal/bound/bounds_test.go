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

func TestNoBoundIsAboveASolution(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		p := enginetest.Problems(enginetest.AllFeatures()).Draw(t, "problem").Problem
		// The greatest unit brings the total of the costs close to overflow.
		unit := rapid.SampledFrom([]cover.Cost{1, 1000, 1 << 45, 1 << 55}).Draw(t, "unit")
		b := New(engine.NewMatrix(p), func(o cover.Option) cover.Cost { return unit * p.Cost(o) })
		b.Improve(t.Context())
		tracker := b.NewTracker()
		for _, solution := range enginetest.Oracle(p) {
			cost, floor := unit*p.Cost(solution...), b.Floor()
			for depth, option := range solution {
				require.LessOrEqual(t, b.FloorWith(option), cost)
				next := tracker.Choose(depth, option)
				require.LessOrEqual(t, floor, next)
				floor = next
			}
			require.Equal(t, cost, floor, "the bound of a whole solution")
		}
	})
}

func TestFloorOfAnAssignmentIsNearlyItsOptimum(t *testing.T) {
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
	b := New(m, func(o cover.Option) cover.Cost {
		cost := parts[o/n] + parts[n+o%n]
		if o/n != o%n {
			cost += cover.Cost(random.IntN(1000))
		}
		return cost
	})
	require.Less(t, b.Floor(), optimum-100)
	b.Improve(t.Context())
	require.InDelta(t, int64(optimum), int64(b.Floor()), 2)
}
