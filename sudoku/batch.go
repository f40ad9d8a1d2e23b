package sudoku

import (
	"context"
	"errors"
	"slices"
)

// CountBatch counts the solutions of each puzzle up to limit, on the calling
// goroutine, and appends an outcome for each to outcomes. It reuses the
// Solution grids that it finds in the spare capacity of outcomes, so passing
// the previous batch's outcomes[:0] allocates nothing.
//
// An outcome does not depend on the other puzzles of its batch. Its count is
// that of [Solver.Count]; its Stats, and which of several solutions it holds,
// may differ from those.
//
// If ctx ends, CountBatch returns its error with the outcomes of the puzzles
// before the first unfinished one.
func (s *Solver) CountBatch(ctx context.Context, outcomes []Outcome, puzzles []Puzzle, limit uint64) ([]Outcome, error) {
	if err := ctx.Err(); err != nil {
		return outcomes, err
	}
	start := len(outcomes)
	outcomes = slices.Grow(outcomes, len(puzzles))[:start+len(puzzles)]
	added := outcomes[start:]
	searcher := s.workspace().searcher
	searchTogether(ctx, searcher, puzzles, limit, added)
	for i := range added {
		switch outcome := &added[i]; {
		case outcome.Err != nil && ctx.Err() != nil:
			return outcomes[:start+i], ctx.Err()
		case outcome.Err != nil:
			outcome.Err = s.search(ctx, searcher, puzzles[i], query{limit: limit}, &outcome.Result)
			if err := ctx.Err(); err != nil && errors.Is(outcome.Err, err) {
				return outcomes[:start+i], err
			}
		case outcome.Count.Is(0):
			// Only a valid puzzle has a solution, so the others were not checked.
			if outcome.Err = puzzles[i].Validate(); errors.Is(outcome.Err, ErrMalformed) {
				outcome.Exact = false
			}
		}
	}
	return outcomes, nil
}

// BatchSize returns how many puzzles of a shape [Solver.CountBatch] needs at once
// to reach its full speed. It is 1 unless the backend searches them in vector lanes.
func (b Backend) BatchSize(shape *Shape) int {
	// Lanes idle at the end of a batch, while its slowest puzzles finish, and a large
	// batch leaves the cache. Of 1024, 2048 and 4096, this did best on the public sets.
	const vectorBatch = 2048
	if shape == classic && b.hasLanes() {
		return vectorBatch
	}
	return 1
}

// BatchSize is [Backend.BatchSize] for the backend of s.
func (s *Solver) BatchSize(shape *Shape) int { return s.settings.Backend.BatchSize(shape) }

// A batchSearcher is a backend that gains from seeing many puzzles at once.
type batchSearcher interface {
	// searchBatch settles the puzzles that take little time, valid or not, and
	// gives the outcomes of the others errPending.
	searchBatch(ctx context.Context, puzzles []Puzzle, limit uint64, outcomes []Outcome)
}

var errPending = errors.New("not searched yet")

func searchTogether(ctx context.Context, s searcher, puzzles []Puzzle, limit uint64, outcomes []Outcome) {
	if s, ok := s.(batchSearcher); ok {
		s.searchBatch(ctx, puzzles, limit, outcomes)
		return
	}
	for i := range outcomes {
		outcomes[i].Err = errPending
	}
}
