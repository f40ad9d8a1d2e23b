package sudokucmd

import (
	"context"

	"github.com/spf13/cobra"

	"example.com/exactcover/cmd/internal/cli"
	"example.com/exactcover/cmd/internal/ordered"
	"example.com/exactcover/sudoku/explain"
)

func verifyCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "verify [FILE ...]",
		Short: "Check the answer that each record states",
		Long: `Check the answer that each record states.

Each record gets one line: "right", or "wrong" and the reason. An answer is right
if it fills the grid and keeps the clues and the rules, whether or not the puzzle
has other solutions. A missing or malformed answer is wrong. Nothing is solved.
The exit status is 0 only if every answer is right.`,
		Example: `  dlx sudoku verify dataset.csv
  dlx sudoku verify --answer-column prediction --keep-columns results.csv -o marked.csv`,
	}
	var p pipeline
	p.input.AddTo(cmd)
	cmd.Flags().StringVar(&p.input.answerColumn, "answer-column", "", "the answer is in the field of this `NAME` or number")
	p.addColumnsFlag(cmd, "verdict")
	return cli.Command(cmd, func(ctx context.Context, run *cli.Run, args []string) error {
		p.newWorker = func() (batchFunc, error) {
			return func(_ context.Context, b *batch, out *ordered.Output) error { return verifyAll(b, out, run.JSON) }, nil
		}
		return p.run(ctx, run, args)
	})
}

func verifyAll(b *batch, out *ordered.Output, asJSON bool) (err error) {
	for i := range b.Len() {
		a := answer{index: i, verdict: right}
		if err := b.Err(i); err != nil {
			a.verdict, a.reason = unreadable, cli.Safe(err.Error())
		} else if err := explain.Verify(b.Record(i)); err != nil {
			a.verdict, a.reason = wrong, cli.Safe(err.Error())
		}
		b.tally.add(a.verdict)
		if !asJSON {
			out.Text = a.appendLine(out.Text, b)
		} else if out.Text, err = cli.AppendJSON(out.Text, a.record(b, false)); err != nil {
			return err
		}
	}
	return nil
}
