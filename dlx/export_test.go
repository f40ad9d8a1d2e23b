package dlx

import (
	"context"

	"example.com/exactcover/cover"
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
	s.searcher.lead = newWorker(s.searcher.matrix, nil)
	return searchRelaxed(s.searcher, query{limit: limit}, prefix, func(int64) bool { return true })
}
