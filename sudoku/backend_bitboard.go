package sudoku

import (
	"context"

	"example.com/exactcover/cover"
	"example.com/exactcover/internal/turns"
	"example.com/exactcover/sudoku/internal/bitboard"
)

// bitboardPollNodes is the work between looks at the context: about half a millisecond.
const bitboardPollNodes = 2048

// A bitboardSearcher runs the Bitboard backend.
type bitboardSearcher struct {
	lead   bitboardLister
	rescue rescue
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
	s.rescue.start(p, q)
	defer s.rescue.stop()
	goOn := func(found uint64) bool { return turns.Err(ctx) == nil && s.rescue.spend(bitboardPollNodes, found) }
	if ctx.Err() == nil && s.lead.list(p, q, r, bitboardPollNodes, goOn) {
		return nil
	}
	return s.rescue.finish(ctx, r)
}

// A bitboardLister is one search on bit boards.
type bitboardLister struct {
	solver bitboard.Solver
	grid   [classicCells]Value
}

// list is like searcher.search, but after every pollNodes it tells goOn the count
// so far. It returns false if that made it give up.
func (l *bitboardLister) list(p Puzzle, q query, r *Result, pollNodes uint64, goOn func(found uint64) bool) (finished bool) {
	bitboard.Load(&l.solver, p.Clues, p.Marks)
	var count uint64
	for pollAt, going := pollNodes, true; going && !finished; {
		switch l.solver.Next(pollAt) {
		case bitboard.Exhausted:
			r.Exact, finished = true, true
		case bitboard.Paused:
			pollAt, going = pollAt+pollNodes, goOn(count)
		case bitboard.Found:
			if count++; count == 1 {
				r.Solution = append(r.Solution, l.solution()...)
			}
			finished = q.visit != nil && !q.visit(l.solution()) || count == q.limit
		}
	}
	r.Count, r.Stats = cover.CountOf(count), Stats{Guesses: l.solver.Guesses, Nodes: l.solver.Nodes}
	return finished
}

func (l *bitboardLister) solution() Grid {
	bitboard.Solution(&l.solver, l.grid[:])
	return l.grid[:]
}
