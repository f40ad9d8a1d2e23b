package stream

import (
	"context"
	"errors"
	"fmt"

	"example.com/exactcover/cmd/internal/cli"
	"example.com/exactcover/sudoku"
	"example.com/exactcover/sudoku/format"
)

// ShapeFlags say what kind of grid is meant.
type ShapeFlags struct {
	box, regions      string
	diagonal, windoku bool
	Alphabet          string
}

// AddTo adds the flags to cmd.
func (f *ShapeFlags) AddTo(cmd *cli.Command) {
	cmd.Text(&f.box, "box", "boxes have `RxC` rows by columns, such as 2x3")
	cmd.Text(&f.regions, "regions", "a jigsaw, whose regions are drawn in `FILE` with a label per cell")
	cmd.Switch(&f.diagonal, "diagonal", "the two long diagonals hold each value once too")
	cmd.Switch(&f.windoku, "windoku", "the windows between the boxes hold each value once too")
	cmd.Text(&f.Alphabet, "alphabet", "the `SYMBOLS` of the values in order, such as 0-9A-F")
}

// Layout has neither a box nor regions unless a flag gave them.
func (f *ShapeFlags) Layout(ctx context.Context, run *cli.Run) (layout sudoku.Layout, err error) {
	layout = sudoku.Layout{Diagonal: f.diagonal, Windoku: f.windoku}
	switch {
	case f.box != "" && f.regions != "":
		err = errors.New("a grid has --box or --regions, not both")
	case f.box != "":
		layout.BoxRows, layout.BoxCols, err = format.ParseBox(f.box)
	case f.regions != "":
		layout.Regions, err = cli.ReadOne(ctx, run, []string{f.regions}, "", format.ReadRegions)
	}
	if err == nil {
		_, err = sudoku.NewShape(layout)
	}
	return layout, err
}

// ShapeArguments returns the flags that make another command read puzzles in this
// shape. The shape is nil for puzzles of several shapes, which no box was given for.
func (f *ShapeFlags) ShapeArguments(shape *sudoku.Shape) (args []string) {
	if f.regions != "" {
		args = append(args, "--regions", f.regions)
	} else if shape != nil && !shape.HasRules() && shape != sudoku.Classic() {
		args = append(args, "--box", fmt.Sprintf("%dx%d", shape.Layout().BoxRows, shape.Layout().BoxCols))
	}
	if f.diagonal {
		args = append(args, "--diagonal")
	}
	if f.windoku {
		args = append(args, "--windoku")
	}
	return args
}

// InputFlags say how puzzles are read, by dlx and by dlxbench.
type InputFlags struct {
	ShapeFlags
	format, column, encoding string

	ignoreUnread, keepRows bool

	// A command may set these.
	AnswerColumn string
	OneAnswer    bool
	// Unread is what it does about unread parts, without the flag --ignore-unread.
	Unread format.UnreadPolicy
	// Writes is the format in which it prints the puzzles, so that the summary can say what that loses.
	Writes format.Format
}

// AddTo adds the flags to cmd.
func (f *InputFlags) AddTo(cmd *cli.Command) {
	f.ShapeFlags.AddTo(cmd)
	cmd.Text(&f.format, "format", "read the input as `NAME`: "+cli.Join(format.Readable())).Choices = cli.Strings(format.Readable())
	cmd.Text(&f.column, "column", "the puzzle is in the field of this `NAME` or number")
	cmd.Switch(&f.ignoreUnread, "ignore-unread", "pass over the parts of a record that may be rules, such as prose and drawings")
	cli.AddEncodingFlag(cmd, &f.encoding)
}

// Settings returns what the flags ask of a reader.
func (f *InputFlags) Settings(ctx context.Context, run *cli.Run) (format.Settings, error) {
	layout, err := f.Layout(ctx, run)
	if err != nil {
		return format.Settings{}, err
	}
	settings := format.Settings{
		Format: format.Format(f.format), Encoding: f.encoding, Layout: layout, Alphabet: format.Alphabet(f.Alphabet),
		Column: f.column, AnswerColumn: f.AnswerColumn, OneAnswer: f.OneAnswer, KeepRows: f.keepRows, Unread: f.Unread,
	}
	if f.ignoreUnread {
		settings.Unread = format.IgnoreUnread
	}
	return settings, settings.Validate()
}

// ForOtherFile returns the flags for a file that is only looked at. It shares the input's encoding and symbols.
func (f *InputFlags) ForOtherFile() InputFlags {
	return InputFlags{ShapeFlags: ShapeFlags{Alphabet: f.Alphabet}, encoding: f.encoding, Unread: format.IgnoreUnread}
}
