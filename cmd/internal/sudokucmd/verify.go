package sudokucmd

import (
	"context"

	"example.com/exactcover/cmd/internal/cli"
	"example.com/exactcover/cmd/internal/sudokucmd/stream"
	"example.com/exactcover/cmd/internal/sudokucmd/verdict"
	"example.com/exactcover/sudoku"
	"example.com/exactcover/sudoku/explain"
	"example.com/exactcover/sudoku/format"
)

var verifyCommand = cli.Command{
	Use:   "verify [FILE ...]",
	Short: "Check the answer that each record states",
	Long: `Each record gets one line: "right", or "wrong" and the reason. An answer is right
if it fills the grid and keeps the clues and the rules, whether or not the puzzle
has other solutions. A missing or malformed answer is wrong. Nothing is solved.
If two fields could be the answer, choose one with --answer-column.
The exit status is 0 only if every answer is right.`,
	Example: `  dlx sudoku verify dataset.csv
  dlx sudoku verify --answer-column prediction --keep-columns results.csv -o marked.csv`,
	Define: func(cmd *cli.Command) cli.Action {
		var f stream.Pipeline
		f.Input.AddTo(cmd)
		f.Input.OneAnswer = true
		cmd.Text(&f.Input.AnswerColumn, "answer-column", "the answer is in the field of this `NAME` or number")
		f.AddColumnsFlag(cmd, "verdict")
		return f.Action(verifyAll)
	},
}

func verifyAll(_ context.Context, t *stream.Thread) error {
	var outcome sudoku.Outcome
	for i, p := range t.Puzzles() {
		a := stream.Answer{Index: i, Outcome: &outcome, Verdict: verdict.Right, Plain: true}
		if err := t.Err(i); err != nil {
			a.Verdict, a.Reason = verdict.Unreadable, cli.Safe(err.Error())
		} else if err := explain.Verify(format.Record{Puzzle: p, Stated: t.Stated(i), StatedErr: t.StatedErr(i), Alphabet: t.Alphabet(i)}); err != nil {
			a.Verdict, a.Reason = verdict.Wrong, cli.Safe(err.Error())
		}
		if err := t.Report(&a); err != nil {
			return err
		}
	}
	return nil
}
