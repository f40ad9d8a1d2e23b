package sudoku

import (
	"context"

	"example.com/exactcover/dlx"
	"example.com/exactcover/internal/turns"
)

// Work is in nodes of the bitboard. BenchmarkTraps times the puzzles that need a
// rescue, and BenchmarkLatency those that do not.
const (
	rescueAfter = 4096 // several times what a hard puzzle with clues takes
	rescueShare = 0.25
	// The price of the rescuer's work between two looks at its context rises from the one to
	// the other. Traps fall within its first turns, and on truly hard puzzles it is of no use.
	firstPrice, lastPrice = 128, 640
)

// A rescue guards the lanes and the bitboard against their worst case: in a
// sparse grid, they can make millions of guesses without seeing that a few cells
// are short of digits. While they find no solution, a search that learns from its
// failures gets a share of the work, and may finish first.
type rescue struct {
	rota   turns.Rota
	rival  turns.Rival
	cells  coverSearcher
	result Result

	puzzle    Puzzle
	query     query
	leadFound uint64 // at the previous poll
}

func (s *rescue) start(p Puzzle, q query) {
	if s.rival.Run == nil {
		s.cells.settings = plainSettings(dlx.Cells)
		s.rival = turns.Rival{After: rescueAfter, Share: rescueShare, Run: s.run}
	}
	s.puzzle, s.query, s.leadFound = p, q, 0
	s.rota.Start(s.rival)
}

func (s *rescue) stop() {
	s.rota.Stop()
	s.puzzle, s.query = Puzzle{}, query{} // they are the caller's
}

// spend accounts for work of the lead, which has found so many solutions. It
// returns false once the rescuer has finished.
func (s *rescue) spend(work int64, found uint64) bool {
	stuck := found == s.leadFound && (found == 0 || s.query.visit == nil) // visits cannot be taken back
	s.leadFound = found
	return !stuck || s.rota.Spend(work)
}

func (s *rescue) run(spend func(int64) bool) bool {
	q := query{limit: s.query.limit}
	if s.query.visit != nil {
		q.limit = 1 // which shows that it had better do the listing
	}
	s.result = Result{Solution: s.result.Solution[:0]}
	price := int64(firstPrice)
	pay := func() bool {
		price = min(price+1, lastPrice)
		return spend(price)
	}
	return s.cells.search(&metered{context.Background(), pay}, s.puzzle, q, &s.result) == nil
}

// A metered context asks at each look whether to go on. The engines look after
// fixed amounts of work, so a search that it ends repeats on any machine.
type metered struct {
	context.Context
	goOn func() bool
}

func (c *metered) Err() error {
	if !c.goOn() {
		return context.Canceled
	}
	return c.Context.Err()
}

// finish ends a search that the lead has left unfinished in r.
func (s *rescue) finish(ctx context.Context, r *Result) error {
	if !s.rota.Settled() {
		return ctx.Err()
	}
	spent := r.Stats.plus(s.result.Stats)
	if s.query.visit == nil {
		*r = Result{s.result.Count, s.result.Exact, append(r.Solution[:0], s.result.Solution...), spent}
		return nil
	}
	err := s.cells.search(ctx, s.puzzle, query{limit: s.query.limit, visit: s.query.visit}, r)
	r.Stats = r.Stats.plus(spent)
	return err
}
