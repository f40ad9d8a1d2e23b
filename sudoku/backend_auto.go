package sudoku

import "context"

// quickNodes is the bitboard's try at a lone puzzle. Most puzzles take fewer
// nodes, and so are done before they could have spread over the lanes.
const quickNodes = 8

// An autoSearcher hands each search to the fastest backend that can do it. The
// choice rests on the puzzle and the query alone, never on their company.
type autoSearcher struct {
	classic, small, large lazySearcher
	quick                 bitboardSearcher
}

func autoBackend() backendInfo {
	return backendInfo{
		name:        Auto,
		description: "the fastest backend that applies: simd or bitboard for classic 9x9, bits below that, else cells",
		givesSteps:  true,
		newSearcher: func() searcher {
			s := new(autoSearcher)
			s.classic.backend, s.small.backend, s.large.backend = SIMD, Bits, Cells
			if SIMD.Available() != nil {
				s.classic.backend = Bitboard
			}
			return s
		},
	}
}

func (s *autoSearcher) search(ctx context.Context, p Puzzle, q query, r *Result) error {
	switch {
	case p.Shape == classic && q.steps == nil:
		return s.searchClassic(ctx, p, q, r)
	case p.Shape.size < classic.size:
		return s.small.get().search(ctx, p, q, r)
	}
	// From 9x9 up, a sparse grid can trap an engine that does not learn.
	return s.large.get().search(ctx, p, q, r)
}

func (s *autoSearcher) searchClassic(ctx context.Context, p Puzzle, q query, r *Result) error {
	if s.classic.backend == Bitboard || q.visit != nil { // visits cannot be taken back
		return s.classic.get().search(ctx, p, q, r)
	}
	if err := s.quick.searchWithin(ctx, p, q, r, quickNodes); err != errPending {
		return err
	}
	return startOver(ctx, s.classic.get(), p, q, r)
}

func (s *autoSearcher) searchBatch(ctx context.Context, puzzles []Puzzle, limit uint64, outcomes []Outcome) {
	searchTogether(ctx, s.classic.get(), puzzles, limit, outcomes)
}

// A lazySearcher spares auto the set-up of a backend that it never uses.
type lazySearcher struct {
	backend  Backend
	searcher searcher
}

func (l *lazySearcher) get() searcher {
	if l.searcher == nil {
		info, _ := l.backend.info()
		l.searcher = info.newSearcher()
	}
	return l.searcher
}
