package sudokucmd

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"
	"sync"
	"sync/atomic"

	"example.com/exactcover/cmd/internal/cli"
	"example.com/exactcover/cmd/internal/sudokucmd/stream"
	"example.com/exactcover/cmd/internal/sudokucmd/verdict"
	"example.com/exactcover/sudoku"
	"example.com/exactcover/sudoku/logic"
)

var rateCommand = cli.Command{
	Use:   "rate [FILE or SET ...]",
	Short: "Say how hard each puzzle is for a person",
	Long: `Say how hard each classic 9x9 puzzle is, on the scale of Sudoku Explainer 1.2.1.

Each puzzle gets one line: the rating of its hardest step (ER), of the hardest
step up to the first placement (EP) and of the first step (ED), then its level
and its hardest technique. A puzzle that is not unique gets its verdict, as from
"check", and makes the exit status 1.

The levels are these ranges of ER:
`,
	Example: `  dlx sudoku rate puzzles.txt
  dlx sudoku rate --json --timeout 2s hard`,
	Define: func(cmd *cli.Command) cli.Action {
		cmd.Long += levelTable()
		var f logicFlags
		f.addTo(cmd)
		f.AddColumnsFlag(cmd, "er", "ep", "ed", "level", "technique")
		return func(ctx context.Context, run *cli.Run, args []string) error {
			var counts levelCounts
			err := f.reason(ctx, run, args, counts.rate)
			if run.Stats && err == nil && run.Out.Flush() == nil {
				run.Notef("%v", &counts)
			}
			return err
		}
	},
}

// levelCounts has the number of puzzles that were given each level.
type levelCounts [logic.Extreme + 1]atomic.Int64

func (c *levelCounts) String() string {
	var parts []string
	for _, level := range logic.Levels() {
		parts = append(parts, cli.Grouped(c[level].Load())+" "+level.String())
	}
	return strings.Join(parts, ", ")
}

func levelTable() string {
	var lines []string
	for _, level := range logic.Levels() {
		lowest, highest := level.Range()
		lines = append(lines, fmt.Sprintf("  %-8v %v to %v", level, lowest, highest))
	}
	return strings.Join(lines, "\n")
}

// logicFlags are what rate and hint have in common.
type logicFlags struct {
	searchFlags
	exact bool
}

func (f *logicFlags) addTo(cmd *cli.Command) {
	f.Input.AddTo(cmd)
	cmd.Switch(&f.exact, "exact", "always take the easiest step, even after one above 9.3; several times slower there")
}

// A reasoner is one thread's rater, with the searcher that reports the verdicts of "check".
type reasoner struct {
	*searcher
	*logic.Rater
}

// reason calls answer for every record that could be read.
func (f *logicFlags) reason(ctx context.Context, run *cli.Run, args []string, answer func(context.Context, *reasoner, int) error) error {
	raters := sync.Pool{New: func() any { return &logic.Rater{Exact: f.exact} }}
	return f.search(ctx, run, args, func(ctx context.Context, s *searcher) error {
		r := &reasoner{s, raters.Get().(*logic.Rater)}
		defer raters.Put(r.Rater)
		for i := range s.batch.Len() {
			ctx, cancel := cli.WithTimeout(ctx, run.Timeout)
			err := answer(ctx, r, i)
			if err != nil {
				err = r.fail(i, err)
			}
			cancel()
			if err = cmp.Or(err, s.out.Spill()); err != nil {
				return err
			}
		}
		return nil
	})
}

// fail reports why record i has no answer. It returns an error if the run cannot go on.
func (r *reasoner) fail(i int, err error) error {
	outcome := sudoku.Outcome{Err: err}
	switch {
	case errors.Is(err, logic.ErrNoSolution):
		return r.report(&answer{index: i, outcome: &outcome, verdict: verdict.None})
	case errors.Is(err, sudoku.ErrNotUnique):
		return r.report(&answer{index: i, outcome: &outcome, verdict: verdict.Multiple})
	}
	return r.reportFailure(i, err)
}

func (c *levelCounts) rate(ctx context.Context, r *reasoner, i int) error {
	d, err := r.Rate(ctx, r.batch.Puzzles()[i])
	if err != nil {
		return err
	}
	a := answer{index: i, outcome: new(sudoku.Outcome)}
	r.count(&a)
	c[d.Level()].Add(1)
	switch {
	case r.run.JSON:
		r.out.Text, err = cli.AppendJSON(r.out.Text, struct {
			stream.Origin
			Verdict   string          `json:"verdict"`
			ER        logic.Rating    `json:"er"`
			EP        logic.Rating    `json:"ep"`
			ED        logic.Rating    `json:"ed"`
			Level     logic.Level     `json:"level"`
			Technique logic.Technique `json:"technique"`
			Unread    []string        `json:"unread,omitempty"`
		}{r.batch.Origin(i), qualified(verdict.Unique, a.unread), d.ER, d.EP, d.ED, d.Level(), d.Hardest, a.unread})
	case r.run.Terminal && r.batch.Alone && a.unread == nil:
		r.out.Text = fmt.Appendf(r.out.Text, "%v: ER %v (%s), EP %v, ED %v\n", d.Level(), d.ER, d.Hardest, d.EP, d.ED)
	default:
		r.out.Text = endLine(fmt.Appendf(r.out.Text, "%v\t%v\t%v\t%v\t%s", d.ER, d.EP, d.ED, d.Level(), d.Hardest), len(r.out.Text), a.unread)
	}
	return err
}
