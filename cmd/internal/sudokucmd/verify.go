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
	Long: `Check the answer that each record states.

Each record gets one line: "right", or "wrong" and the reason. An answer is right
if it fills the grid and keeps the clues and the rules, whether or not the puzzle
has other solutions. A missing or malformed answer is wrong. Nothing is solved.
If two fields could be the answer, choose one with --answer-column.
The exit status is 0 only if every answer is right.`,
	Example: `  dlx sudoku verify dataset.csv
  dlx sudoku verify --answer-column prediction --keep-columns results.csv -o marked.csv`,
	Define: func(cmd *cli.Command) cli.Action {
		var p stream.Pipeline
		p.Input.AddTo(cmd)
		p.Input.OneAnswer = true
		cmd.Text(&p.Input.AnswerColumn, "answer-column", "the answer is in the field of this `NAME` or number")
		p.AddColumnsFlag(cmd, "verdict")
		return func(ctx context.Context, run *cli.Run, args []string) error {
			p.NewAnswerer = func() (stream.Answerer, error) { return withoutSolver(run, verifyAll), nil }
			return p.Run(ctx, run, args)
		}
	},
}

func verifyAll(_ context.Context, s *searcher) error {
	var outcome sudoku.Outcome
	b := s.batch
	for i, p := range b.Puzzles() {
		a := answer{index: i, outcome: &outcome, verdict: verdict.Right}
		if err := b.Err(i); err != nil {
			a.verdict, a.reason = verdict.Unreadable, cli.Safe(err.Error())
		} else if err := explain.Verify(format.Record{Puzzle: p, Stated: b.Stated(i), StatedErr: b.StatedErr(i), Alphabet: b.Alphabet(i)}); err != nil {
			a.verdict, a.reason = verdict.Wrong, cli.Safe(err.Error())
		}
		s.count(&a)
		if err := s.appendPlain(&a); err != nil {
			return err
		}
	}
	return nil
}

// appendPlain writes an answer without a picture or the work of a search.
func (s *searcher) appendPlain(a *answer) (err error) {
	if s.run.JSON {
		s.out.Text, err = a.appendJSON(s.out.Text, s.batch, false)
	} else {
		s.out.Text = a.appendLine(s.out.Text, s.batch)
	}
	return err
}
