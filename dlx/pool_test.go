package dlx

import (
	"context"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"example.com/exactcover/cover"
	"example.com/exactcover/dlx/internal/enginetest"
)

// In this tree the first branch of each of the top 40 choices ends at once, so
// dealing out the top levels would leave nearly all the work to one thread.
func TestLopsidedTreeKeepsEveryThreadBusy(t *testing.T) {
	p := enginetest.Build(func(b *cover.Builder) {
		spine, bush := enginetest.Items(b.Primary, "s", 40), enginetest.Items(b.Primary, "b", 40)
		for i, item := range spine {
			b.Option(slices.Concat(spine[i:], bush)...)
			b.Option(item)
		}
		for _, item := range slices.Repeat(bush, 50) {
			b.Option(item)
		}
	})
	s, err := NewSolver(p, Settings{Engine: Links, Threads: 4})
	require.NoError(t, err)
	resting := func(w *worker) bool { return w == nil || w.polls < 10 }
	for patience := 10 * time.Millisecond; ; patience *= 2 {
		require.Less(t, patience, time.Minute, "some thread never had a long job")
		ctx, cancel := context.WithTimeout(t.Context(), patience)
		_, err := s.Count(ctx, 0)
		cancel()
		require.ErrorIs(t, err, context.DeadlineExceeded)
		if !slices.ContainsFunc(s.searcher.workers[s.searcher.engines[goalCount]], resting) {
			return
		}
	}
}
