package dlx

import (
	"context"

	"example.com/exactcover/cover"
	"example.com/exactcover/dlx/internal/schedule"
)

// CheapestWays returns Cheapest, and forms of it in which one of its methods does
// nearly all the work, even on a small problem.
func (s *Solver) CheapestWays() []func(context.Context, int, ...cover.Decision) (Ranking, error) {
	ways := []func(context.Context, int, ...cover.Decision) (Ranking, error){s.Cheapest}
	for _, shares := range []costTurns{{pricing: 1e9}, {engine: 4, first: 4, pricing: 2000}} {
		ways = append(ways, func(ctx context.Context, k int, prefix ...cover.Decision) (Ranking, error) {
			return s.cheapest(ctx, k, prefix, shares)
		})
	}
	return ways
}

// CountRelaxed has the relaxation alone make a count, and reports whether it settled it.
func (s *Solver) CountRelaxed(limit uint64, prefix ...cover.Decision) (Result, bool) {
	relaxer := newMethodTable(s.matrix, s.settings, &s.refutation).relaxer(Auto)
	answer, _ := schedule.New(s.matrix, []method{relaxer}, 1).Run(context.Background(), schedule.Query{Prefix: prefix, Limit: limit})
	return Result{Count: answer.Count, Solution: answer.First}, answer.Exact || limit > 0 && answer.Count.Is(limit)
}

// CountSimplified makes a count in which the simplifier goes first, and only a plain search stands beside it.
func (s *Solver) CountSimplified(ctx context.Context, limit uint64, prefix ...cover.Decision) (Result, error) {
	table := newMethodTable(s.matrix, s.settings, &s.refutation)
	rows := []method{table.simplifier(Auto), table.cells(shares{1e-3, 1e-3})}
	scheduler := schedule.New(s.matrix, rows, s.settings.Threads)
	scheduler.Remainder = table.remainder
	answer, err := scheduler.Run(ctx, schedule.Query{Prefix: prefix, Limit: limit})
	return Result{Count: answer.Count, Exact: answer.Exact, Solution: answer.First, Stats: Stats(answer.Stats)}, err
}
