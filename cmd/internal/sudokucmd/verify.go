package sudokucmd

import (
	"context"

	"example.com/exactcover/cmd/internal/cli"
	"example.com/exactcover/cmd/internal/sudokucmd/verdict"
	"example.com/exactcover/sudoku"
	"example.com/exactcover/sudoku/explain"
	"example.com/exactcover/sudoku/format"
)

var verifyCommand = cli.Command{
	Use:   "verify [FILE ...]",
	Short: "Check the answer that each record states",
	Long: `Check the answer that each record states.

Each record gets one line: "right", or "wrong" and the reason. An answer is right
if it fills the grid and keeps the clues and the rules, whether or not the puzzle
has other solutions. A missing or malformed answer is wrong. Nothing is solved.
If two fields could be the answer, choose one with --answer-column.
The exit status is 0 only if every answer is right.`,
	Example: `  dlx sudoku verify dataset.csv
  dlx sudoku verify --answer-column prediction --keep-columns results.csv -o marked.csv`,
	Define: func(cmd *cli.Command) cli.Action {
		var f searchFlags
		f.Input.AddTo(cmd)
		f.Input.OneAnswer = true
		cmd.Text(&f.Input.AnswerColumn, "answer-column", "the answer is in the field of this `NAME` or number")
		f.AddColumnsFlag(cmd, "verdict")
		return f.action(verifyAll)
	},
}

func verifyAll(_ context.Context, s *responder) error {
	var outcome sudoku.Outcome
	for i, p := range s.Puzzles() {
		a := answer{index: i, outcome: &outcome, verdict: verdict.Right, plain: true}
		if err := s.Err(i); err != nil {
			a.verdict, a.reason = verdict.Unreadable, cli.Safe(err.Error())
		} else if err := explain.Verify(format.Record{Puzzle: p, Stated: s.Stated(i), StatedErr: s.StatedErr(i), Alphabet: s.Alphabet(i)}); err != nil {
			a.verdict, a.reason = verdict.Wrong, cli.Safe(err.Error())
		}
		if err := s.report(&a); err != nil {
			return err
		}
	}
	return nil
}
