package format

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"example.com/exactcover/cover"
	"example.com/exactcover/sudoku"
	"example.com/exactcover/sudoku/format/internal/document"
	"example.com/exactcover/sudoku/format/internal/draw"
	"example.com/exactcover/sudoku/format/internal/fpuzzles"
	"example.com/exactcover/sudoku/format/internal/iss"
	"example.com/exactcover/sudoku/format/internal/token"
)

// ErrUnwritable is wrapped by the error about a puzzle that a format cannot hold.
// The record has kept its place as an unreadable one, and the [Writer] can go on.
var ErrUnwritable = errors.New("cannot write the puzzle")

// A Writer writes records as a file, each in its own alphabet.
//
//   - [Line] has the puzzle alone.
//   - [Grid] has the label, and the puzzle in a frame that shows its boxes.
//   - [CSV] has the columns puzzle, solution and label, and any [Record.Columns] of the first record.
//   - [JSON] has an object a line, with all that a [Reader] needs to give the record back, and its columns.
//   - [Pencilmarks] has a place for every candidate, on one line.
//   - [ISS] and [FPuzzles] have a line in those notations, with the shape and the rules.
//   - [SVG] is A4 pages, one under another, with up to two million cells in all.
//   - [DLX] is the exact-cover problem of a single puzzle.
//
// A record with an error keeps its place, as the word "unreadable" and the reason.
// Where a format has no other room for variant rules, or for a shape that came with
// the record, the puzzle is ISS text. For other shapes see [FlagsNeeded]. Unread parts
// go into JSON and FPuzzles, and into SVG if they are prose. Else the record is refused.
type Writer struct {
	out          io.Writer
	format       Format
	puzzle, text []byte // the latest puzzle, and all that is written of its record
	records      int

	columns []string // of a table, after its first three
	answer  string   // the column that its solutions come from

	sheet      []draw.Figure
	sheetCells int
}

// NewWriter returns a writer of one of the [Writable] formats. It makes a call
// to out for each record, so out had better be buffered.
func NewWriter(out io.Writer, format Format) (*Writer, error) {
	if !slices.Contains(Writable(), format) {
		return nil, fmt.Errorf("cannot write the format %q: choose one of %v", string(format), Writable())
	}
	return &Writer{out: out, format: format}, nil
}

// Write writes a record, and keeps no reference to it.
func (w *Writer) Write(r Record) (err error) {
	if r.Err == nil && !fitsShape(r.Puzzle) {
		return r.Puzzle.Validate()
	}
	if r.Label != "" {
		r.Label = token.CleanLabel(r.Label)
	}
	w.records++
	var refused error
	if r.Err == nil {
		r.Alphabet = r.Alphabet.For(r.Puzzle.Shape)
		r.Stated = r.Stated[:min(len(r.Stated), r.Puzzle.Shape.NumGridCells())]
		if w.puzzle, err = w.puzzleText(&r); err != nil {
			r.Err = &Error{File: r.File, Line: r.Line, Err: err}
			refused = fmt.Errorf("%w: %w", ErrUnwritable, r.Err)
		}
	}
	if r.Err != nil {
		w.puzzle = append(w.puzzle[:0], unreadable+"\t"+reason(r)...)
	}
	text := w.text[:0]
	switch w.format {
	case DLX:
		return w.writeProblem(r)
	case SVG:
		return cmp.Or(w.addToSheet(r), refused)
	case CSV:
		text = w.appendCSV(text, r)
	case JSON:
		text = w.appendJSON(text, r)
	case Grid:
		if w.records > 1 {
			text = append(text, '\n')
		}
		if r.Label != "" {
			text = append(text, "# "+r.Label+"\n"...)
		}
		fallthrough
	default:
		text = append(append(text, w.puzzle...), '\n')
	}
	w.text = text
	_, err = w.out.Write(text)
	return cmp.Or(err, refused)
}

// puzzleText returns the puzzle of r without a line ending, or why the format cannot hold all of r. It gives ISS text the alphabet that it is read in.
func (w *Writer) puzzleText(r *Record) ([]byte, error) {
	isLost := func(part Part) bool {
		return part.Text == "" || w.format != JSON && w.format != FPuzzles && !(w.format == CSV && hasColumn(r.Columns, part.Name))
	}
	switch line := w.puzzle[:0]; {
	case w.format == SVG:
		return line, errors.Unwrap(r.CanPrint())
	case slices.ContainsFunc(r.Unread, isLost):
		return line, r.refusal()
	case w.format == CSV && w.records > 1 && slices.ContainsFunc(r.Columns, w.lacks):
		return line, errors.New("it has a column that the first record lacks; write JSON instead")
	case w.format == DLX:
		return line, nil
	case w.format == FPuzzles:
		return fpuzzles.AppendLink(line, r.Puzzle, strings.ToValidUTF8(r.Label, "\uFFFD"), r.Stated, r.Unread...)
	case w.format == Grid && r.canBeDrawn():
		return r.appendDrawing(line), nil
	case w.format == ISS || r.needsISS(w.format):
		r.Alphabet = Canonical.For(r.Puzzle.Shape)
		return iss.Append(line, r.Puzzle)
	case w.format == Pencilmarks:
		return r.Alphabet.AppendPencilmarks(line, r.Puzzle), nil
	case w.format == CSV || w.format == JSON:
		return r.Alphabet.AppendPuzzle(line, r.Puzzle), nil
	case w.format == Grid && r.looksLikeSolution():
		return append(r.Alphabet.AppendPuzzle(line, r.Puzzle), cluesMark...), nil
	default:
		return r.AppendLine(line)
	}
}

// Close ends the file. It does not close the underlying writer.
func (w *Writer) Close() error {
	sheet := w.sheet
	if w.sheet = nil; len(sheet) == 0 {
		return nil
	}
	return writeSheet(w.out, sheet)
}

// fitsShape is [sudoku.Puzzle.Validate] without the search for clashes, which are written like any clues.
func fitsShape(p sudoku.Puzzle) bool {
	return p.Shape != nil && p.Shape.Size() > 0 && len(p.Clues) == p.Shape.NumCells() &&
		(p.Marks == nil || len(p.Marks) == len(p.Clues)) && int(slices.Max(p.Clues)) <= p.Shape.Size()
}

const unreadable = document.Unreadable

func reason(r Record) string { return token.CleanLabel(r.Err.Error()) }

func (w *Writer) writeProblem(r Record) error {
	if r.Err != nil {
		return r.Err
	}
	if w.records > 1 {
		return &Error{File: r.File, Line: r.Line, Err: errors.New("a second puzzle, but an exact-cover matrix holds only one")}
	}
	problem, err := r.Puzzle.Problem()
	if err != nil {
		return err
	}
	return cover.Write(w.out, problem)
}
