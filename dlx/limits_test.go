package dlx_test

import (
	"fmt"
	"math"
	"math/big"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/exactcover/cover"
	"example.com/exactcover/dlx"
	"example.com/exactcover/dlx/internal/enginetest"
)

// deepProblems have solutions of n options.
func deepProblems(n int) map[string]*cover.Problem {
	return map[string]*cover.Problem{
		"forced":    enginetest.Independent(n, 1),
		"two ways":  enginetest.Independent(n, 2),
		"four ways": enginetest.Independent(n, 4),
		"chain":     enginetest.Dominoes(1, 2*n),
		"one item": enginetest.Build(func(b *cover.Builder) {
			item := b.PrimaryWithin("all", cover.Bounds{Min: n, Max: n})
			for range n {
				b.Option(item)
			}
		}),
	}
}

func TestDeepSolutions(t *testing.T) {
	depth := 100_000
	if testing.Short() {
		depth = 5000
	}
	problems := deepProblems(depth)
	for _, name := range []string{"two ways", "chain", "one item"} {
		t.Run(name, func(t *testing.T) {
			p := problems[name]
			for _, engine := range []dlx.Engine{dlx.Auto, dlx.Links} {
				result, err := newSolver(t, p, dlx.Settings{Engine: engine, Threads: 2}).Count(t.Context(), 2)
				require.NoError(t, err)
				require.Equal(t, depth, len(result.Solution))
				require.NoError(t, p.Verify(result.Solution))
			}
		})
	}
}

func BenchmarkDeep(b *testing.B) {
	for _, depth := range []int{10_000, 100_000} {
		for name, p := range deepProblems(depth) {
			for _, engine := range []dlx.Engine{dlx.Auto, dlx.Links, dlx.Cells} {
				b.Run(fmt.Sprintf("set=%s/depth=%d/engine=%s", name, depth, engine), func(b *testing.B) {
					for b.Loop() {
						result, err := newSolver(b, p, dlx.Settings{Engine: engine}).Count(b.Context(), 1)
						require.NoError(b, err)
						require.Equal(b, depth, len(result.Solution))
					}
				})
			}
		}
	}
}

func TestCountsPast64Bits(t *testing.T) {
	p := enginetest.Independent(70, 2)
	for _, threads := range []int{1, 8} {
		s := newSolver(t, p, dlx.Settings{Threads: threads, Memo: dlx.MemoOn})
		result, err := s.Count(t.Context(), 0)
		require.NoError(t, err)
		require.True(t, result.Exact)
		require.Equal(t, new(big.Int).Lsh(big.NewInt(1), 70), result.Count.Big())
		requireCount(t, p, s, math.MaxUint64, math.MaxUint64)
	}
}

func TestHugeMultiplicities(t *testing.T) {
	for least, want := range map[int]uint64{0: 8, 2: 4, cover.MaxMultiplicity: 0} {
		p := enginetest.Build(func(b *cover.Builder) {
			item := b.PrimaryWithin("a", cover.Bounds{Min: least, Max: cover.MaxMultiplicity})
			for range 3 {
				b.Option(item)
			}
		})
		forEachSetting(t, p, dlx.MemoAuto, []int{1}, func(t *testing.T, s *dlx.Solver) { requireCount(t, p, s, 0, want) })
	}
}

func TestWarmCountAllocatesNothing(t *testing.T) {
	forEachSetting(t, enginetest.Queens(9), dlx.MemoOff, []int{1}, func(t *testing.T, s *dlx.Solver) {
		ctx, prefix := t.Context(), []cover.Decision{cover.Take(1), cover.Exclude(12)}
		if result, _ := s.Count(ctx, 0, prefix...); result.Engine == dlx.Sweep || result.Engine == dlx.Components {
			t.Skip("it plans each job afresh")
		}
		require.Zero(t, testing.AllocsPerRun(5, func() { _, _ = s.Count(ctx, 0, prefix...) }))
	})
}

func TestBadArguments(t *testing.T) {
	p := enginetest.Queens(4)
	for _, settings := range []dlx.Settings{{Engine: "sat"}, {Memo: "yes"}, {Threads: -1}, {MemoBytes: -1}} {
		_, err := dlx.NewSolver(p, settings)
		require.ErrorIs(t, err, dlx.ErrUnsupported)
	}
	_, err := dlx.NewSolver(nil, dlx.Settings{})
	require.ErrorIs(t, err, dlx.ErrUnsupported)
	_, err = dlx.NewSolver(enginetest.Independent(30_000, 1), dlx.Settings{Engine: dlx.Bits})
	require.ErrorIs(t, err, dlx.ErrUnsupported)

	s := newSolver(t, p, dlx.Settings{Threads: math.MaxInt})
	_, err = s.Cheapest(t.Context(), 0)
	require.ErrorIs(t, err, dlx.ErrUnsupported)
	_, err = s.Estimate(t.Context(), dlx.EstimateSettings{Probes: -1})
	require.ErrorIs(t, err, dlx.ErrUnsupported)
	for _, d := range []cover.Decision{cover.Take(-1), cover.Exclude(16)} {
		_, err = s.Count(t.Context(), 0, d)
		require.ErrorIs(t, err, dlx.ErrPrefix)
		_, err = s.Cheapest(t.Context(), 1, d)
		require.ErrorIs(t, err, dlx.ErrPrefix)
		_, err = s.Estimate(t.Context(), dlx.EstimateSettings{}, d)
		require.ErrorIs(t, err, dlx.ErrPrefix)
		_, err = s.Split(d)
		require.ErrorIs(t, err, dlx.ErrPrefix)
		err = nil
		for _, err = range s.Solutions(t.Context(), d) {
		}
		require.ErrorIs(t, err, dlx.ErrPrefix)
	}
	requireCount(t, p, s, 0, 2)
}

func TestLinksReportsItsWork(t *testing.T) {
	// Two choices of three ways: 3 + 9 options, with 2 guesses at each of 4 choices.
	result, err := newSolver(t, enginetest.Independent(2, 3), dlx.Settings{Engine: dlx.Links}).Count(t.Context(), 0)
	require.NoError(t, err)
	require.Equal(t, dlx.Links, result.Engine)
	require.Equal(t, dlx.Stats{Nodes: 12, Guesses: 8}, result.Stats)

	// The first domino unlinks itself and the second from one list each.
	result, err = newSolver(t, enginetest.Dominoes(1, 4), dlx.Settings{Engine: dlx.Links}).Count(t.Context(), 0)
	require.NoError(t, err)
	require.Equal(t, dlx.Stats{Nodes: 2, Updates: 2}, result.Stats)
}
