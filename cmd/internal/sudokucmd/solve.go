package sudokucmd

import (
	"cmp"
	"context"
	"errors"
	"math"
	"strconv"

	"example.com/exactcover/cmd/internal/cli"
	"example.com/exactcover/cmd/internal/sudokucmd/verdict"
	"example.com/exactcover/cover"
	"example.com/exactcover/sudoku"
)

type solveFlags struct {
	searchFlags
	all, steps bool
	limit      uint64
}

var solveCommand = cli.Command{
	Use:   "solve [FILE or SET ...]",
	Short: "Find a solution of each puzzle",
	Long: `Find a solution of each puzzle.

Each puzzle gets one line: its solution, "none", "invalid" with the clashing
clues, or "timeout". The exit status is 1 if a puzzle has no solution.
To learn whether a solution is the only one, use "check".`,
	Example: `  dlx sudoku solve puzzles.txt -o solutions.txt
  dlx sudoku solve --backend dlx --steps easy
  echo .....1..1.43.31. | dlx sudoku solve --all`,
	Define: func(cmd *cli.Command) cli.Action {
		var f solveFlags
		f.addTo(cmd)
		cmd.Switch(&f.all, "all", "list every solution, after the number of its puzzle")
		cli.Number(cmd, &f.limit, "limit", 0, math.MaxUint64, "with --all, stop at `N` solutions of a puzzle (default: no limit)")
		cmd.Switch(&f.steps, "steps", "add the placements in order, with ? after a guess")
		return func(ctx context.Context, run *cli.Run, args []string) error {
			switch {
			case f.all && f.steps:
				return errors.New("--steps shows the way to one solution, so it does not go with --all")
			case !f.all && cmd.Given("limit"):
				return errors.New("--limit needs --all")
			}
			return f.search(ctx, run, args, f.answer)
		}
	},
}

func (f *solveFlags) answer(ctx context.Context, s *responder) (err error) {
	if !f.all && !f.steps {
		stopped := s.countBatch(ctx, 1)
		for i := 0; i < len(s.outcomes) && err == nil; i++ {
			err = s.report(s.judge(i, &s.outcomes[i]))
		}
		return cmp.Or(err, stopped)
	}
	for i := 0; i < s.Len() && err == nil; i++ {
		if err = ctx.Err(); err == nil && f.all {
			err = s.listSolutions(ctx, i, f.limit)
		} else if err == nil {
			err = s.traceSolution(ctx, i)
		}
	}
	return err
}

func (s *responder) traceSolution(ctx context.Context, i int) error {
	record := s.Record(i)
	steps, result, err := s.solver.Steps(ctx, record.Puzzle)
	a := s.judge(i, &sudoku.Outcome{Result: result, Err: err})
	if a.verdict == verdict.Solved {
		a.findings = &findings{Steps: make([]entry, len(steps))}
		for n, step := range steps {
			a.findings.Steps[n] = newEntry(record, step.Cell, sudoku.SetOf(step.Value))
			a.findings.Steps[n].Guess = step.Guess
		}
	}
	return s.report(a)
}

// listSolutions writes a line for each solution, and one more unless they are the whole answer.
func (s *responder) listSolutions(ctx context.Context, i int, limit uint64) error {
	var outcome sudoku.Outcome
	a := &answer{index: i, outcome: &outcome, verdict: verdict.Solved, unread: s.Unread(i).Names()}
	var found uint64
	for outcome.Solution, outcome.Err = range s.solver.Solutions(ctx, s.Puzzles()[i]) {
		if outcome.Err != nil {
			break
		}
		if err := s.appendListed(a); err != nil {
			return err
		}
		if found++; found == limit {
			break
		}
	}
	outcome.Count, outcome.Stats = cover.CountOf(found), s.solver.Stats()
	if a = s.judge(i, &outcome); a.fatal != nil {
		return a.fatal
	}
	if s.count(a); a.verdict == verdict.Solved {
		return nil
	}
	return s.appendListed(a)
}

func (s *responder) appendListed(a *answer) (err error) {
	if s.run.JSON {
		s.Out.Text, err = a.appendJSON(s.Out.Text, s.Batch, false)
	} else {
		start, plain := len(s.Out.Text), *a
		plain.unread = nil // the mark goes on the first field, which is the number
		text := plain.appendLine(append(strconv.AppendInt(s.Out.Text, s.Before+int64(a.index)+1, 10), '\t'), s.Batch)
		text = appendExtraCells(text[:len(text)-1], s.Puzzles()[a.index], a.solution(), s.Alphabet(a.index)) // or lines could repeat
		s.Out.Text = endLine(text, start, a.unread)
	}
	return cmp.Or(err, s.Out.Spill())
}
