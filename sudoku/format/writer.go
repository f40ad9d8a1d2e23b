package format

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"example.com/exactcover/cover"
	"example.com/exactcover/sudoku"
	"example.com/exactcover/sudoku/format/internal/document"
	"example.com/exactcover/sudoku/format/internal/draft"
	"example.com/exactcover/sudoku/format/internal/iss"
	"example.com/exactcover/sudoku/format/internal/token"
)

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
	out     io.Writer
	format  Format
	text    []byte
	records int

	columns []string // of a table, after its first three
	answer  string   // the column that its solutions come from

	sheet      []Record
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
	refused := w.check(&r)
	if r.Err == nil {
		r.Alphabet = r.Alphabet.For(r.Puzzle.Shape)
		r.Stated = r.Stated[:min(len(r.Stated), r.Puzzle.Shape.NumGridCells())]
	}
	if refused != nil {
		r.Err, refused = refused, fmt.Errorf("%w: %w", ErrUnwritable, refused)
	}
	w.records++
	switch w.text = w.text[:0]; w.format {
	case Pencilmarks:
		w.text = appendPencilmarks(w.text, r)
	case ISS, FPuzzles:
		w.text, err = appendVariant(w.text, r, w.format)
		refused, err = cmp.Or(refused, err), nil
	case Line:
		w.text = appendLine(w.text, r)
	case Grid:
		w.text = appendTitledGrid(w.text, r, w.records > 1)
	case CSV:
		w.text, err = w.appendCSV(w.text, r)
	case JSON:
		w.text, err = appendJSON(w.text, r)
	case SVG:
		return cmp.Or(w.addToSheet(r), refused)
	case DLX:
		return w.writeProblem(r)
	}
	if err == nil {
		_, err = w.out.Write(w.text)
	}
	return cmp.Or(err, refused)
}

// check returns why the format cannot hold all of r. It gives ISS text the alphabet that it is read in.
func (w *Writer) check(r *Record) error {
	isLost := func(part Part) bool {
		return part.Text == "" || w.format != JSON && w.format != FPuzzles && !(w.format == CSV && hasColumn(r.Columns, part.Name))
	}
	switch {
	case r.Err != nil:
		return nil
	case w.format == SVG:
		return r.CanPrint()
	case slices.ContainsFunc(r.Unread, isLost):
		return &Error{File: r.File, Line: r.Line, Err: r.refusal()}
	case w.format == CSV && w.records > 0 && slices.ContainsFunc(r.Columns, w.lacks):
		return &Error{File: r.File, Line: r.Line, Err: errors.New("it has a column that the first record lacks; write JSON instead")}
	case w.format == ISS || w.format == FPuzzles || w.format == DLX || !r.needsISS(w.format):
		return nil
	}
	r.Alphabet = Canonical
	if _, err := iss.Append(w.text[:0], r.Puzzle); err != nil {
		return &Error{File: r.File, Line: r.Line, Err: err}
	}
	return nil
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

func appendLine(dst []byte, r Record) []byte {
	if r.Err != nil {
		return append(dst, unreadable+"\t"+reason(r)+"\n"...)
	}
	dst, _ = r.AppendLine(dst) // it has been tried
	return append(dst, '\n')
}

func appendPencilmarks(dst []byte, r Record) []byte {
	if r.Err != nil || r.needsISS(Pencilmarks) {
		return appendLine(dst, r)
	}
	return append(r.Alphabet.AppendPencilmarks(dst, r.Puzzle), '\n')
}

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

func appendTitledGrid(dst []byte, r Record, afterAnother bool) []byte {
	if afterAnother {
		dst = append(dst, '\n')
	}
	if r.Label != "" {
		dst = append(dst, "# "+r.Label+"\n"...)
	}
	if r.Err != nil || r.needsISS(Grid) {
		return appendLine(dst, r)
	}
	if p := simplify(r.Puzzle); draft.IsSamurai(p.Shape) {
		if p.Marks != nil {
			return appendLine(dst, r)
		}
		return appendSamurai(dst, p)
	}
	cells, ok := cellTexts(simplify(r.Puzzle), r.Alphabet)
	if !ok {
		return appendLine(dst, r)
	}
	return appendFrame(dst, r.Puzzle.Shape, cells)
}

// appendSamurai draws spaces for the holes.
func appendSamurai(dst []byte, p sudoku.Puzzle) []byte {
	for row := range p.Shape.Rows() {
		for col := range p.Shape.Cols() {
			if cell := p.Shape.Cell(row, col); cell == sudoku.NoCell {
				dst = append(dst, "  "...)
			} else {
				dst = append(dst, Canonical.Symbol(p.Clues[cell], classicSize)+" "...)
			}
		}
		dst = append(bytes.TrimRight(dst, " "), '\n')
	}
	return dst
}

// cellTexts returns each cell's clue or candidates. It fails for the
// pencilmarks that would read back as something else: none at all, or numbers.
func cellTexts(p sudoku.Puzzle, alphabet Alphabet) (cells []string, ok bool) {
	symbols := alphabet.symbols(p.Shape.Size())
	cells = make([]string, 0, len(p.Clues))
	var text []byte
	for cell, clue := range p.Clues {
		if text = text[:0]; p.Marks == nil {
			text = appendSymbol(text, symbols, clue)
			cells = append(cells, string(text))
			continue
		}
		for v := range p.Allowed(sudoku.Cell(cell)).All() {
			text = appendSymbol(text, symbols, v)
		}
		if len(text) == 0 || p.Shape.Size() > classicSize || alphabet != Canonical {
			return nil, false
		}
		cells = append(cells, string(text))
	}
	return cells, true
}

func appendFrame(dst []byte, shape *sudoku.Shape, cells []string) []byte {
	size, layout := shape.Size(), shape.Layout()
	boxRows, boxCols := cmp.Or(layout.BoxRows, size), cmp.Or(layout.BoxCols, size)
	width := token.Length(slices.MaxFunc(cells, func(a, b string) int { return token.Length(a) - token.Length(b) }))
	rule := strings.Repeat("+"+strings.Repeat("-", boxCols*(width+1)+1), size/boxCols) + "+\n"
	for cell, text := range cells {
		row, col := shape.Position(sudoku.Cell(cell))
		if col == 0 && row%boxRows == 0 {
			dst = append(dst, rule...)
		}
		if col%boxCols == 0 {
			dst = append(dst, "| "...)
		}
		for range width - token.Length(text) {
			dst = append(dst, ' ')
		}
		dst = append(append(dst, text...), ' ')
		if col == size-1 {
			dst = append(dst, "|\n"...)
		}
	}
	return append(dst, rule...)
}
