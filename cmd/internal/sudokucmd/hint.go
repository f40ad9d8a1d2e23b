package sudokucmd

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"

	"example.com/exactcover/cmd/internal/cli"
	"example.com/exactcover/cmd/internal/gridview"
	"example.com/exactcover/cmd/internal/sudokucmd/stream"
	"example.com/exactcover/cmd/internal/sudokucmd/verdict"
	"example.com/exactcover/sudoku"
	"example.com/exactcover/sudoku/format"
	"example.com/exactcover/sudoku/logic"
)

type hintFlags struct {
	stream.Pipeline
	all    bool
	source string
	// puzzle is what source names, if that is set.
	puzzle sudoku.Puzzle
}

var hintCommand = cli.Command{
	Use:   "hint [FILE or SET ...]",
	Short: "Show the next step that a person could take, and why",
	Long: `It is the easiest step in a classic 9x9 puzzle. --all shows every step.

Each step is one line: its rating, its technique, its effects and the reason.
"r1c2=5" places a value, "r3c4-7" eliminates one and "r3c4+7" restores a
pencilmark. On a terminal the grid is drawn too, with the cells concerned marked.

The input may be a game in progress, with entries and pencilmarks. A saved game
tells the clues from the entries; for any other grid, name the original with
--puzzle. Mistakes are then pointed out before any step.`,
	Example: `  dlx sudoku hint game.sdx
  dlx sudoku hint --puzzle original.txt my-grid.txt
  dlx sudoku generate --level hard | dlx sudoku hint --all`,
	Define: func(cmd *cli.Command) cli.Action {
		var f hintFlags
		addLogicFlags(cmd, &f.Pipeline)
		f.Input.Unread = format.RefuseUnread
		cmd.Switch(&f.all, "all", "show every step up to the solution")
		cmd.Text(&f.source, "puzzle", "the input is a position in this `PUZZLE`: a file, or 81 characters")
		return func(ctx context.Context, run *cli.Run, args []string) error {
			if f.source != "" {
				if err := f.readPuzzle(ctx, run); err != nil {
					return fmt.Errorf("--puzzle: %w", err)
				}
			}
			return f.Run(ctx, run, args, stream.OneByOne(f.hint))
		}
	},
}

// readPuzzle reads the original, and makes sure that it can be played.
func (f *hintFlags) readPuzzle(ctx context.Context, run *cli.Run) (err error) {
	if f.puzzle, err = sudoku.Parse(f.source); err != nil && strings.Trim(f.source, ".0123456789") != "" {
		f.puzzle, err = readOnePuzzle(ctx, run, f.source)
	}
	if err != nil {
		return err
	}
	if _, err = new(logic.Rater).RateUpTo(ctx, f.puzzle, 0); errors.Is(err, logic.ErrTooHard) {
		return nil
	}
	return err
}

func readOnePuzzle(ctx context.Context, run *cli.Run, path string) (sudoku.Puzzle, error) {
	for b, err := range (stream.InputFlags{}).Batches(ctx, run, path) {
		if err != nil {
			return sudoku.Puzzle{}, err
		} else if b.Len() > 1 {
			break
		}
		return b.Puzzles()[0].Clone(), b.Err(0)
	}
	return sudoku.Puzzle{}, fmt.Errorf("%s must hold exactly one puzzle", path)
}

func (f *hintFlags) hint(ctx context.Context, t *stream.Thread, i int) error {
	// An answer of several lines is set off from the one before.
	if (f.all || t.Run.Terminal) && !t.Run.JSON && t.Origin(i).Index > 1 {
		t.Out.Text = append(t.Out.Text, '\n')
	}
	record := t.Record(i)
	if record.Err != nil {
		return t.ReportFailure(i, record.Err)
	}
	puzzle, position := record.Puzzle, record.Puzzle
	if record.Played.Shape != nil {
		position = record.Played
	}
	if f.source != "" {
		puzzle = f.puzzle
	}
	ctx, cancel := cli.WithTimeout(ctx, t.Run.Timeout)
	defer cancel()
	steps := 0
	for step, err := range t.Rater.StepsFrom(ctx, puzzle, position) {
		if steps++; err == nil {
			err = f.show(t, i, steps, step, puzzle)
		}
		if errors.Is(err, logic.ErrNoSolution) && t.Alone && record.Played.Shape == nil {
			t.Run.Notef("dlx: if the grid has your own entries or pencilmarks, name the original with --puzzle to find the mistake")
		}
		if err != nil {
			return t.ReportFailure(i, err)
		} else if !f.all {
			break
		}
	}
	t.Tally.Add(verdict.Answered)
	if steps == 0 {
		return f.show(t, i, 1, logic.Step{Technique: logic.Solved, Reason: "The grid is full, and right."}, puzzle)
	}
	return nil
}

func (f *hintFlags) show(t *stream.Thread, i, number int, step logic.Step, puzzle sudoku.Puzzle) (err error) {
	switch {
	case t.Run.JSON:
		cells := []string{}
		for _, c := range step.Cells {
			cells = append(cells, puzzle.Shape.CellName(c))
		}
		err = t.Out.WriteJSON(struct {
			stream.Origin
			Step      int             `json:"step"`
			Rating    logic.Rating    `json:"rating"`
			Technique logic.Technique `json:"technique"`
			Effects   []string        `json:"effects"`
			Cells     []string        `json:"cells"`
			Reason    string          `json:"reason"`
		}{t.Origin(i), number, step.Rating, step.Technique, strings.Fields(step.Effects()), cells, step.Reason})
	case t.Run.Terminal:
		// A whole path would drown in pictures of singles.
		if t.Alone && step.Technique != logic.Solved && (!f.all || number == 1 || step.NeedsMarks()) {
			t.Out.Text = gridview.AppendStep(t.Out.Text, step, puzzle.Clues, t.Run.Color)
		}
		t.Out.Text = gridview.AppendCaption(t.Out.Text, step, t.Run.Color)
	default:
		fmt.Fprintf(t.Out, "%v\t%s\t%s\t%s\n", step.Rating, step.Technique, step.Effects(), step.Reason)
	}
	return cmp.Or(err, t.Out.Spill())
}
