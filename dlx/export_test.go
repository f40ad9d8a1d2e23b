package dlx

import (
	"context"

	"example.com/exactcover/cover"
)

// CheapestByDeepening treats a small problem as Cheapest treats a large one.
func (s *Solver) CheapestByDeepening(ctx context.Context, k int, prefix ...cover.Decision) (Ranking, error) {
	return s.cheapest(ctx, k, prefix, 0)
}
