package format

import (
	"fmt"
	"strconv"
	"strings"

	"example.com/exactcover/sudoku"
)

// A Format names a notation.
type Format string

// The formats. A [Reader] takes all but the last two, and a [Writer] takes
// those that [Writable] lists.
const (
	Auto        Format = "auto"        // detect it from the content
	Line        Format = "line"        // every line is a record
	CSV         Format = "csv"         // the same, but for a header
	Grid        Format = "grid"        // every line is a row of a grid
	Pencilmarks Format = "pencilmarks" // a grid in which 12 is two candidates
	SDX         Format = "sdx"         // a saved game, whose candidates are progress
	JSON        Format = "json"        // JSON, JSON Lines or array literals
	XML         Format = "xml"         // OpenSudoku and the like
	SVG         Format = "svg"         // a sheet to print
	DLX         Format = "dlx"         // the exact-cover problem
)

// Readable returns the formats that a [Reader] takes.
func Readable() []Format { return []Format{Auto, Line, CSV, Grid, Pencilmarks, SDX, JSON, XML} }

// Writable returns the formats that a [Writer] takes.
func Writable() []Format { return []Format{Line, Grid, JSON, CSV, SVG, DLX} }

// reader returns the readable format that f names, perhaps by a file extension.
func (f Format) reader() (Format, error) {
	switch name := Format(strings.ToLower(string(f))); name {
	case Auto, Line, CSV, Grid, Pencilmarks, SDX, JSON, XML:
		return name, nil
	case "":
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
}

// Validate returns the error that [NewReader] would.
func (s Settings) Validate() error {
	_, err := newDecoder(s)
	return err
}

// ParseBox reads the size of a box, written as rows by columns: "2x3".
func ParseBox(text string) (rows, cols int, err error) {
	before, after, _ := strings.Cut(strings.ToLower(text), "x")
	rows, rowsErr := strconv.Atoi(before)
	cols, colsErr := strconv.Atoi(after)
	if rowsErr != nil || colsErr != nil || rows < 1 || cols < 1 {
		return 0, 0, fmt.Errorf("the box %q is not rows by columns, like 2x3", text)
	}
	return rows, cols, nil
}
