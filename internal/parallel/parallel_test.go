package parallel_test

import (
	"context"
	"errors"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/exactcover/internal/parallel"
)

func TestEachJobRunsOnce(t *testing.T) {
	for _, threads := range []int{0, 1, 3, 200} {
		runs, perThread := make([]int, 100), make([]int, max(threads, 1))
		require.NoError(t, parallel.For(t.Context(), threads, len(runs), func(thread, job int) error {
			runs[job]++
			perThread[thread]++ // a race, if two calls share a thread number
			return nil
		}))
		for _, n := range runs {
			require.Equal(t, 1, n)
		}
	}
}

func TestAnErrorOrTheContextStopsTheRest(t *testing.T) {
	failed, last := errors.New("failed"), 0
	require.Equal(t, failed, parallel.For(t.Context(), 1, 100, func(_, job int) error {
		if last = job; job == 7 {
			return failed
		}
		return nil
	}))
	require.Equal(t, 7, last)

	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	require.Equal(t, context.Canceled, parallel.For(ctx, 4, 1<<30, func(_, _ int) error { cancel(); return nil }))
}
