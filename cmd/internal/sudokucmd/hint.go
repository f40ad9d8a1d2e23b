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
	searchFlags
	all    bool
	source string
	// puzzle is what source names, if that is set.
	puzzle sudoku.Puzzle
}

var hintCommand = cli.Command{
	Use:   "hint [FILE or SET ...]",
	Short: "Show the next step that a person could take, and why",
	Long: `Show the easiest next step in a classic 9x9 puzzle, or with --all every step.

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
		f.addLogicTo(cmd)
		f.Input.Unread = format.RefuseUnread
		cmd.Switch(&f.all, "all", "show every step up to the solution")
		cmd.Text(&f.source, "puzzle", "the input is a position in this `PUZZLE`: a file, or 81 characters")
		return func(ctx context.Context, run *cli.Run, args []string) error {
			if f.source != "" {
				if err := f.readPuzzle(ctx, run); err != nil {
					return fmt.Errorf("--puzzle: %w", err)
				}
			}
			return f.search(ctx, run, args, oneByOne(f.hint))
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

func (f *hintFlags) hint(ctx context.Context, s *responder, i int) error {
	// An answer of several lines is set off from the one before.
	if (f.all || s.run.Terminal) && !s.run.JSON && s.Origin(i).Index > 1 {
		s.Out.Text = append(s.Out.Text, '\n')
	}
	record := s.Record(i)
	if record.Err != nil {
		return record.Err
	}
	puzzle, position := record.Puzzle, record.Puzzle
	if record.Played.Shape != nil {
		position = record.Played
	}
	if f.source != "" {
		puzzle = f.puzzle
	}
	ctx, cancel := cli.WithTimeout(ctx, s.run.Timeout)
	defer cancel()
	steps := 0
	for step, err := range s.rater.StepsFrom(ctx, puzzle, position) {
		if steps++; err == nil {
			err = f.show(s, i, steps, step, puzzle)
		}
		if errors.Is(err, logic.ErrNoSolution) && s.Alone && record.Played.Shape == nil {
			s.run.Notef("dlx: if the grid has your own entries or pencilmarks, name the original with --puzzle to find the mistake")
		}
		if err != nil {
			return err
		}
		if !f.all {
			break
		}
	}
	s.Tally.Add(verdict.Answered)
	if steps == 0 {
		return f.show(s, i, 1, logic.Step{Technique: logic.Solved, Reason: "The grid is full, and right."}, puzzle)
	}
	return nil
}

func (f *hintFlags) show(s *responder, i, number int, step logic.Step, puzzle sudoku.Puzzle) (err error) {
	text := s.Out.Text
	switch {
	case s.run.JSON:
		cells := []string{}
		for _, c := range step.Cells {
			cells = append(cells, puzzle.Shape.CellName(c))
		}
		text, err = cli.AppendJSON(text, struct {
			stream.Origin
			Step      int             `json:"step"`
			Rating    logic.Rating    `json:"rating"`
			Technique logic.Technique `json:"technique"`
			Effects   []string        `json:"effects"`
			Cells     []string        `json:"cells"`
			Reason    string          `json:"reason"`
		}{s.Origin(i), number, step.Rating, step.Technique, strings.Fields(step.Effects()), cells, step.Reason})
	case s.run.Terminal:
		// A whole path would drown in pictures of singles.
		if s.Alone && step.Technique != logic.Solved && (!f.all || number == 1 || step.NeedsMarks()) {
			text = gridview.AppendStep(text, step, puzzle.Clues, s.run.Color)
		}
		text = gridview.AppendCaption(text, step, s.run.Color)
	default:
		text = fmt.Appendf(text, "%v\t%s\t%s\t%s\n", step.Rating, step.Technique, step.Effects(), step.Reason)
	}
	s.Out.Text = text
	return cmp.Or(err, s.Out.Spill())
}
