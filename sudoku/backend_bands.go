package sudoku

import (
	"context"

	"example.com/exactcover/cover"
	"example.com/exactcover/sudoku/internal/bands"
)

// A bandsSearcher runs the Bands backend. Its tables are too large to keep between puzzles.
type bandsSearcher struct{}

func bandsBackend() backendInfo {
	return backendInfo{
		name:        Bands,
		description: "counts only: sums over the ways to fill each band, and lists nothing",
		classicOnly: true,
		countsOnly:  true,
		ownThreads:  true,
		newSearcher: func() searcher { return bandsSearcher{} },
	}
}

// CountsOnly reports whether b counts solutions without finding any. It cannot
// list them, and its results have no Solution.
func (b Backend) CountsOnly() bool {
	info, _ := b.info()
	return info.countsOnly
}

// CountsOnly is [Backend.CountsOnly] for the backend of s.
func (s *Solver) CountsOnly() bool { return s.backend.countsOnly }

func (bandsSearcher) search(ctx context.Context, p Puzzle, q query, r *Result) error {
	return countByBands(ctx, planBands(p), q, r)
}

func planBands(p Puzzle) *bands.Plan {
	var grid bands.Grid
	for cell := range Cell(classicCells) {
		grid[cell/9][cell%9] = bands.Digits(p.Allowed(cell))
	}
	return bands.NewPlan(&grid)
}

func countByBands(ctx context.Context, plan *bands.Plan, q query, r *Result) (err error) {
	query := bands.Query{Limit: q.limit, Threads: q.threads}
	if q.progress != nil {
		query.Progress = func(count cover.Count, fraction float64) { q.progress(Progress{count, fraction}) }
	}
	r.Count, err = plan.Count(ctx, query)
	r.Exact = err == nil && (q.limit == 0 || !r.Count.Is(q.limit))
	return err
}
