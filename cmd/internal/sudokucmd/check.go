package sudokucmd

import (
	"context"
	"errors"
	"slices"

	"example.com/exactcover/cmd/internal/cli"
	"example.com/exactcover/cmd/internal/sudokucmd/verdict"
	"example.com/exactcover/sudoku"
	"example.com/exactcover/sudoku/explain"
	"example.com/exactcover/sudoku/format"
)

type checkFlags struct {
	searchFlags
	explain, minimal bool
}

var checkCommand = cli.Command{
	Use:   "check [FILE or SET ...]",
	Short: "Check that each puzzle has exactly one solution",
	Long: `Check that each puzzle has exactly one solution.

Each puzzle gets one line: "unique" and its solution, "multiple", "none",
"invalid" with the clashing clues, or "timeout". If the file states a solution
other than the only one, the line is "mismatch" and the true solution; to hold
stated answers to account strictly, use "verify".
A verdict ends in "?" if a part of the record may be a rule and was not read.
The exit status is 0 only if every puzzle is unique.`,
	Example: `  dlx sudoku check hard
  dlx sudoku check 'https://sudokumaker.app/?puzzle=N4Ig...'
  dlx sudoku check --minimal --json puzzles.csv
  echo .....1..1.43.31. | dlx sudoku check --explain`,
	Define: func(cmd *cli.Command) cli.Action {
		var f checkFlags
		f.addTo(cmd)
		f.AddColumnsFlag(cmd, "verdict", "solution")
		cmd.Switch(&f.explain, "explain", "show why a puzzle has several solutions or none")
		cmd.Switch(&f.minimal, "minimal", "list the clues and rules of a unique puzzle that could each be removed")
		return f.action(f.answer)
	},
}

func (f *checkFlags) answer(ctx context.Context, s *responder) error {
	stopped := s.countToTwo(ctx)
	var removable [][]sudoku.Cell
	if f.minimal && len(s.outcomes) > 1 && !slices.ContainsFunc(s.Puzzles(), hasRules) {
		removable = s.removableOfAll(ctx)
	}
	var found findings
	for i := range s.outcomes {
		var err error
		a := s.judge(i, &s.outcomes[i])
		switch a.check(s.Stated(i)); {
		case f.explain && a.verdict == verdict.Multiple:
			err = s.investigate(ctx, a, (*findings).findAmbiguity)
		case f.explain && a.verdict == verdict.None:
			err = s.investigate(ctx, a, (*findings).findConflict)
		case !f.minimal || a.solution() == nil:
		case removable == nil:
			err = s.investigate(ctx, a, (*findings).findRemovable)
		default:
			record := format.Record{Puzzle: s.Puzzles()[i], Alphabet: s.Alphabet(i)}
			a.findings, found.Removable = &found, clueEntries(found.Removable, record, removable[i])
		}
		if err == nil {
			err = s.report(a)
		}
		if err != nil {
			return err
		}
	}
	return stopped
}

func hasRules(p sudoku.Puzzle) bool { return p.Shape != nil && p.Shape.HasRules() }

// countToTwo gives a lone variant all the threads, since its check can take long.
func (s *responder) countToTwo(ctx context.Context) error {
	puzzles := s.Puzzles()
	if !s.Alone || len(puzzles) != 1 || !hasRules(puzzles[0]) {
		return s.countBatch(ctx, 2)
	}
	s.outcomes = append(s.outcomes[:0], sudoku.Outcome{})
	return s.solo(0, func(solver *sudoku.Solver) {
		s.outcomes[0].Result, s.outcomes[0].Err = solver.Count(ctx, puzzles[0], 2)
	})
}

// check gives an answer that was counted up to 2 the verdict of "dlx sudoku check".
func (a *answer) check(stated sudoku.Grid) {
	switch {
	case a.verdict != verdict.Solved:
	case !a.outcome.Count.Is(1):
		a.verdict = verdict.Multiple
	case stated != nil && string(stated) != string(a.outcome.Solution[:len(stated)]):
		a.verdict = verdict.Mismatch
	default:
		a.verdict = verdict.Unique
	}
}

// removableOfAll searches the clues of the whole batch together, to fill the
// vector lanes. It returns nil if that fails or takes longer than one puzzle may:
// then each has to be searched alone, to tell which is to blame.
func (s *responder) removableOfAll(ctx context.Context) [][]sudoku.Cell {
	ctx, cancel := cli.WithTimeout(ctx, s.run.Timeout)
	defer cancel()
	removable, _ := explain.RemovableBatch(ctx, s.solver, s.Puzzles(), s.outcomes)
	return removable
}

// investigate adds findings to an answer. Together, their many searches get one more timeout.
func (s *responder) investigate(ctx context.Context, a *answer, find func(*findings, context.Context, *sudoku.Solver, format.Record) error) error {
	ctx, cancel := cli.WithTimeout(ctx, s.run.Timeout)
	defer cancel()
	a.findings = &findings{}
	err := find(a.findings, ctx, s.solver, s.Record(a.index))
	if errors.Is(err, context.DeadlineExceeded) {
		a.findings.Unfinished = true
		s.run.Raise(cli.TimedOut)
		return nil
	}
	return err
}

func (f *findings) findAmbiguity(ctx context.Context, solver *sudoku.Solver, record format.Record) error {
	two, err := explain.TwoSolutions(ctx, solver, record.Puzzle)
	if err != nil {
		return err
	}
	f.grids = two.Solutions[:]
	for _, grid := range f.grids {
		f.Solutions = append(f.Solutions, string(record.Alphabet.AppendGrid(nil, onGrid(record.Puzzle, grid))))
	}
	for _, cell := range two.Cells {
		f.Differ = append(f.Differ, newEntry(record, cell, 0))
	}
	clue, found, err := explain.MissingClue(ctx, solver, record.Puzzle)
	if found {
		f.Add = []entry{newEntry(record, clue.Cell, sudoku.SetOf(clue.Value))}
	} else if err == nil {
		f.Add = []entry{}
	}
	return err
}

func (f *findings) findConflict(ctx context.Context, solver *sudoku.Solver, record format.Record) error {
	cells, err := explain.Conflict(ctx, solver, record.Puzzle)
	if err != nil {
		return err
	}
	shape := record.Puzzle.Shape
	if len(cells) > 0 || !shape.HasRules() {
		f.Conflict = clueEntries(nil, record, cells)
		return nil
	}
	rules, err := explain.ConflictingRules(ctx, solver, shape)
	if err == nil && len(rules) == 0 {
		f.Conflict = []entry{}
	}
	for _, index := range rules {
		f.Rules = append(f.Rules, shape.RuleName(index))
	}
	return err
}

func (f *findings) findRemovable(ctx context.Context, solver *sudoku.Solver, record format.Record) error {
	cells, err := explain.Removable(ctx, solver, record.Puzzle)
	if err != nil {
		return err
	}
	rules, err := explain.RemovableRules(ctx, solver, record.Puzzle)
	if err == nil || len(cells) > 0 { // or it would pass for minimal
		f.Removable = clueEntries(nil, record, cells)
	}
	for _, index := range rules {
		f.RemovableRules = append(f.RemovableRules, record.Puzzle.Shape.RuleName(index))
	}
	return err
}
