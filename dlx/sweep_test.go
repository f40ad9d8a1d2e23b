package dlx_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/exactcover/cover"
	"example.com/exactcover/cover/model"
	"example.com/exactcover/dlx"
	"example.com/exactcover/dlx/internal/enginetest"
)

// No search could list these.
func TestMemoisingEnginesCountBySweep(t *testing.T) {
	const total = 53_060_477_521_960_000
	p := enginetest.Dominoes(12, 12)
	for engine, reported := range map[dlx.Engine]dlx.Engine{dlx.Auto: dlx.Sweep, dlx.Bits: dlx.Bits, dlx.Sweep: dlx.Sweep} {
		for _, memo := range []dlx.Memo{dlx.MemoAuto, dlx.MemoOn} {
			for _, threads := range []int{1, 4} {
				s := newSolver(t, p, dlx.Settings{Engine: engine, Memo: memo, Threads: threads})
				requireCount(t, p, s, total-1, total)
				// The corner is covered across or down, and those mirror each other.
				requireCount(t, p, s, 0, total/2, cover.Take(0))
				requireCount(t, p, s, 0, total/2, cover.Exclude(0))

				counts, err := s.CountPerOption(t.Context())
				require.NoError(t, err)
				require.Equal(t, reported, counts.Engine)
				require.Equal(t, cover.CountOf(total/2), counts.Counts[0])
				require.NotZero(t, s.Stats().MemoHits)
			}
		}
	}
}

// The L-tetrominoes of a rectangle are even in number, which a search is very slow to find out.
func TestSweepRefutesBesideASearch(t *testing.T) {
	board, err := model.Rectangle(10, 10)
	require.NoError(t, err)
	pieces, err := model.StandardPieces("L4:any")
	require.NoError(t, err)
	p, err := model.Packing{Board: board, Pieces: pieces}.Problem()
	require.NoError(t, err)
	for _, threads := range []int{1, 3} {
		s := newSolver(t, p, dlx.Settings{Threads: threads})
		for _, limit := range []uint64{1, 2} {
			result, err := s.Count(t.Context(), limit)
			requireResult(t, p, result, err, limit, 0)
			require.Equal(t, dlx.Sweep, result.Engine)
		}
		require.Empty(t, list(t, s))
	}
}

func TestAutoSearchesWhereASweepLosesOrIsForbidden(t *testing.T) {
	for count, c := range map[uint64]struct {
		problem *cover.Problem
		memo    dlx.Memo
	}{
		2680:    {enginetest.Queens(11), dlx.MemoAuto},
		167_089: {enginetest.Dominoes(6, 8), dlx.MemoOff},
	} {
		result, err := newSolver(t, c.problem, dlx.Settings{Memo: c.memo}).Count(t.Context(), 0)
		requireResult(t, c.problem, result, err, 0, count)
		require.Equal(t, dlx.Bits, result.Engine)
		require.Zero(t, result.Stats.MemoHits)
	}
}

func TestPastTheMemoryCapAutoSearchesAndSweepFails(t *testing.T) {
	p, settings := enginetest.Dominoes(6, 8), dlx.Settings{Memo: dlx.MemoOn, MemoBytes: 8000}
	s := newSolver(t, p, settings)
	requireCount(t, p, s, 0, 167_089)
	counts, err := s.CountPerOption(t.Context())
	require.NoError(t, err)
	require.Equal(t, cover.CountOf(167_089), counts.Total)
	require.Equal(t, dlx.Bits, counts.Engine)

	settings.Engine = dlx.Sweep
	result, err := newSolver(t, p, settings).Count(t.Context(), 0)
	require.ErrorIs(t, err, dlx.ErrMemory)
	require.ErrorContains(t, err, "more than 8000 bytes")
	require.False(t, result.Exact)
}
