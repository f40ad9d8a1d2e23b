package sudokucmd

import (
	"context"
	"fmt"
	"math"
	"sync/atomic"

	"example.com/exactcover/cmd/internal/cli"
	"example.com/exactcover/cmd/internal/sudokucmd/stream"
	"example.com/exactcover/cmd/internal/sudokucmd/verdict"
	"example.com/exactcover/sudoku/format"
)

type estimateFlags struct {
	stream.Pipeline
	seed         uint64
	anyUnbounded atomic.Bool
}

var estimateCommand = cli.Command{
	Use:   "estimate [FILE or SET ...]",
	Short: "Estimate the solutions of a draft that has too many to count",
	Long: `Each puzzle takes about a second, or four if its solutions are rare, and gets one
line: the estimate, and the two ends of its 95% interval. If the solutions are
quickly counted, all three are their number. If random probes cannot support an
interval, both ends are "-", and there may be far more solutions than it says.

To set a puzzle, add rules to a draft until one solution is left. In ISS text each
is a dot, a name and arguments after tildes, and may have a line of its own.`,
	Example: `  echo '.Thermo~R1C1~R1C2~R1C3~R1C4.Cage~7~R4C1~R5C1.~R9C9_5' > draft.txt
  dlx sudoku estimate draft.txt
  dlx sudoku candidates draft.txt                     what is still open?
  dlx sudoku check --explain draft.txt                why several, or none?
  dlx sudoku minimize --rules draft.txt -o final.txt  once unique, drop what is spare
  dlx sudoku convert --to pdf final.txt -o final.pdf`,
	Define: func(cmd *cli.Command) cli.Action {
		var f estimateFlags
		f.AddTo(cmd)
		f.OnlyCounts, f.Input.Unread = true, format.RefuseUnread
		cli.Number(cmd, &f.seed, "seed", 0, math.MaxUint64, "seed the probes with `N`")
		return func(ctx context.Context, run *cli.Run, args []string) error {
			err := f.Run(ctx, run, args, stream.OneByOne(f.answer))
			if f.anyUnbounded.Load() {
				run.Summaryf("\"-\" is no interval: the probes met too few solutions, so there may be far more; \"dlx sudoku count\" may get further")
			}
			return err
		}
	},
}

type estimateRecord struct {
	stream.Origin
	Verdict string  `json:"verdict"`
	Mean    float64 `json:"mean"`
	// These are null if the probes support no interval.
	Low   *float64 `json:"low"`
	High  *float64 `json:"high"`
	Exact bool     `json:"exact"`
}

func (f *estimateFlags) answer(ctx context.Context, t *stream.Thread, i int) error {
	e, err := t.Solver.Estimate(ctx, t.Puzzles()[i], f.seed)
	if err != nil && !e.Exact { // clashing clues have exactly none
		return t.ReportFailure(i, err)
	}
	t.Tally.Add(verdict.Answered)
	record := estimateRecord{Origin: t.Origin(i), Verdict: "estimated", Mean: e.Mean, Exact: e.Exact}
	if e.Bounded() {
		record.Low, record.High = &e.Low, &e.High
	} else {
		f.anyUnbounded.Store(true)
	}
	switch {
	case t.Run.JSON:
		return t.Out.WriteJSON(record)
	case e.Exact:
		fmt.Fprintf(t.Out, "%d\t%[1]d\t%[1]d\n", e.Count)
	case e.Bounded():
		fmt.Fprintf(t.Out, "%.3g\t%.3g\t%.3g\n", e.Mean, e.Low, e.High)
	default:
		fmt.Fprintf(t.Out, "%.3g\t-\t-\n", e.Mean)
	}
	return nil
}
