package dlx_test

import (
	"fmt"
	"math"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"example.com/exactcover/cover"
	"example.com/exactcover/dlx"
	"example.com/exactcover/dlx/internal/enginetest"
)

func estimate(t *testing.T, s *dlx.Solver, settings dlx.EstimateSettings) dlx.Estimate {
	e, err := s.Estimate(t.Context(), settings)
	require.NoError(t, err)
	return e
}

func TestEstimateOfSmallProblemIsExact(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		p, s := drawSolver(t)
		prefix := enginetest.Prefixes(p).Draw(t, "prefix")
		e, err := s.Estimate(t.Context(), dlx.EstimateSettings{}, prefix...)
		require.NoError(t, err)
		want := float64(len(enginetest.Oracle(p, prefix...)))
		require.True(t, e.Exact)
		require.Equal(t, dlx.Interval{Mean: want, Low: want, High: want}, e.Solutions)
	})
}

func TestEstimateIsNearTheCount(t *testing.T) {
	if testing.Short() {
		t.Skip("takes thousands of probes")
	}
	for _, known := range []enginetest.Known{
		{Name: "queens", Problem: enginetest.Queens(14), Count: 365596},
		{Name: "lopsided", Problem: enginetest.Partitions(11), Count: 678570},
		{Name: "colors", Problem: enginetest.CycleColorings(30), Count: 1<<30 + 2},
		{Name: "exact bounds", Problem: enginetest.BinaryMatrices(8, cover.Bounds{Min: 2, Max: 2}), Count: 187530840},
		{Name: "loose bounds", Problem: enginetest.BinaryMatrices(10, cover.Bounds{Min: 0, Max: 1}), Count: 234662231},
	} {
		t.Run(known.Name, func(t *testing.T) {
			e := estimate(t, newSolver(t, known.Problem, dlx.Settings{Engine: dlx.Links}), dlx.EstimateSettings{Seed: 1, Probes: 1000})
			require.False(t, e.Exact)
			require.Equal(t, 1000, e.Probes)
			require.InEpsilon(t, float64(known.Count), e.Solutions.Mean, 0.5)
			require.Less(t, e.Seconds.Low, e.Seconds.High)
		})
	}
}

// thermometers is the Latin squares of order 6 in which the last row rises along its first
// four cells, and along its last two. A probe learns only late that it has broken that.
func thermometers() *cover.Problem {
	const n = 6
	return enginetest.Build(func(b *cover.Builder) {
		cells, rows, columns := enginetest.Items(b.Primary, "cell", n*n), enginetest.Items(b.Primary, "row", n*n), enginetest.Items(b.Primary, "column", n*n)
		values := enginetest.Items(b.Secondary, "value", n*n)
		is := func(cell, v int) cover.Entry { return values[cell].Colored(b.Color(fmt.Sprint(v))) }
		for cell := range n * n {
			for v := range n {
				b.ColoredOption(cells[cell].Plain(), rows[cell/n*n+v].Plain(), columns[cell%n*n+v].Plain(), is(cell, v))
			}
		}
		for _, cell := range []int{30, 31, 32, 34} {
			rise := b.Primary(fmt.Sprint("rise", cell))
			for high := range n {
				for low := range high {
					b.ColoredOption(rise.Plain(), is(cell, low), is(cell+1, high))
				}
			}
		}
	})
}

func TestEstimateIntervalsHoldTheTruth(t *testing.T) {
	if testing.Short() {
		t.Skip("takes a hundred estimates")
	}
	const seeds = 16
	var given, held int
	for _, known := range []enginetest.Known{
		{Problem: enginetest.Queens(14), Count: 365596},
		{Problem: enginetest.Partitions(11), Count: 678570},
		{Problem: enginetest.Dominoes(12, 12), Count: 53_060_477_521_960_000},
		{Problem: enginetest.BinaryMatrices(8, cover.Bounds{Min: 2, Max: 2}), Count: 187530840},
		{Problem: enginetest.BinaryMatrices(10, cover.Bounds{Min: 0, Max: 1}), Count: 234662231},
		{Problem: thermometers(), Count: 812_851_200 / (24 * 2)},
	} {
		s, before := newSolver(t, known.Problem, dlx.Settings{Engine: dlx.Cells}), given
		for seed := range uint64(seeds) {
			if i := estimate(t, s, dlx.EstimateSettings{Seed: seed, Probes: 400}).Solutions; i.Bounded() {
				if given++; i.Low <= float64(known.Count) && float64(known.Count) <= i.High {
					held++
				}
				require.Less(t, i.High, 10*i.Low)
			}
		}
		require.Greater(t, given-before, seeds/4, "intervals for %d", known.Count)
	}
	t.Logf("%d of %d intervals hold the truth", held, given)
	require.GreaterOrEqual(t, 10*held, 9*given)
}

func TestEstimateOfNodesHoldsThoseOfLinks(t *testing.T) {
	s := newSolver(t, enginetest.Queens(11), dlx.Settings{Engine: dlx.Links})
	result, err := s.Count(t.Context(), 0)
	require.NoError(t, err)
	require.InEpsilon(t, result.Stats.Nodes, estimate(t, s, dlx.EstimateSettings{Probes: 300}).Nodes.Mean, 0.15)
}

func TestEstimateCountsForcedOptionsOnce(t *testing.T) {
	const forced, choices = 500, 20
	p := enginetest.Build(func(b *cover.Builder) {
		for i, item := range enginetest.Items(b.Primary, "i", forced+choices) {
			if b.Option(item); i >= forced {
				b.Option(item)
			}
		}
	})
	e := estimate(t, newSolver(t, p, dlx.Settings{Engine: dlx.Links}), dlx.EstimateSettings{Probes: 4})
	require.InEpsilon(t, 1<<choices, e.Solutions.Mean, 1e-9)
	require.InEpsilon(t, forced+2<<choices-2, e.Nodes.Mean, 1e-9)
}

func TestEstimateDependsOnlyOnTheSeed(t *testing.T) {
	forEachSetting(t, enginetest.Queens(13), dlx.MemoOn, []int{2}, func(t *testing.T, s *dlx.Solver) {
		nodes := func(seed uint64) dlx.Interval {
			return estimate(t, s, dlx.EstimateSettings{Seed: seed, Probes: 8}).Nodes
		}
		first := nodes(1)
		require.NotEqual(t, first, nodes(2))
		require.Equal(t, first, nodes(1))
	})
}

func TestEstimateStaysFinite(t *testing.T) {
	e := estimate(t, newSolver(t, enginetest.Independent(1100, 2), dlx.Settings{}), dlx.EstimateSettings{Probes: 16})
	require.Equal(t, math.MaxFloat64, e.Solutions.High)
	require.False(t, e.Seconds.Bounded() || math.IsInf(e.Seconds.Mean, 0))
	for _, i := range []dlx.Interval{e.Solutions, e.Nodes} {
		require.True(t, 0 < i.Low && i.Low <= i.Mean && i.Mean <= i.High && i.High <= math.MaxFloat64, "%+v", i)
	}
}

func TestEstimateThatSawNoSolutionDoesNotClaimNone(t *testing.T) {
	e := estimate(t, newSolver(t, enginetest.Dominoes(9, 9), dlx.Settings{Engine: dlx.Links}), dlx.EstimateSettings{Probes: 8})
	require.Zero(t, e.Solutions.Mean)
	require.False(t, e.Solutions.Bounded())
}
