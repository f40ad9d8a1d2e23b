package sudoku

import (
	"context"
	"math"

	"example.com/exactcover/cover"
	"example.com/exactcover/sudoku/internal/bitboard"
)

// bitboardPollNodes is the work between looks at the context: about a millisecond.
const bitboardPollNodes = 2048

// A bitboardSearcher runs the Bitboard backend.
type bitboardSearcher struct {
	solver bitboard.Solver
	grid   [81]Value
}

func bitboardBackend() backendInfo {
	return backendInfo{
		name:        Bitboard,
		description: "one bit board per digit with locked candidates, in plain Go",
		classicOnly: true,
		newSearcher: func() searcher { return new(bitboardSearcher) },
	}
}

func (s *bitboardSearcher) search(ctx context.Context, p Puzzle, q query, r *Result) error {
	return s.searchWithin(ctx, p, q, r, math.MaxUint64)
}

// searchWithin gives up with errPending soon after maxNodes.
func (s *bitboardSearcher) searchWithin(ctx context.Context, p Puzzle, q query, r *Result, maxNodes uint64) error {
	bitboard.Load(&s.solver, p.Clues, p.Marks)
	count, err := s.count(ctx, q, r, maxNodes)
	r.Count, r.Stats = cover.CountOf(count), Stats{Guesses: s.solver.Guesses, Nodes: s.solver.Nodes}
	return err
}

func (s *bitboardSearcher) count(ctx context.Context, q query, r *Result, maxNodes uint64) (count uint64, err error) {
	for pollAt := uint64(0); ; {
		switch s.solver.Next(pollAt) {
		case bitboard.Exhausted:
			r.Exact = true
			return count, nil
		case bitboard.Paused:
			if err := ctx.Err(); err != nil {
				return count, err
			}
			if s.solver.Nodes >= maxNodes {
				return count, errPending
			}
			pollAt = min(s.solver.Nodes+bitboardPollNodes, maxNodes)
		case bitboard.Found:
			if count++; count == 1 {
				r.Solution = append(r.Solution, s.solution()...)
			}
			if q.visit != nil && !q.visit(s.solution()) || count == q.limit {
				return count, nil
			}
		}
	}
}

func (s *bitboardSearcher) solution() Grid {
	bitboard.Solution(&s.solver, s.grid[:])
	return s.grid[:]
}
