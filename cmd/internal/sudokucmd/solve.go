package sudokucmd

import (
	"cmp"
	"context"
	"errors"
	"math"

	"example.com/exactcover/cmd/internal/cli"
	"example.com/exactcover/cmd/internal/sudokucmd/stream"
	"example.com/exactcover/cmd/internal/sudokucmd/verdict"
	"example.com/exactcover/cover"
	"example.com/exactcover/sudoku"
)

type solveFlags struct {
	stream.Pipeline
	all, steps bool
	limit      uint64
}

var solveCommand = cli.Command{
	Use:   "solve [FILE or SET ...]",
	Short: "Find a solution of each puzzle",
	Long: `Each puzzle gets one line: its solution, "none", "invalid" with the clashing
clues, or "timeout". The exit status is 1 if a puzzle has no solution.
To learn whether a solution is the only one, use "check".`,
	Example: `  dlx sudoku solve puzzles.txt -o solutions.txt
  dlx sudoku solve --backend dlx --steps easy
  echo .....1..1.43.31. | dlx sudoku solve --all`,
	Define: func(cmd *cli.Command) cli.Action {
		var f solveFlags
		f.AddTo(cmd)
		cmd.Switch(&f.all, "all", "list every solution, after the number of its puzzle")
		cli.Number(cmd, &f.limit, "limit", 0, math.MaxUint64, "with --all, stop at `N` solutions of a puzzle (default: no limit)")
		cmd.Switch(&f.steps, "steps", "add the placements in order, with ? after a guess")
		return func(ctx context.Context, run *cli.Run, args []string) error {
			switch {
			case f.all && f.steps:
				return errors.New("--steps shows the way to one solution, so it does not go with --all")
			case !f.all && cmd.Given("limit"):
				return errors.New("--limit needs --all")
			case f.all:
				return f.Run(ctx, run, args, stream.OneByOne(f.listSolutions))
			case f.steps:
				return f.Run(ctx, run, args, stream.OneByOne(traceSolution))
			}
			return f.Run(ctx, run, args, solveAll)
		}
	},
}

func solveAll(ctx context.Context, t *stream.Thread) (err error) {
	stopped := t.CountBatch(ctx, 1)
	for i := 0; i < len(t.Outcomes) && err == nil; i++ {
		err = t.Report(t.Judge(i, &t.Outcomes[i]))
	}
	return cmp.Or(err, stopped)
}

func traceSolution(ctx context.Context, t *stream.Thread, i int) error {
	record := t.Record(i)
	steps, result, err := t.Solver.Steps(ctx, record.Puzzle)
	a := t.Judge(i, &sudoku.Outcome{Result: result, Err: err})
	if a.Verdict == verdict.Solved {
		a.Findings = &stream.Findings{Steps: make([]stream.CellNote, len(steps))}
		for n, step := range steps {
			a.Findings.Steps[n] = stream.NoteCell(record, step.Cell, sudoku.SetOf(step.Value))
			a.Findings.Steps[n].Guess = step.Guess
		}
	}
	return t.Report(a)
}

// listSolutions writes a line for each solution, and one more unless they are the whole answer.
func (f *solveFlags) listSolutions(ctx context.Context, t *stream.Thread, i int) error {
	var outcome sudoku.Outcome
	a := &stream.Answer{Index: i, Outcome: &outcome, Verdict: verdict.Solved, Plain: true, Listed: true}
	var found uint64
	for outcome.Solution, outcome.Err = range t.Solver.Solutions(ctx, t.Puzzles()[i]) {
		if outcome.Err != nil {
			break
		}
		if err := t.Write(a); err != nil {
			return err
		}
		if found++; found == f.limit {
			break
		}
	}
	outcome.Count, outcome.Stats = cover.CountOf(found), t.Solver.Stats()
	if a = t.Judge(i, &outcome); a.Verdict != verdict.Solved {
		a.Plain, a.Listed = true, true
		return t.Report(a)
	}
	t.Enter(i, verdict.Solved)
	t.Tally.AddStats(outcome.Stats)
	return nil
}
