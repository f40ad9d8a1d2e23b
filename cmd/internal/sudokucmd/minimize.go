package sudokucmd

import (
	"context"

	"github.com/spf13/cobra"

	"example.com/exactcover/cmd/internal/cli"
	"example.com/exactcover/sudoku"
	"example.com/exactcover/sudoku/generate"
)

func minimizeCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "minimize [FILE or SET ...]",
		Short: "Remove the clues that a puzzle does not need",
		Long: `Remove the clues that a puzzle does not need, trying them row by row.

Each puzzle gets one line: a puzzle with the same solution from which no clue
can be removed. One that is not unique gets its verdict, as from "check", and
makes the exit status 1.`,
		Example: `  dlx sudoku minimize easy
  echo 1234341221434321 | dlx sudoku minimize`,
	}
	var f searchFlags
	f.addTo(cmd)
	return cli.Command(cmd, func(ctx context.Context, run *cli.Run, args []string) error {
		return f.search(ctx, run, args, minimizeAll)
	})
}

func minimizeAll(ctx context.Context, s *searcher) error {
	for i := range s.batch.Len() {
		if err := s.minimize(ctx, i); err != nil {
			return err
		}
		if err := s.out.Spill(); err != nil {
			return err
		}
	}
	return nil
}

func (s *searcher) minimize(ctx context.Context, i int) error {
	ctx, cancel := cli.WithTimeout(ctx, s.run.Timeout)
	defer cancel()
	p := s.batch.Puzzles()[i]
	var outcome sudoku.Outcome
	if outcome.Result, outcome.Err = s.solver.Count(ctx, p, 2); outcome.Err == nil && outcome.Unique() {
		if p, outcome.Err = generate.Minimize(ctx, s.solver, p); outcome.Err == nil {
			s.batch.tally.add(answered)
			return s.batch.appendPuzzle(&s.out.Text, i, p, s.run.JSON)
		}
	}
	return s.conclude(new(answer), i, &outcome, func(a *answer) error {
		if a.verdict == solved {
			a.verdict = multiple
		}
		return nil
	})
}
