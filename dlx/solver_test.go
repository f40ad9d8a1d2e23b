package dlx_test

import (
	"context"
	"fmt"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"example.com/exactcover/cover"
	"example.com/exactcover/dlx"
	"example.com/exactcover/dlx/internal/enginetest"
)

func newSolver(t require.TestingT, p *cover.Problem, settings dlx.Settings) *dlx.Solver {
	s, err := dlx.NewSolver(p, settings)
	require.NoError(t, err)
	return s
}

// drawSolver draws a problem, and settings that can take it.
func drawSolver(t *rapid.T) (*cover.Problem, *dlx.Solver) {
	p := enginetest.Problems(enginetest.AllFeatures()).Draw(t, "problem").Problem
	s, err := dlx.NewSolver(p, dlx.Settings{
		Engine: rapid.SampledFrom(dlx.Engines()).Draw(t, "engine"),
		Memo:   rapid.SampledFrom([]dlx.Memo{dlx.MemoAuto, dlx.MemoOn, dlx.MemoOff}).Draw(t, "memo"),
	})
	if err != nil {
		require.ErrorIs(t, err, dlx.ErrUnsupported)
		s = newSolver(t, p, dlx.Settings{})
	}
	return p, s
}

// forEachSetting runs a subtest for each engine that takes p, and each number of threads.
func forEachSetting(t *testing.T, p *cover.Problem, memo dlx.Memo, threads []int, test func(*testing.T, *dlx.Solver)) {
	for _, engine := range dlx.Engines() {
		for _, n := range threads {
			s, err := dlx.NewSolver(p, dlx.Settings{Engine: engine, Threads: n, Memo: memo})
			if err != nil {
				require.ErrorIs(t, err, dlx.ErrUnsupported)
				require.NotContains(t, []dlx.Engine{dlx.Auto, dlx.Links}, engine)
				continue
			}
			t.Run(fmt.Sprintf("engine=%s/threads=%d", engine, n), func(t *testing.T) { test(t, s) })
		}
	}
}

func list(t require.TestingT, s *dlx.Solver, prefix ...cover.Decision) [][]cover.Option {
	var solutions [][]cover.Option
	for solution, err := range s.Solutions(context.Background(), prefix...) {
		if err != nil {
			require.NoError(t, err)
		}
		solutions = append(solutions, slices.Clone(solution))
	}
	return enginetest.Sorted(solutions)
}

// requireCount counts up to limit where there are total solutions.
func requireCount(t require.TestingT, p *cover.Problem, s *dlx.Solver, limit, total uint64, prefix ...cover.Decision) {
	result, err := s.Count(context.Background(), limit, prefix...)
	requireResult(t, p, result, err, limit, total, prefix...)
}

func requireResult(t require.TestingT, p *cover.Problem, result dlx.Result, err error, limit, total uint64, prefix ...cover.Decision) {
	require.NoError(t, err)
	reached := limit > 0 && total >= limit
	if reached {
		total = limit
	}
	require.Equal(t, cover.CountOf(total), result.Count)
	require.Equal(t, !reached, result.Exact)
	if total == 0 {
		require.Empty(t, result.Solution)
		return
	}
	require.NoError(t, p.Verify(result.Solution))
	require.True(t, enginetest.Agrees(result.Solution, prefix))
}

// requireOracle counts and lists under a few prefixes.
func requireOracle(t *rapid.T, p *cover.Problem, s *dlx.Solver) {
	for range 3 {
		prefix := enginetest.Prefixes(p).Draw(t, "prefix")
		want := enginetest.Oracle(p, prefix...)
		requireCount(t, p, s, rapid.Uint64Range(0, 5).Draw(t, "limit"), uint64(len(want)), prefix...)
		require.Equal(t, want, list(t, s, prefix...))
	}
}

func TestAgreesWithOracle(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		p, s := drawSolver(t)
		requireOracle(t, p, s)
	})
}

func TestThreadsFindEachSolutionOnce(t *testing.T) {
	threads := []int{8, 2}
	if testing.Short() {
		threads = threads[:1]
	}
	for _, known := range enginetest.KnownProblems(enginetest.AllFeatures()) {
		t.Run(known.Name, func(t *testing.T) {
			want := list(t, newSolver(t, known.Problem, dlx.Settings{Engine: dlx.Links}))
			forEachSetting(t, known.Problem, dlx.MemoOff, threads, func(t *testing.T, s *dlx.Solver) {
				for _, limit := range []uint64{0, 1, known.Count / 2, known.Count, known.Count + 1} {
					requireCount(t, known.Problem, s, limit, known.Count)
				}
				require.True(t, slices.EqualFunc(want, list(t, s), slices.Equal))
			})
		})
	}
}

func TestSplitPartitions(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		p, s := drawSolver(t)
		var found [][]cover.Option
		var descend func(prefix []cover.Decision)
		descend = func(prefix []cover.Decision) {
			parts, err := s.Split(prefix...)
			require.NoError(t, err)
			require.NotEqual(t, 1, len(parts))
			for _, part := range parts {
				descend(part)
			}
			if len(parts) == 0 {
				solutions := list(t, s, prefix...)
				require.LessOrEqual(t, len(solutions), 1)
				found = append(found, solutions...)
			}
		}
		prefix := enginetest.Prefixes(p).Draw(t, "prefix")
		descend(prefix)
		require.Equal(t, enginetest.Oracle(p, prefix...), enginetest.Sorted(found))
	})
}
