package format

import (
	"bytes"
	"cmp"
	"encoding/csv"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"example.com/exactcover/cover"
	"example.com/exactcover/sudoku"
)

// A Writer writes records as a file, each in its own alphabet.
//
//   - [Line] has the puzzle alone.
//   - [Grid] has the label, and the puzzle in a frame that shows its boxes.
//   - [CSV] has the columns puzzle, solution and label.
//   - [JSON] has an object a line, with all that a [Reader] needs to give the record back.
//   - [SVG] is A4 pages, one under another, with up to two million cells in all.
//   - [DLX] is the exact-cover problem of a single puzzle.
//
// A record with an error keeps its place, as the word "unreadable" and the reason.
type Writer struct {
	out     io.Writer
	format  Format
	text    []byte
	records int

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
		r.Label = cleanLabel(r.Label)
	}
	w.records++
	switch w.text = w.text[:0]; w.format {
	case Line:
		w.text = appendLine(w.text, r)
	case Grid:
		w.text = appendTitledGrid(w.text, r, w.records > 1)
	case CSV:
		w.text, err = appendCSV(w.text, r, w.records == 1)
	case JSON:
		w.text, err = appendJSON(w.text, r)
	case SVG:
		return w.addToSheet(r)
	case DLX:
		return w.writeProblem(r)
	}
	if err == nil {
		_, err = w.out.Write(w.text)
	}
	return err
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

const unreadable = "unreadable"

func reason(r Record) string { return cleanLabel(r.Err.Error()) }

func appendLine(dst []byte, r Record) []byte {
	if r.Err != nil {
		return append(dst, unreadable+"\t"+reason(r)+"\n"...)
	}
	return append(r.Alphabet.AppendPuzzle(dst, r.Puzzle), '\n')
}

func appendCSV(dst []byte, r Record, isFirst bool) ([]byte, error) {
	var rows [][]string
	if isFirst {
		rows = append(rows, []string{"puzzle", "solution", "label"})
	}
	var row []string
	if r.Err != nil {
		row = []string{unreadable, "", reason(r)}
	} else {
		row = []string{string(r.Alphabet.AppendPuzzle(nil, r.Puzzle)), string(r.Alphabet.AppendGrid(nil, r.Stated)), r.Label}
	}
	for i := range row {
		row[i] = guardFormula(row[i])
	}
	text := bytes.NewBuffer(dst)
	err := csv.NewWriter(text).WriteAll(append(rows, row))
	return text.Bytes(), err
}

type jsonRecord struct {
	Puzzle   string   `json:"puzzle"`
	Reason   string   `json:"reason,omitempty"`
	Solution string   `json:"solution,omitempty"`
	Label    string   `json:"label,omitempty"`
	Alphabet Alphabet `json:"alphabet,omitempty"`
	Box      string   `json:"box,omitempty"`
	Regions  string   `json:"regions,omitempty"`
	Diagonal bool     `json:"diagonal,omitempty"`
	Windoku  bool     `json:"windoku,omitempty"`
}

func appendJSON(dst []byte, r Record) ([]byte, error) {
	object := jsonRecord{Puzzle: unreadable, Label: r.Label}
	if r.Err != nil {
		object.Reason = reason(r)
	} else {
		shape, layout := r.Puzzle.Shape, r.Puzzle.Shape.Layout()
		object.Puzzle, object.Solution = string(r.Alphabet.AppendPuzzle(nil, r.Puzzle)), string(r.Alphabet.AppendGrid(nil, r.Stated))
		object.Alphabet, object.Diagonal, object.Windoku = r.Alphabet, layout.Diagonal, layout.Windoku
		if shape.Size() > classicSize {
			object.Alphabet = cmp.Or(r.Alphabet, Alphabet(Canonical.symbols(shape.Size())))
		}
		if layout.Regions != nil {
			object.Regions = string(Canonical.AppendGrid(nil, regionsOf(shape)))
		} else if layout.BoxRows != layout.BoxCols {
			object.Box = fmt.Sprintf("%dx%d", layout.BoxRows, layout.BoxCols)
		}
	}
	text, err := json.Marshal(object)
	return append(append(dst, text...), '\n'), err
}

// regionsOf numbers the boxes or regions of a shape from 1, and returns each cell's.
func regionsOf(shape *sudoku.Shape) sudoku.Grid {
	regions := make(sudoku.Grid, shape.NumCells())
	for i, unit := range shape.Units()[2*shape.Size():][:shape.Size()] {
		for _, cell := range unit {
			regions[cell] = sudoku.Value(i + 1)
		}
	}
	return regions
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
	if r.Err != nil {
		return appendLine(dst, r)
	}
	cells, ok := cellTexts(simplify(r.Puzzle), r.Alphabet)
	if !ok {
		return appendLine(dst, r)
	}
	return appendFrame(dst, r.Puzzle.Shape, cells)
}

// cellTexts returns each cell's clue or candidates. It fails for the
// pencilmarks that would read back as something else: none at all, or numbers.
func cellTexts(p sudoku.Puzzle, alphabet Alphabet) (cells []string, ok bool) {
	symbols := alphabet.symbols(p.Shape.Size())
	for cell, clue := range p.Clues {
		if p.Marks == nil {
			cells = append(cells, string(appendSymbol(nil, symbols, clue)))
			continue
		}
		var text []byte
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
	width := length(slices.MaxFunc(cells, func(a, b string) int { return length(a) - length(b) }))
	rule := strings.Repeat("+"+strings.Repeat("-", boxCols*(width+1)+1), size/boxCols) + "+\n"
	for cell, text := range cells {
		row, col := shape.Position(sudoku.Cell(cell))
		if col == 0 && row%boxRows == 0 {
			dst = append(dst, rule...)
		}
		if col%boxCols == 0 {
			dst = append(dst, "| "...)
		}
		dst = append(dst, strings.Repeat(" ", width-length(text))+text+" "...)
		if col == size-1 {
			dst = append(dst, "|\n"...)
		}
	}
	return append(dst, rule...)
}
