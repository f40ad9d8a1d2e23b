package sudokucmd

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"sync/atomic"

	"example.com/exactcover/cmd/internal/cli"
	"example.com/exactcover/cmd/internal/sudokucmd/stream"
	"example.com/exactcover/cmd/internal/sudokucmd/verdict"
	"example.com/exactcover/sudoku"
	"example.com/exactcover/sudoku/format"
)

type estimateFlags struct {
	searchFlags
	seed         uint64
	anyUnbounded atomic.Bool
}

var estimateCommand = cli.Command{
	Use:   "estimate [FILE or SET ...]",
	Short: "Estimate the solutions of a draft that has too many to count",
	Long: `Estimate the solutions of a draft that has too many to count.

Each puzzle takes about a second, and gets one line: the estimate, and the two
ends of its 95% interval. If the solutions are quickly counted, all three are
their number. If random probes cannot support an interval, both ends are "-",
and there may be far more solutions than the estimate says.`,
	Example: `  echo '.Thermo~R1C1~R1C2~R1C3~R1C4' | dlx sudoku estimate`,
	Define: func(cmd *cli.Command) cli.Action {
		var f estimateFlags
		f.addTo(cmd)
		f.onlyCounts, f.Input.Unread = true, format.RefuseUnread
		cli.Number(cmd, &f.seed, "seed", 0, math.MaxUint64, "seed the probes with `N`")
		return func(ctx context.Context, run *cli.Run, args []string) error {
			err := f.search(ctx, run, args, f.answer)
			if f.anyUnbounded.Load() && run.Out.Flush() == nil {
				run.Notef("\"-\" is no interval: the probes met too few solutions, so there may be far more; \"dlx sudoku count\" may get further")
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

func (f *estimateFlags) answer(ctx context.Context, s *searcher) error {
	for i, p := range s.batch.Puzzles() {
		estimate, err := s.solver.Estimate(ctx, p, f.seed)
		if estimate.Exact || err == nil { // clashing clues have exactly none
			err = f.write(s, i, estimate)
		} else {
			err = s.reportFailure(i, err)
		}
		if err := cmp.Or(err, s.out.Spill()); err != nil {
			return err
		}
	}
	return nil
}

func (f *estimateFlags) write(s *searcher, i int, e sudoku.Estimate) (err error) {
	s.batch.Tally.Add(verdict.Answered)
	record := estimateRecord{Origin: s.batch.Origin(i), Verdict: "estimated", Mean: e.Mean, Exact: e.Exact}
	if e.Bounded() {
		record.Low, record.High = &e.Low, &e.High
	} else {
		f.anyUnbounded.Store(true)
	}
	switch {
	case s.run.JSON:
		s.out.Text, err = cli.AppendJSON(s.out.Text, record)
	case e.Exact:
		s.out.Text = fmt.Appendf(s.out.Text, "%d\t%[1]d\t%[1]d\n", e.Count)
	case e.Bounded():
		s.out.Text = fmt.Appendf(s.out.Text, "%.3g\t%.3g\t%.3g\n", e.Mean, e.Low, e.High)
	default:
		s.out.Text = fmt.Appendf(s.out.Text, "%.3g\t-\t-\n", e.Mean)
	}
	return err
}
