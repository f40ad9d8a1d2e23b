package sudokucmd

import (
	"context"
	"math"

	"github.com/spf13/cobra"

	"example.com/exactcover/cmd/internal/cli"
	"example.com/exactcover/sudoku"
)

type countFlags struct {
	searchFlags
	limit uint64
}

func countCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "count [FILE or SET ...]",
		Short: "Count the solutions of each puzzle",
		Long: `Count the solutions of each puzzle.

Each puzzle gets one line: the count, or ">=N" if the search stopped at the
limit or timed out. A single puzzle is shared out among the threads.`,
		Example: `  dlx sudoku count multi
  echo ................ | dlx sudoku count
  dlx sudoku count --limit 0 --timeout 1m sparse.txt`,
	}
	f := countFlags{limit: 1_000_000}
	f.addTo(cmd)
	cmd.Flags().Var(cli.Range(&f.limit, 0, math.MaxUint64), "limit", "stop at `N` solutions; 0 is no limit")
	return cli.Command(cmd, func(ctx context.Context, run *cli.Run, args []string) error {
		return f.search(ctx, run, args, f.answer)
	})
}

func (f *countFlags) answer(ctx context.Context, s *searcher) error {
	// The first batch is a puzzle or two, and may be all there is to share out.
	if s.batch.before > 0 && !s.batch.alone {
		return s.countAll(ctx, f.limit, answered, f.judge)
	}
	settings := s.settings
	settings.Threads = s.run.Threads
	solver, err := sudoku.NewSolver(settings)
	if err != nil {
		return err
	}
	for i, puzzle := range s.batch.Puzzles() {
		result, err := solver.Count(ctx, puzzle, f.limit)
		if err := s.conclude(new(answer), i, &sudoku.Outcome{Result: result, Err: err}, f.judge); err != nil {
			return err
		}
	}
	return nil
}

func (f *countFlags) judge(a *answer) error {
	a.counting = a.verdict != unreadable
	switch {
	case a.verdict == unreadable || a.verdict == timedOut:
	case f.limit > 0 && a.outcome.Count.Is(f.limit):
		// Even if the search ended there, which one backend may see and another not.
		a.verdict = capped
	default:
		a.verdict = counted
	}
	return nil
}
