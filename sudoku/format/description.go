package format

import (
	"cmp"
	"fmt"
	"strings"

	"example.com/exactcover/sudoku"
	"example.com/exactcover/sudoku/format/internal/variant/board"
)

// A Description is what a [Reader] needs beside the line of a puzzle, as members of
// a JSON object. It is empty for a classic puzzle, and for ISS text.
type Description struct {
	Alphabet Alphabet `json:"alphabet,omitempty"`
	Box      string   `json:"box,omitempty"`
	Regions  string   `json:"regions,omitempty"`
	Diagonal bool     `json:"diagonal,omitempty"`
	Windoku  bool     `json:"windoku,omitempty"`
}

// Describe returns the description of the puzzles that alphabet writes in a shape.
func Describe(shape *sudoku.Shape, alphabet Alphabet) Description {
	if shape.HasRules() {
		return Description{}
	}
	layout := shape.Layout()
	d := Description{Alphabet: alphabet, Diagonal: layout.Diagonal, Windoku: layout.Windoku}
	if shape.Size() > classicSize {
		d.Alphabet = cmp.Or(alphabet, Alphabet(Canonical.symbols(shape.Size())))
	}
	if layout.Regions != nil {
		var labels sudoku.Grid
		for _, region := range board.Labels(board.Regions(shape)) {
			labels = append(labels, sudoku.Value(region+1))
		}
		d.Regions = string(Canonical.AppendGrid(nil, labels))
	} else if layout.BoxRows != layout.BoxCols {
		d.Box = fmt.Sprintf("%dx%d", layout.BoxRows, layout.BoxCols)
	}
	return d
}

// FlagsNeeded returns the flags of dlx without which puzzles of a shape, written in
// a format, would read back as others: "--box 3x2 --diagonal", say, or "".
func FlagsNeeded(format Format, shape *sudoku.Shape) string {
	if format != Line && format != Grid && format != CSV && format != Pencilmarks {
		return ""
	}
	var flags []string
	d := Describe(shape, Canonical)
	if needsBoxFlag(shape) {
		flags = append(flags, "--box "+d.Box)
	}
	if d.Regions != "" {
		flags = append(flags, "--regions FILE")
	}
	if d.Diagonal {
		flags = append(flags, "--diagonal")
	}
	if d.Windoku {
		flags = append(flags, "--windoku")
	}
	return strings.Join(flags, " ")
}

func needsBoxFlag(shape *sudoku.Shape) bool {
	layout, usual := shape.Layout(), board.UsualLayout(shape.Size()).BoxRows
	return !shape.HasRules() && layout.BoxRows != layout.BoxCols && (layout.BoxRows != usual || usual == 1)
}
