package dlx_test

import (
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
			forEachSetting(t, known.Problem, dlx.MemoAuto, []int{1}, func(t *testing.T, s *dlx.Solver) {
				e := estimate(t, s, dlx.EstimateSettings{Seed: 1, Probes: 100})
				require.False(t, e.Exact)
				require.Equal(t, 100, e.Probes)
				require.InEpsilon(t, float64(known.Count), e.Solutions.Mean, 0.5)
				require.Less(t, e.Seconds.Low, e.Seconds.High)
			})
		})
	}
}

func TestEstimateIntervalsHoldTheTruth(t *testing.T) {
	if testing.Short() {
		t.Skip("takes hundreds of probes")
	}
	s := newSolver(t, enginetest.Queens(11), dlx.Settings{Engine: dlx.Links})
	result, err := s.Count(t.Context(), 0)
	require.NoError(t, err)
	holds := func(i dlx.Interval, x uint64) bool { return i.Low <= float64(x) && float64(x) <= i.High }
	misses := 0
	for seed := range uint64(10) {
		e := estimate(t, s, dlx.EstimateSettings{Seed: seed, Probes: 25})
		require.Less(t, e.Nodes.High, 2*e.Nodes.Low)
		if !holds(e.Solutions, 2680) || !holds(e.Nodes, result.Stats.Nodes) {
			misses++
		}
	}
	require.LessOrEqual(t, misses, 3)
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
	require.EqualValues(t, 1<<choices, e.Solutions.Mean)
	require.EqualValues(t, forced+2<<choices-2, e.Nodes.Mean)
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
	e := estimate(t, newSolver(t, enginetest.Independent(1100, 2), dlx.Settings{}), dlx.EstimateSettings{Probes: 3})
	require.Equal(t, math.MaxFloat64, e.Solutions.High)
	for _, i := range []dlx.Interval{e.Solutions, e.Nodes, e.Seconds} {
		require.True(t, 0 < i.Low && i.Low <= i.Mean && i.Mean <= i.High && i.High <= math.MaxFloat64, "%+v", i)
	}
}

func TestEstimateThatSawNoSolutionDoesNotClaimNone(t *testing.T) {
	e := estimate(t, newSolver(t, enginetest.Dominoes(9, 9), dlx.Settings{Engine: dlx.Links}), dlx.EstimateSettings{Probes: 8})
	require.Zero(t, e.Solutions.Mean)
	require.Positive(t, e.Solutions.High)
}
