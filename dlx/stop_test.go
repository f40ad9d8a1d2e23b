package dlx_test

import (
	"context"
	"runtime"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"example.com/exactcover/cover"
	"example.com/exactcover/dlx"
	"example.com/exactcover/dlx/internal/enginetest"
)

// requireNoLeak fails the test if it ends with more goroutines than it has now.
func requireNoLeak(t *testing.T) {
	if runtime.GOOS == "js" { // the runtime keeps a goroutine of its own for each event that it is handling
		return
	}
	before := runtime.NumGoroutine()
	t.Cleanup(func() {
		for deadline := time.Now().Add(time.Minute); runtime.NumGoroutine() > before; time.Sleep(time.Millisecond) {
			require.True(t, time.Now().Before(deadline), "goroutines leaked")
		}
	})
}

func soon(t *testing.T) context.Context {
	ctx, cancel := context.WithTimeout(t.Context(), 5*time.Millisecond)
	t.Cleanup(cancel)
	return ctx
}

// oddMatchings asks to pair off an odd number of items. Halves of options would
// do it, so no linear bound sees that there is no solution.
func oddMatchings(n int) *cover.Problem {
	return enginetest.Build(func(b *cover.Builder) {
		items := enginetest.Items(b.Primary, "person", n)
		for i, a := range items {
			for _, other := range items[:i] {
				b.Option(a, other)
			}
		}
	})
}

// Each search here would take years, so the test hangs if a deadline is missed.
func TestDeadlineEndsEverySearch(t *testing.T) {
	for name, p := range map[string]*cover.Problem{
		"no solutions":   oddMatchings(41),
		"many solutions": enginetest.Independent(40, 5),
		"multiplicities": enginetest.BinaryMatrices(20, cover.Bounds{Min: 0, Max: 20}),
	} {
		t.Run(name, func(t *testing.T) {
			forEachSetting(t, p, dlx.MemoOff, []int{1, 4}, func(t *testing.T, s *dlx.Solver) {
				requireNoLeak(t)
				result, err := s.Count(soon(t), 0)
				require.ErrorIs(t, err, context.DeadlineExceeded)
				require.False(t, result.Exact)

				for _, err = range s.Solutions(soon(t)) {
				}
				require.ErrorIs(t, err, context.DeadlineExceeded)

				ranking, err := s.Cheapest(soon(t), 1<<30)
				require.ErrorIs(t, err, context.DeadlineExceeded)
				require.False(t, ranking.Exact)

				_, err = s.Estimate(soon(t), dlx.EstimateSettings{Probes: 1 << 30})
				require.ErrorIs(t, err, context.DeadlineExceeded)
			})
		})
	}
}

func TestSolverIsReusableAfterEveryExit(t *testing.T) {
	const total = 4140
	p := enginetest.Partitions(8)
	forEachSetting(t, p, dlx.MemoOff, []int{1, 4}, func(t *testing.T, s *dlx.Solver) {
		requireNoLeak(t)
		// Late enough for the search to have moved to the threads.
		listUntil := func(ctx context.Context, exit func() (goOn bool)) (last error) {
			seen := 0
			for _, last = range s.Solutions(ctx) {
				if seen++; seen == total-10 && !exit() {
					break
				}
			}
			return last
		}
		require.NoError(t, listUntil(t.Context(), func() bool { return false }))
		requireCount(t, p, s, 0, total)

		ctx, cancel := context.WithCancel(t.Context())
		require.ErrorIs(t, listUntil(ctx, func() bool { cancel(); return true }), context.Canceled)
		requireCount(t, p, s, 0, total)

		require.Panics(t, func() { _ = listUntil(t.Context(), func() bool { panic("in the loop's body") }) })
		requireCount(t, p, s, 0, total)
	})
}

func TestProgressGrows(t *testing.T) {
	for _, threads := range []int{1, 4} {
		ctx, cancel := context.WithCancel(t.Context())
		var reports []dlx.Progress
		s := newSolver(t, enginetest.Independent(20, 4), dlx.Settings{
			Engine: dlx.Links, Threads: threads,
			Progress: func(p dlx.Progress) {
				if len(reports) == 0 && p.Fraction > 0 || len(reports) == 1 && p.Fraction > reports[0].Fraction {
					reports = append(reports, p)
				}
				if len(reports) == 2 {
					cancel()
				}
			},
		})
		_, err := s.Count(ctx, 0)
		cancel()
		require.ErrorIs(t, err, context.Canceled)
		for _, p := range reports {
			// In a tree as even as this one, the fraction is the part found.
			found, _ := p.Count.Uint64()
			require.InEpsilon(t, float64(found)/(1<<40), p.Fraction, 0.01)
			require.InEpsilon(t, p.Elapsed.Seconds()/p.Fraction, (p.Elapsed + p.Left).Seconds(), 0.01)
		}
	}
}
