package dlx_test

import (
	"context"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"example.com/exactcover/cover"
	"example.com/exactcover/dlx"
	"example.com/exactcover/dlx/internal/enginetest"
)

// withCosts returns a copy of p with new costs.
func withCosts(p *cover.Problem, cost func(cover.Option) cover.Cost) *cover.Problem {
	return enginetest.Build(func(b *cover.Builder) {
		for item := range cover.Item(p.NumItems()) {
			if p.IsPrimary(item) {
				b.PrimaryWithin(p.ItemName(item), p.Bounds(item))
			} else {
				b.Secondary(p.ItemName(item))
			}
		}
		for option := range cover.Option(p.NumOptions()) {
			entries := p.Entries(option)
			for i, entry := range entries {
				if entry.Color != cover.NoColor {
					entries[i].Color = b.Color(p.ColorName(entry.Color))
				}
			}
			b.SetCost(b.ColoredOption(entries...), cost(option))
		}
	})
}

func withRandomCosts(p *cover.Problem, below int) *cover.Problem {
	random := rand.New(rand.NewPCG(1, 2))
	return withCosts(p, func(cover.Option) cover.Cost { return cover.Cost(random.IntN(below)) })
}

// requireCheapest checks each way of searching against a list of all the solutions.
func requireCheapest(t require.TestingT, p *cover.Problem, s *dlx.Solver, k int, all [][]cover.Option, prefix ...cover.Decision) {
	var want []cover.Cost
	for _, solution := range all {
		want = append(want, p.Cost(solution...))
	}
	slices.Sort(want)
	for _, cheapest := range s.CheapestWays() {
		ranking, err := cheapest(context.Background(), k, prefix...)
		require.NoError(t, err)
		require.True(t, ranking.Exact)
		require.Len(t, ranking.Solutions, min(k, len(all)))
		if len(all) > 0 {
			require.Equal(t, want[0], ranking.LowerBound)
			require.Zero(t, ranking.Gap())
		}
		for i, got := range ranking.Solutions {
			_, found := slices.BinarySearchFunc(all, got.Options, slices.Compare)
			require.True(t, found, "%v is no solution", got.Options)
			require.Equal(t, want[i], got.Cost)
			require.Equal(t, want[i], p.Cost(got.Options...))
			require.True(t, i == 0 || !slices.Equal(got.Options, ranking.Solutions[i-1].Options), "listed twice")
		}
	}
}

func TestCheapestAgreesWithOracle(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		p, s := drawSolver(t)
		prefix := enginetest.Prefixes(p).Draw(t, "prefix")
		k := rapid.SampledFrom([]int{1, 2, 3, 7, math.MaxInt}).Draw(t, "k")
		requireCheapest(t, p, s, k, enginetest.Oracle(p, prefix...), prefix...)
	})
}

func TestCheapestOnThreads(t *testing.T) {
	known := enginetest.KnownProblems(enginetest.AllFeatures())
	if testing.Short() {
		known = known[:1]
	}
	for _, known := range known {
		t.Run(known.Name, func(t *testing.T) {
			p := withRandomCosts(known.Problem, 1000)
			all := list(t, newSolver(t, p, dlx.Settings{}))
			forEachSetting(t, p, dlx.MemoAuto, []int{4}, func(t *testing.T, s *dlx.Solver) { requireCheapest(t, p, s, 200, all) })
		})
	}
}

func TestCheapestWithTheGreatestCosts(t *testing.T) {
	p := withCosts(enginetest.Independent(1, 2), func(o cover.Option) cover.Cost { return cover.Cost(o) * math.MaxInt64 })
	requireCheapest(t, p, newSolver(t, p, dlx.Settings{}), 2, enginetest.Oracle(p))
}

// The costs add up to nearly the greatest total, spread evenly or piled on a few options.
func TestCheapestDoesNotOverflow(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		p := enginetest.Problems(enginetest.AllFeatures()).Draw(t, "problem").Problem
		left, parts := cover.Cost(math.MaxInt64), rapid.IntRange(1, 12).Draw(t, "parts")
		p = withCosts(p, func(cover.Option) cover.Cost {
			cost := left / cover.Cost(parts+rapid.IntRange(0, 2).Draw(t, "more parts"))
			left -= cost
			return cost
		})
		requireCheapest(t, p, newSolver(t, p, dlx.Settings{}), rapid.IntRange(1, 3).Draw(t, "k"), enginetest.Oracle(p))
	})
}

// Each of these has far too many solutions to list.
func TestCheapestPrunes(t *testing.T) {
	if testing.Short() {
		t.Skip("needs large problems")
	}
	for name, p := range map[string]*cover.Problem{
		"assignment": enginetest.BinaryMatrices(40, cover.Bounds{Min: 1, Max: 1}),
		"transport":  enginetest.BinaryMatrices(14, cover.Bounds{Min: 3, Max: 5}),
		"queens":     enginetest.Queens(16),
		"dominoes":   enginetest.Dominoes(14, 14),
	} {
		t.Run(name, func(t *testing.T) {
			ranking, err := newSolver(t, withRandomCosts(p, 1000), dlx.Settings{Engine: dlx.Links}).Cheapest(t.Context(), 3)
			require.NoError(t, err)
			require.Len(t, ranking.Solutions, 3)
			require.Less(t, ranking.Stats.Nodes, uint64(5_000_000))
		})
	}
}

func TestCheapestSaysWhyItsEngineFailed(t *testing.T) {
	p := withRandomCosts(enginetest.Queens(8), 100)
	ranking, err := newSolver(t, p, dlx.Settings{Engine: dlx.Sweep, MemoBytes: 4096}).Cheapest(t.Context(), 1)
	require.ErrorIs(t, err, dlx.ErrMemory)
	require.False(t, ranking.Exact)
}
