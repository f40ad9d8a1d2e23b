package sudoku_test

import (
	"context"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"example.com/exactcover/sudoku"
)

// No backend can finish counting the empty grid, so these tests end only if stopping works.

func requireReusable(t *testing.T, s *sudoku.Solver) {
	f := corpus()[0]
	requireCounts(t, s, f.puzzles[:12], f.solutions, 0)
}

func TestCancelingStopsACount(t *testing.T) {
	empty := emptyPuzzle(sudoku.Classic())
	eachBackend(t, func(t *testing.T, b sudoku.Backend) {
		for _, threads := range []int{1, 2} {
			s := solverFor(t, sudoku.Settings{Backend: b, Threads: threads})
			ctx, cancel := context.WithCancel(t.Context())
			time.AfterFunc(2*time.Millisecond, cancel)
			r, err := s.Count(ctx, empty, 0)
			require.ErrorIs(t, err, context.Canceled)
			require.False(t, r.Exact)
			if !r.Count.Is(0) {
				require.NoError(t, empty.Verify(r.Solution))
			}
			requireReusable(t, s)
		}
	})
}

func TestCancelingStopsABatchAtItsFirstUnfinishedPuzzle(t *testing.T) {
	f := corpus()[0]
	batch := []sudoku.Puzzle{f.puzzles[0], f.puzzles[1], emptyPuzzle(f.shape), f.puzzles[3]}
	eachBackend(t, func(t *testing.T, b sudoku.Backend) {
		s := solverFor(t, sudoku.Settings{Backend: b})
		ctx, cancel := context.WithCancel(t.Context())
		time.AfterFunc(5*time.Millisecond, cancel)
		outcomes, err := s.CountBatch(ctx, nil, batch, 0)
		require.ErrorIs(t, err, context.Canceled)
		require.LessOrEqual(t, len(outcomes), 2)
		for i, outcome := range outcomes {
			requireAnswer(t, batch[i], f.solutions[i], 0, outcome.Result)
		}
		requireReusable(t, s)
	})
}

func TestCancelingEndsSolutionsWithTheError(t *testing.T) {
	eachBackend(t, func(t *testing.T, b sudoku.Backend) {
		s := solverFor(t, sudoku.Settings{Backend: b})
		ctx, cancel := context.WithCancel(t.Context())
		defer cancel()
		var last error
		for _, err := range s.Solutions(ctx, emptyPuzzle(sudoku.Classic())) {
			require.NoError(t, last, "nothing follows an error")
			last = err
			cancel()
		}
		require.ErrorIs(t, last, context.Canceled)
		requireReusable(t, s)
	})
}

func TestTimeoutIsPerPuzzle(t *testing.T) {
	f := corpus()[0]
	empty := emptyPuzzle(f.shape)
	eachBackend(t, func(t *testing.T, b sudoku.Backend) {
		s := solverFor(t, sudoku.Settings{Backend: b, Timeout: 5 * time.Millisecond})
		// On a busy machine even the easy puzzle may run out of time, but not every time.
		for range 100 {
			outcomes, err := s.CountBatch(t.Context(), nil, []sudoku.Puzzle{empty, f.puzzles[0]}, 0)
			require.NoError(t, err)
			require.ErrorIs(t, outcomes[0].Err, context.DeadlineExceeded)
			require.False(t, outcomes[0].Exact)
			if outcomes[1].Err == nil {
				requireAnswer(t, f.puzzles[0], f.solutions[0], 0, outcomes[1].Result)
				return
			}
		}
		require.Fail(t, "the puzzle after a timeout never gets its own time")
	})
}
