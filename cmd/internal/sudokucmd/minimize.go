package sudokucmd

import (
	"context"
	"math"

	"example.com/exactcover/cmd/internal/cli"
	"example.com/exactcover/cmd/internal/sudokucmd/stream"
	"example.com/exactcover/cmd/internal/sudokucmd/verdict"
	"example.com/exactcover/sudoku"
	"example.com/exactcover/sudoku/format"
	"example.com/exactcover/sudoku/generate"
)

type minimizeFlags struct {
	stream.Pipeline
	minimizer generate.Minimizer
}

var minimizeCommand = cli.Command{
	Use:   "minimize [FILE or SET ...]",
	Short: "Remove the clues that a puzzle does not need",
	Long: `They are tried row by row or, with --seed, in a random order.

Each puzzle gets one line: a puzzle with the same solution from which no clue
can be removed. One that is not unique gets its verdict, as from "check", and
makes the exit status 1.

With --rules, a variant first loses each rule that it does not need.
With --symmetry, clues that are images of each other go together or not at all,
and any missing images are first filled in from the solution.`,
	Example: `  dlx sudoku minimize easy
  echo 1234341221434321 | dlx sudoku minimize --seed 1 --symmetry half-turn`,
	Define: func(cmd *cli.Command) cli.Action {
		f := minimizeFlags{minimizer: generate.Minimizer{Symmetry: generate.None}}
		f.AddTo(cmd)
		f.Input.Writes, f.Input.Unread = format.Line, format.RefuseUnread
		cli.Number(cmd, &f.minimizer.Seed, "seed", 0, math.MaxUint64, "try the clues in the random order that follows from seed `N` (default: row by row)")
		cmd.Switch(&f.minimizer.Rules, "rules", "first remove the variant rules that are not needed")
		addSymmetryFlag(cmd, &f.minimizer.Symmetry)
		return func(ctx context.Context, run *cli.Run, args []string) error {
			f.minimizer.Random = cmd.Given("seed")
			return f.Run(ctx, run, args, f.minimizeAll)
		}
	},
}

func addSymmetryFlag(cmd *cli.Command, symmetry *generate.Symmetry) {
	cli.Choice(cmd, symmetry, "symmetry", generate.Symmetries(), "give the clues the symmetry of this `NAME`: "+cli.Join(generate.Symmetries()))
}

func (f *minimizeFlags) minimizeAll(ctx context.Context, t *stream.Thread) error {
	puzzles := t.Puzzles()
	minimal := make([]sudoku.Puzzle, len(puzzles))
	if len(puzzles) > 1 && t.Solver.BatchSize(puzzles[0].Shape) > 1 {
		// What all finish within one timeout, each has finished within its own. The rest start again.
		limited, cancel := cli.WithTimeout(ctx, t.Run.Timeout)
		minimal, _ = f.minimizer.MinimizeAll(limited, t.Solver, puzzles, uint64(t.Before))
		cancel()
	}
	return stream.OneByOne(func(ctx context.Context, t *stream.Thread, i int) error {
		if minimal[i].Shape == nil {
			return f.minimize(ctx, t, i)
		}
		t.Tally.Add(verdict.Answered)
		return writePuzzle(t, i, minimal[i])
	})(ctx, t)
}

// minimize gives a puzzle its own timeout, and reports why it fails.
func (f *minimizeFlags) minimize(ctx context.Context, t *stream.Thread, i int) error {
	ctx, cancel := cli.WithTimeout(ctx, t.Run.Timeout)
	defer cancel()
	p := t.Puzzles()[i]
	var outcome sudoku.Outcome
	if outcome.Result, outcome.Err = t.Solver.Count(ctx, p, 2); outcome.Err == nil && outcome.Unique() {
		if p, outcome.Err = f.minimizer.Minimize(ctx, t.Solver, p, uint64(t.Before)+uint64(i)); outcome.Err == nil {
			t.Tally.Add(verdict.Answered)
			return writePuzzle(t, i, p)
		}
	}
	a := t.Judge(i, &outcome)
	checkVerdict(a, nil)
	return t.Report(a)
}
