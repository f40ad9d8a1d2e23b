package dlx

import (
	"context"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/exactcover/cover"
	"example.com/exactcover/dlx/internal/enginetest"
)

// withRival returns a solver whose only rival works for some milliseconds, and then gives answer.
func withRival(t *testing.T, p *cover.Problem, threads int, answer Result, settles bool) *Solver {
	s, err := NewSolver(p, Settings{Threads: threads, Memo: MemoOff})
	require.NoError(t, err)
	s.searcher.contest = newContest(s.searcher, []rival{{
		share: 1,
		suits: func(*searcher, query) bool { return true },
		run: func(_ *searcher, _ query, _ []cover.Decision, spend func(int64) bool) (Result, bool) {
			return answer, spend(5_000_000) && settles
		},
	}})
	return s
}

func TestRivalSettlesAnEndlessSearch(t *testing.T) {
	answer := Result{Count: cover.CountOf(1 << 60), Solution: []cover.Option{7}, Engine: "rival"}
	for _, threads := range []int{1, 3} {
		s := withRival(t, enginetest.Dominoes(12, 12), threads, answer, true)
		for limit, want := range map[uint64]uint64{0: 1 << 60, 1 << 50: 1 << 50} {
			result, err := s.Count(context.Background(), limit)
			require.NoError(t, err)
			require.Equal(t, cover.CountOf(want), result.Count)
			require.Equal(t, limit == 0, result.Exact)
			require.Equal(t, answer.Solution, result.Solution)
			require.Equal(t, answer.Engine, result.Engine)
		}
	}
}

func TestRivalThatWithdrawsChangesNothing(t *testing.T) {
	for _, threads := range []int{1, 3} {
		result, err := withRival(t, enginetest.Queens(12), threads, Result{}, false).Count(context.Background(), 0)
		require.NoError(t, err)
		require.True(t, result.Exact)
		require.Equal(t, cover.CountOf(14200), result.Count)
	}
}
