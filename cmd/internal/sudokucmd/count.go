package sudokucmd

import (
	"context"
	"math"
	"sync/atomic"

	"example.com/exactcover/cmd/internal/cli"
	"example.com/exactcover/cmd/internal/sudokucmd/verdict"
	"example.com/exactcover/sudoku"
)

const defaultLimit = 1_000_000

type countFlags struct {
	searchFlags
	limit uint64
	// These say whether a puzzle has reached the limit that can be counted without listing, and one that cannot.
	countableCapped, draftCapped atomic.Bool
}

var countCommand = cli.Command{
	Use:   "count [FILE or SET ...]",
	Short: "Count the solutions of each puzzle",
	Long: `Count the solutions of each puzzle.

Each puzzle gets one line: the count, or ">=N" if the search stopped at the
limit or timed out. With --limit 0 the count is exact, and for a classic puzzle
seldom slow: even the empty grid is counted without listing it. For a variant
with very many solutions, use "estimate". A long count uses all the threads.`,
	Example: `  dlx sudoku count multi
  echo ................ | dlx sudoku count
  dlx sudoku count --limit 0 --timeout 1m sparse.txt`,
	Define: func(cmd *cli.Command) cli.Action {
		f := countFlags{limit: defaultLimit}
		f.addTo(cmd)
		f.onlyCounts = true
		cli.Number(cmd, &f.limit, "limit", 0, math.MaxUint64, "stop at `N` solutions; 0 is no limit")
		return func(ctx context.Context, run *cli.Run, args []string) error {
			err := f.search(ctx, run, args, f.answer)
			if f.draftCapped.Load() {
				run.Summaryf("counting stopped at the limit of %s; \"dlx sudoku estimate\" says in a second about how many there are", cli.Grouped(f.limit))
			}
			if f.countableCapped.Load() {
				run.Summaryf("counting stopped at the limit of %s; --limit 0 gives the exact count", cli.Grouped(f.limit))
			}
			return err
		}
	},
}

// answer counts the quick puzzles of a batch together, and the long ones one by one.
func (f *countFlags) answer(ctx context.Context, s *responder) (stopped error) {
	puzzles, together := s.Puzzles(), f.limit
	if f.limit == 0 || f.limit > defaultLimit {
		together = soloFrom
	}
	if s.Leads() {
		s.outcomes = make([]sudoku.Outcome, len(puzzles))
	} else {
		stopped = s.countBatch(ctx, together)
	}
	for i := range s.outcomes {
		o := &s.outcomes[i]
		if s.Leads() || together != f.limit && o.Count.Is(together) {
			err := s.solo(i, func(solver *sudoku.Solver) {
				o.Result, o.Err = solver.Count(ctx, puzzles[i], f.limit)
				o.Solution = nil // it is the solver's, which the next batch may have
			})
			if err != nil {
				return err
			}
		}
		a := s.judge(i, o)
		f.classify(a, puzzles[i].Shape)
		if err := s.report(a); err != nil {
			return err
		}
	}
	return stopped
}

func (f *countFlags) classify(a *answer, shape *sudoku.Shape) {
	a.counting = a.verdict != verdict.Unreadable
	switch {
	case a.verdict == verdict.Unreadable || a.verdict == verdict.TimedOut:
	case f.limit > 0 && a.outcome.Count.Is(f.limit):
		// Even if the search ended there, which one backend may see and another not.
		if a.verdict = verdict.Capped; shape == sudoku.Classic() || !shape.HasRules() && shape.Size() < 9 {
			f.countableCapped.Store(true)
		} else {
			f.draftCapped.Store(true)
		}
	default:
		a.verdict = verdict.Counted
	}
}
