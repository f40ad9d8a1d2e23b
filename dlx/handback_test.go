package dlx

import (
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/exactcover/dlx/internal/engine"
	"example.com/exactcover/dlx/internal/enginetest"
	"example.com/exactcover/dlx/internal/schedule"
)

// The search here takes part only once the other method has handed back an easier query.
func TestWhatIsHandedBackHasTheSameCount(t *testing.T) {
	for name, helper := range map[string]func(methodTable) method{"sifter": methodTable.sifter, "diver": methodTable.diver} {
		var restarts int
		for seed := range uint64(40) {
			p, threads := enginetest.Sparse(seed), 1+int(seed%2)
			links, err := NewSolver(p, Settings{Engine: Links})
			require.NoError(t, err)
			want, err := links.Count(t.Context(), 0)
			require.NoError(t, err)
			if want.Count.Is(0) {
				continue
			}
			table := newMethodTable(engine.NewMatrix(p), Settings{Threads: threads}, nil)
			var restarted atomic.Bool
			search := table.cells(level)
			search.Share = func(q *schedule.Query, _ uint64) float64 {
				if q.Unblocked || q.Guide != nil {
					restarted.Store(true)
					return 1
				}
				return 0
			}
			got, err := schedule.New(table.m, []method{search, helper(table)}, threads).Run(t.Context(), schedule.Query{Limit: 1 << 40})
			require.NoError(t, err)
			if restarted.Load() {
				require.Equal(t, want.Count, got.Count, "%s, seed %d", name, seed)
				require.NoError(t, p.Verify(got.First))
				restarts++
			}
		}
		require.Greater(t, restarts, 10, name)
	}
}
