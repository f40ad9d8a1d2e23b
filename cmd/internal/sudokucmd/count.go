package sudokucmd

import (
	"context"
	"math"
	"sync/atomic"

	"example.com/exactcover/cmd/internal/cli"
	"example.com/exactcover/cmd/internal/sudokucmd/stream"
	"example.com/exactcover/cmd/internal/sudokucmd/verdict"
	"example.com/exactcover/sudoku"
)

const defaultLimit = 1_000_000

type countFlags struct {
	stream.Pipeline
	limit uint64
	// These say whether a puzzle has reached the limit that can be counted without listing, and one that cannot.
	countableCapped, draftCapped atomic.Bool
}

var countCommand = cli.Command{
	Use:   "count [FILE or SET ...]",
	Short: "Count the solutions of each puzzle",
	Long: `Each puzzle gets one line: the count, or ">=N" if the search stopped at the
limit or timed out. With --limit 0 the count is exact, and for a classic puzzle
seldom slow: even the empty grid is counted without listing it. For a variant
with very many solutions, use "estimate". A long count uses all the threads.`,
	Example: `  dlx sudoku count multi
  echo ................ | dlx sudoku count
  dlx sudoku count --limit 0 --timeout 1m sparse.txt`,
	Define: func(cmd *cli.Command) cli.Action {
		f := countFlags{limit: defaultLimit}
		f.AddTo(cmd)
		f.OnlyCounts = true
		cli.Number(cmd, &f.limit, "limit", 0, math.MaxUint64, "stop at `N` solutions; 0 is no limit")
		return func(ctx context.Context, run *cli.Run, args []string) error {
			err := f.Run(ctx, run, args, f.answer)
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
func (f *countFlags) answer(ctx context.Context, t *stream.Thread) (stopped error) {
	puzzles, together := t.Puzzles(), f.limit
	if f.limit == 0 || f.limit > defaultLimit {
		together = stream.SoloFrom
	}
	if t.Leads() {
		t.Outcomes = make([]sudoku.Outcome, len(puzzles))
	} else {
		stopped = t.CountBatch(ctx, together)
	}
	for i := range t.Outcomes {
		o := &t.Outcomes[i]
		if t.Leads() || together != f.limit && o.Count.Is(together) {
			if err := t.CountSolo(ctx, i, f.limit); err != nil {
				return err
			}
		}
		a := t.Judge(i, o)
		f.classify(a, puzzles[i].Shape)
		if err := t.Report(a); err != nil {
			return err
		}
	}
	return stopped
}

func (f *countFlags) classify(a *stream.Answer, shape *sudoku.Shape) {
	a.Counting = a.Verdict != verdict.Unreadable
	switch {
	case a.Verdict == verdict.Unreadable || a.Verdict == verdict.TimedOut:
	case f.limit > 0 && a.Outcome.Count.Is(f.limit):
		// Even if the search ended there, which one backend may see and another not.
		if a.Verdict = verdict.Capped; shape == sudoku.Classic() || !shape.HasRules() && shape.Size() < 9 {
			f.countableCapped.Store(true)
		} else {
			f.draftCapped.Store(true)
		}
	default:
		a.Verdict = verdict.Counted
	}
}
