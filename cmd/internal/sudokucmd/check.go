package sudokucmd

import (
	"context"
	"errors"
	"slices"

	"example.com/exactcover/cmd/internal/cli"
	"example.com/exactcover/cmd/internal/sudokucmd/stream"
	"example.com/exactcover/cmd/internal/sudokucmd/verdict"
	"example.com/exactcover/sudoku"
	"example.com/exactcover/sudoku/explain"
	"example.com/exactcover/sudoku/format"
)

type checkFlags struct {
	stream.Pipeline
	explain, minimal bool
}

var checkCommand = cli.Command{
	Use:   "check [FILE or SET ...]",
	Short: "Check that each puzzle has exactly one solution",
	Long: `Each puzzle gets one line: "unique" and its solution, "multiple", "none",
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
		f.AddTo(cmd)
		f.AddColumnsFlag(cmd, "verdict", "solution")
		cmd.Switch(&f.explain, "explain", "show why a puzzle has several solutions or none")
		cmd.Switch(&f.minimal, "minimal", "list the clues and rules of a unique puzzle that could each be removed")
		return f.Action(f.answer)
	},
}

func (f *checkFlags) answer(ctx context.Context, t *stream.Thread) error {
	stopped := countToTwo(ctx, t)
	var removable [][]sudoku.Cell
	if f.minimal && len(t.Outcomes) > 1 && !slices.ContainsFunc(t.Puzzles(), hasRules) {
		removable = removableOfAll(ctx, t)
	}
	var found stream.Findings
	for i := range t.Outcomes {
		var err error
		a := t.Judge(i, &t.Outcomes[i])
		switch checkVerdict(a, t.Stated(i)); {
		case f.explain && a.Verdict == verdict.Multiple:
			err = investigate(ctx, t, a, findAmbiguity)
		case f.explain && a.Verdict == verdict.None:
			err = investigate(ctx, t, a, findConflict)
		case !f.minimal || a.Solution() == nil:
		case removable == nil:
			err = investigate(ctx, t, a, findRemovable)
		default:
			record := format.Record{Puzzle: t.Puzzles()[i], Alphabet: t.Alphabet(i)}
			a.Findings, found.Removable = &found, stream.NoteClues(found.Removable, record, removable[i])
		}
		if err == nil {
			err = t.Report(a)
		}
		if err != nil {
			return err
		}
	}
	return stopped
}

func hasRules(p sudoku.Puzzle) bool { return p.Shape != nil && p.Shape.HasRules() }

// countToTwo gives a lone variant all the threads, since its check can take long.
func countToTwo(ctx context.Context, t *stream.Thread) error {
	puzzles := t.Puzzles()
	if !t.Alone || len(puzzles) != 1 || !hasRules(puzzles[0]) {
		return t.CountBatch(ctx, 2)
	}
	t.Outcomes = append(t.Outcomes[:0], sudoku.Outcome{})
	return t.CountSolo(ctx, 0, 2)
}

// checkVerdict gives an answer that was counted up to 2 the verdict of "dlx sudoku check".
func checkVerdict(a *stream.Answer, stated sudoku.Grid) {
	switch {
	case a.Verdict != verdict.Solved:
	case !a.Outcome.Count.Is(1):
		a.Verdict = verdict.Multiple
	case stated != nil && string(stated) != string(a.Outcome.Solution[:len(stated)]):
		a.Verdict = verdict.Mismatch
	default:
		a.Verdict = verdict.Unique
	}
}

// removableOfAll searches the clues of the whole batch together, to fill the
// vector lanes. It returns nil if that fails or takes longer than one puzzle may:
// then each has to be searched alone, to tell which is to blame.
func removableOfAll(ctx context.Context, t *stream.Thread) [][]sudoku.Cell {
	ctx, cancel := cli.WithTimeout(ctx, t.Run.Timeout)
	defer cancel()
	removable, _ := explain.RemovableBatch(ctx, t.Solver, t.Puzzles(), t.Outcomes)
	return removable
}

// investigate adds findings to an answer. Together, their many searches get one more timeout.
func investigate(ctx context.Context, t *stream.Thread, a *stream.Answer, find func(context.Context, *sudoku.Solver, format.Record, *stream.Findings) error) error {
	ctx, cancel := cli.WithTimeout(ctx, t.Run.Timeout)
	defer cancel()
	a.Findings = &stream.Findings{}
	err := find(ctx, t.Solver, t.Record(a.Index), a.Findings)
	if errors.Is(err, context.DeadlineExceeded) {
		a.Findings.Unfinished = true
		t.Run.Raise(cli.TimedOut)
		return nil
	}
	return err
}

func findAmbiguity(ctx context.Context, solver *sudoku.Solver, record format.Record, f *stream.Findings) error {
	two, err := explain.TwoSolutions(ctx, solver, record.Puzzle)
	if err != nil {
		return err
	}
	for _, grid := range two.Solutions {
		f.AddSolution(record, grid)
	}
	for _, cell := range two.Cells {
		f.Differ = append(f.Differ, stream.NoteCell(record, cell, 0))
	}
	clue, found, err := explain.MissingClue(ctx, solver, record.Puzzle)
	if found {
		f.Add = []stream.CellNote{stream.NoteCell(record, clue.Cell, sudoku.SetOf(clue.Value))}
	} else if err == nil {
		f.Add = []stream.CellNote{}
	}
	return err
}

func findConflict(ctx context.Context, solver *sudoku.Solver, record format.Record, f *stream.Findings) error {
	cells, err := explain.Conflict(ctx, solver, record.Puzzle)
	if err != nil {
		return err
	}
	shape := record.Puzzle.Shape
	if len(cells) > 0 || !shape.HasRules() {
		f.Conflict = stream.NoteClues(nil, record, cells)
		return nil
	}
	rules, err := explain.ConflictingRules(ctx, solver, shape)
	if err == nil && len(rules) == 0 {
		f.Conflict = []stream.CellNote{}
	}
	for _, index := range rules {
		f.Rules = append(f.Rules, shape.RuleName(index))
	}
	return err
}

func findRemovable(ctx context.Context, solver *sudoku.Solver, record format.Record, f *stream.Findings) error {
	cells, err := explain.Removable(ctx, solver, record.Puzzle)
	if err != nil {
		return err
	}
	rules, err := explain.RemovableRules(ctx, solver, record.Puzzle)
	if err == nil || len(cells) > 0 { // or it would pass for minimal
		f.Removable = stream.NoteClues(nil, record, cells)
	}
	for _, index := range rules {
		f.RemovableRules = append(f.RemovableRules, record.Puzzle.Shape.RuleName(index))
	}
	return err
}
