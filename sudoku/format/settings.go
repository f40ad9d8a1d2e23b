package format

import (
	"fmt"
	"io"
	"strings"
	"unicode/utf8"

	"example.com/exactcover/internal/textio"
	"example.com/exactcover/sudoku"
	"example.com/exactcover/sudoku/format/internal/document"
	"example.com/exactcover/sudoku/format/internal/draft"
	"example.com/exactcover/sudoku/format/internal/grid"
)

// A Format names a notation.
type Format string

// The formats. [Readable] and [Writable] say which are read and which are written.
const (
	Auto        Format = "auto"        // detect it from the content
	Line        Format = "line"        // every line is a record
	CSV         Format = "csv"         // the same, but for a header
	Grid        Format = "grid"        // every line is a row of a grid
	Pencilmarks Format = "pencilmarks" // a grid in which 12 is two candidates
	SDX         Format = "sdx"         // a saved game, whose candidates are progress
	JSON        Format = "json"        // JSON, JSON Lines or array literals
	XML         Format = "xml"         // OpenSudoku and the like
	ISS         Format = "iss"         // the text of the Interactive Sudoku Solver, on one line
	FPuzzles    Format = "fpuzzles"    // a link to f-puzzles, with the label and the stated solution
	SVG         Format = "svg"         // a sheet to print
	DLX         Format = "dlx"         // the exact-cover problem
)

// Readable returns the formats that a [Reader] takes.
func Readable() []Format {
	return []Format{Auto, Line, CSV, Grid, Pencilmarks, SDX, JSON, XML, ISS, FPuzzles}
}

// Writable returns the formats that a [Writer] takes.
func Writable() []Format {
	return []Format{Line, Grid, JSON, CSV, Pencilmarks, ISS, FPuzzles, SVG, DLX}
}

// reader returns the readable format that f names, perhaps by a file extension.
func (f Format) reader() (Format, error) {
	switch name := Format(strings.ToLower(string(f))); name {
	case Auto, Line, CSV, Grid, Pencilmarks, SDX, JSON, XML:
		return name, nil
	case "", ISS, FPuzzles:
		return Auto, nil
	case "sdm", "hodoku", "sukaku":
		return Line, nil
	case "tsv":
		return CSV, nil
	case "sdk", "ss":
		return Grid, nil
	case "jsonl", "array":
		return JSON, nil
	case "opensudoku":
		return XML, nil
	}
	return "", fmt.Errorf("unknown format %q: choose one of %v", string(f), Readable())
}

// Settings configure a [Reader]. The zero value detects everything.
type Settings struct {
	Format Format
	// Layout gives the shape of the puzzles. Unless it has a box or regions,
	// each puzzle gives its own size, and has the boxes that its frame shows or
	// else the squarest that are no taller than wide.
	Layout sudoku.Layout
	// Alphabet gives the symbols, and so the size. It may hold ranges, as in
	// "0-9A-F". By default each puzzle's symbols settle it.
	Alphabet Alphabet
	// Column picks the puzzle among the fields of a record: by its name in a
	// header or a JSON object, or by its number, counted from 1.
	Column string
	// AnswerColumn picks the stated solution in the same way.
	AnswerColumn string
	// OneAnswer refuses a record with several stated solutions, unless AnswerColumn picks one.
	OneAnswer bool
	// Unread says what becomes of a record with parts that may be rules.
	Unread UnreadPolicy
	// Encoding names that of a file which is neither UTF-8 nor marked, such as "windows-1252".
	Encoding string
	// KeepRows fills [Record.Row].
	KeepRows bool
}

// Validate returns the error that [NewReader] would.
func (s Settings) Validate() error {
	_, err := NewReader(nil, "", s)
	return err
}

// hints returns the settings for the file of that name, checked and spelled out.
func (s Settings) hints(name string) (h *draft.Hints, err error) {
	name = strings.TrimSuffix(strings.ToLower(name), ".gz")
	h = &draft.Hints{
		Layout: s.Layout, Column: s.Column, AnswerColumn: s.AnswerColumn, KeepRows: s.KeepRows,
		OneAnswer: s.OneAnswer, JoinsISS: strings.EqualFold(string(s.Format), string(ISS)),
		IsDecoded: s.Encoding != "", TaggedComments: strings.HasSuffix(name, ".sdk"),
	}
	h.Drawing = func(lines []draft.Line) []*draft.Draft { return grid.Drawing(h, lines) }
	h.Passage = func(text string) []*draft.Draft { return document.Passage(h, text) }
	if s.Format, err = s.Format.reader(); err != nil {
		return nil, err
	}
	if h.Notation = draft.Notation(s.Format); s.Format == Auto && strings.HasSuffix(name, ".sdx") {
		h.Notation = draft.SDX
	}
	if h.Alphabet, err = draft.Alphabet(s.Alphabet).Expand(); err != nil {
		return nil, err
	}
	if h.Alphabet.IsListed() {
		h.Size = utf8.RuneCountInString(string(h.Alphabet))
	}
	if !draft.HasSize(s.Layout) {
		return h, nil
	}
	shape, err := sudoku.NewShape(s.Layout)
	if err != nil {
		return nil, err
	}
	if h.Size != 0 && h.Size != shape.Size() {
		return nil, fmt.Errorf("the alphabet has %d symbols, but the grid is %s", h.Size, shape)
	}
	h.Size = shape.Size()
	return h, nil
}

// ParseBox reads the size of a box, written as rows by columns: "2x3".
func ParseBox(text string) (rows, cols int, err error) { return draft.ParseBox(text) }

// ReadRegions reads the map of a jigsaw, for [sudoku.Layout]. The map gives
// each cell a label, as one character or as a word, on one line or on several.
// Frames, delimiters and lines that start with "#" are skipped.
func ReadRegions(input io.Reader, name string) ([]int, error) {
	src, _ := textio.NewReader(input, "", draft.MaxBytes) // only an encoding can be wrong
	text, err := io.ReadAll(io.LimitReader(src, draft.MaxBytes+1))
	if len(text) > draft.MaxBytes {
		err = draft.ErrTooLong
	}
	if err != nil {
		return nil, &Error{File: name, Line: src.Line(), Err: err}
	}
	lines := strings.Split(string(text), "\n")
	for i := range lines {
		lines[i], _, _ = strings.Cut(lines[i], "#")
	}
	regions, err := draft.ParseRegions(strings.Join(lines, "\n"))
	if err != nil {
		return nil, &Error{File: name, Err: err}
	}
	return regions, nil
}
