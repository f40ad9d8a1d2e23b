package sudokucmd

import (
	"context"
	"fmt"
	"strings"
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

The levels are these ranges of ER:`,
	Example: `  dlx sudoku rate puzzles.txt
  dlx sudoku rate --json --timeout 2s hard`,
	Define: func(cmd *cli.Command) cli.Action {
		for _, level := range logic.Levels() {
			lowest, highest := level.Range()
			cmd.Long += fmt.Sprintf("\n  %-8v %v to %v", level, lowest, highest)
		}
		var f searchFlags
		f.addLogicTo(cmd)
		f.AddColumnsFlag(cmd, "er", "ep", "ed", "level", "technique")
		return func(ctx context.Context, run *cli.Run, args []string) error {
			var counts levelCounts
			err := f.search(ctx, run, args, oneByOne(counts.rate))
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

// addLogicTo adds the flags that rate and hint have in common.
func (f *searchFlags) addLogicTo(cmd *cli.Command) {
	f.Input.AddTo(cmd)
	cmd.Switch(&f.exact, "exact", "always take the easiest step, even after one above 9.3; several times slower there")
}

func (c *levelCounts) rate(ctx context.Context, s *responder, i int) error {
	ctx, cancel := cli.WithTimeout(ctx, s.run.Timeout)
	defer cancel()
	d, err := s.rater.Rate(ctx, s.Puzzles()[i])
	if err != nil {
		return err
	}
	a := answer{index: i, outcome: new(sudoku.Outcome)}
	s.count(&a)
	c[d.Level()].Add(1)
	switch {
	case s.run.JSON:
		return s.writeJSON(struct {
			stream.Origin
			Verdict   string          `json:"verdict"`
			ER        logic.Rating    `json:"er"`
			EP        logic.Rating    `json:"ep"`
			ED        logic.Rating    `json:"ed"`
			Level     logic.Level     `json:"level"`
			Technique logic.Technique `json:"technique"`
			Unread    []string        `json:"unread,omitempty"`
		}{s.Origin(i), qualified(verdict.Unique, a.unread), d.ER, d.EP, d.ED, d.Level(), d.Hardest, a.unread})
	case s.run.Terminal && s.Alone && a.unread == nil:
		s.Out.Text = fmt.Appendf(s.Out.Text, "%v: ER %v (%s), EP %v, ED %v\n", d.Level(), d.ER, d.Hardest, d.EP, d.ED)
	default:
		s.Out.Text = endLine(fmt.Appendf(s.Out.Text, "%v\t%v\t%v\t%v\t%s", d.ER, d.EP, d.ED, d.Level(), d.Hardest), len(s.Out.Text), a.unread)
	}
	return nil
}
