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

func (f *solveFlags) answer(ctx context.Context, s *searcher) error {
	if !f.all && !f.steps {
		return s.solveBatch(ctx)
	}
	for i := range s.batch.Len() {
		err := ctx.Err()
		if err == nil && f.all {
			err = s.listSolutions(ctx, i, f.limit)
		} else if err == nil {
			err = s.traceSolution(ctx, i)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (s *searcher) solveBatch(ctx context.Context) error {
	stopped := s.countBatch(ctx, 1)
	var a answer
	for i := range s.outcomes {
		if err := s.begin(&a, i, &s.outcomes[i]); err != nil {
			return err
		}
		if err := s.report(&a); err != nil {
			return err
		}
	}
	return stopped
}

func (s *searcher) traceSolution(ctx context.Context, i int) error {
	record := s.batch.Record(i)
	steps, result, err := s.solver.Steps(ctx, record.Puzzle)
	var a answer
	if err := s.begin(&a, i, &sudoku.Outcome{Result: result, Err: err}); err != nil {
		return err
	}
	if a.verdict == verdict.Solved {
		a.findings = &findings{Steps: make([]entry, len(steps))}
		for n, step := range steps {
			a.findings.Steps[n] = newEntry(record, step.Cell, sudoku.SetOf(step.Value))
			a.findings.Steps[n].Guess = step.Guess
		}
	}
	return s.report(&a)
}

// listSolutions writes a line for each solution, and one more unless they are the whole answer.
func (s *searcher) listSolutions(ctx context.Context, i int, limit uint64) error {
	var outcome sudoku.Outcome
	a := answer{index: i, outcome: &outcome, verdict: verdict.Solved, unread: s.batch.Unread(i).Names()}
	var found uint64
	for outcome.Solution, outcome.Err = range s.solver.Solutions(ctx, s.batch.Puzzles()[i]) {
		if outcome.Err != nil {
			break
		}
		if err := s.appendListed(&a); err != nil {
			return err
		}
		if found++; found == limit {
			break
		}
	}
	outcome.Count = cover.CountOf(found)
	if err := s.begin(&a, i, &outcome); err != nil {
		return err
	}
	outcome.Stats = s.solver.Stats()
	s.count(&a)
	if a.verdict == verdict.Solved {
		return nil
	}
	return s.appendListed(&a)
}

func (s *searcher) appendListed(a *answer) (err error) {
	if s.run.JSON {
		s.out.Text, err = a.appendJSON(s.out.Text, s.batch, false)
	} else {
		start, plain := len(s.out.Text), *a
		plain.unread = nil // the mark goes on the first field, which is the number
		text := plain.appendLine(append(strconv.AppendInt(s.out.Text, s.batch.Before+int64(a.index)+1, 10), '\t'), s.batch)
		text = appendExtraCells(text[:len(text)-1], s.batch.Puzzles()[a.index], a.solution(), s.batch.Alphabet(a.index)) // or lines could repeat
		s.out.Text = endLine(text, start, a.unread)
	}
	return cmp.Or(err, s.out.Spill())
}
