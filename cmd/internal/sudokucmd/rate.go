package sudokucmd

import (
	"context"
	"fmt"
	"strings"
	"sync/atomic"

	"example.com/exactcover/cmd/internal/cli"
	"example.com/exactcover/cmd/internal/sudokucmd/stream"
	"example.com/exactcover/cmd/internal/sudokucmd/verdict"
	"example.com/exactcover/sudoku/logic"
)

var rateCommand = cli.Command{
	Use:   "rate [FILE or SET ...]",
	Short: "Say how hard each puzzle is for a person",
	Long: `It takes classic 9x9 puzzles, and uses the scale of Sudoku Explainer 1.2.1.

Each puzzle gets one line: the rating of its hardest step (ER), of the hardest
step up to the first placement (EP) and of the first step (ED), then its level
and its hardest technique. A puzzle that is not unique gets its verdict, as from
"check", and makes the exit status 1.

The levels are these ranges of ER:`,
	Example: `  dlx sudoku rate puzzles.txt
  dlx sudoku rate --json --timeout 2s hard`,
	Define: func(cmd *cli.Command) cli.Action {
		for _, level := range logic.Levels() {
			lowest, highest := level.Range()
			cmd.Long += fmt.Sprintf("\n  %-8v %v to %v", level, lowest, highest)
		}
		var f stream.Pipeline
		addLogicFlags(cmd, &f)
		f.AddColumnsFlag(cmd, "er", "ep", "ed", "level", "technique")
		return func(ctx context.Context, run *cli.Run, args []string) error {
			var counts levelCounts
			err := f.Run(ctx, run, args, stream.OneByOne(counts.rate))
			if run.Stats && err == nil {
				run.Summaryf("%v", &counts)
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

// addLogicFlags adds the flags that rate and hint have in common.
func addLogicFlags(cmd *cli.Command, p *stream.Pipeline) {
	p.Input.AddTo(cmd)
	cmd.Switch(&p.Rater.Exact, "exact", "always take the easiest step, even after one above 9.3; several times slower there")
}

func (c *levelCounts) rate(ctx context.Context, t *stream.Thread, i int) error {
	ctx, cancel := cli.WithTimeout(ctx, t.Run.Timeout)
	defer cancel()
	d, err := t.Rater.Rate(ctx, t.Puzzles()[i])
	if err != nil {
		return t.ReportFailure(i, err)
	}
	t.Enter(i, verdict.Answered)
	start, unread := len(t.Out.Text), t.Unread(i).Names()
	c[d.Level()].Add(1)
	switch {
	case t.Run.JSON:
		return t.Out.WriteJSON(struct {
			stream.Origin
			Verdict   string          `json:"verdict"`
			ER        logic.Rating    `json:"er"`
			EP        logic.Rating    `json:"ep"`
			ED        logic.Rating    `json:"ed"`
			Level     logic.Level     `json:"level"`
			Technique logic.Technique `json:"technique"`
			Unread    []string        `json:"unread,omitempty"`
		}{t.Origin(i), stream.Qualified(verdict.Unique, unread), d.ER, d.EP, d.ED, d.Level(), d.Hardest, unread})
	case t.Run.Terminal && t.Alone && unread == nil:
		fmt.Fprintf(t.Out, "%v: ER %v (%s), EP %v, ED %v\n", d.Level(), d.ER, d.Hardest, d.EP, d.ED)
	default:
		t.Out.Text = stream.EndLine(fmt.Appendf(t.Out.Text, "%v\t%v\t%v\t%v\t%s", d.ER, d.EP, d.ED, d.Level(), d.Hardest), start, unread)
		t.Join(i, start)
	}
	return nil
}
