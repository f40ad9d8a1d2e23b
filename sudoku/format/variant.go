package format

import (
	"bytes"
	"fmt"

	"example.com/exactcover/sudoku"
	"example.com/exactcover/sudoku/format/internal/draft"
	"example.com/exactcover/sudoku/format/internal/iss"
	"example.com/exactcover/sudoku/format/internal/symbols"
	"example.com/exactcover/sudoku/format/internal/variant"
)

// ParseVariant reads one puzzle with its rules: ISS text, the JSON of f-puzzles or
// SudokuMaker, a link or payload that holds one of those, a killer on one line, or an id of Solo. The caveats name the
// record's unread parts, such as drawings and rules in prose, and the defaults that were used.
func ParseVariant(text string) (r Record, caveats []string, err error) {
	v, err := variant.Read(text, sudoku.Layout{})
	r = Record{Puzzle: v.Puzzle, Label: v.Label, Stated: v.Stated, StatedErr: v.StatedErr, Unread: v.Unread, HasOwnShape: true}
	if err == nil {
		r.Alphabet = Canonical.For(r.Puzzle.Shape)
	}
	if caveats = v.Notes; r.Unread != nil {
		caveats = append(caveats, r.Doubt().Error())
	}
	return r, caveats, err
}

// isISS reports whether cells alone would not give a shape. They do give a Samurai, by their number.
func isISS(shape *sudoku.Shape) bool { return shape.HasRules() && !draft.IsSamurai(shape) }

// needsISS reports whether a format would lose the rules of r, its size, or a shape that came with it, but for ISS text.
func (r *Record) needsISS(format Format) bool {
	shape := r.Puzzle.Shape
	if rows, _, ok := draft.BoxInTitle(r.Label, shape.Size()); ok && rows != shape.Layout().BoxRows {
		// A reader believes the label, unless a field or a flag gives the boxes.
		if d := Describe(shape, Canonical); format == JSON && d.Box+d.Regions == "" || format == CSV && !needsBoxFlag(shape) && d.Regions == "" {
			return true
		}
	}
	return isISS(shape) || r.HasOwnShape && FlagsNeeded(format, shape) != "" || symbols.PassesForOtherSize(r.Puzzle, format == Pencilmarks)
}

// AppendLine appends the puzzle as [Alphabet.AppendPuzzle] does, or as ISS text if that would lose a shape that
// came with r. The error is for one that ISS cannot hold. Clues that look like a map of regions get a comment.
func (r *Record) AppendLine(dst []byte) ([]byte, error) {
	if r.needsISS(Line) {
		text, err := iss.Append(dst, r.Puzzle)
		if err != nil {
			err = fmt.Errorf("%w shape: %w", sudoku.ErrUnsupported, err)
		}
		return text, err
	}
	line := r.Alphabet.AppendPuzzle(dst, r.Puzzle)
	if r.looksLikeMap(line[len(dst):]) {
		line = append(line, cluesMark...)
	}
	return line, nil
}

const cluesMark = " # " + draft.CluesMark

// looksLikeMap reports whether a [Reader] would take the line of r's puzzle for a map of regions.
func (r *Record) looksLikeMap(line []byte) bool {
	if bytes.IndexByte(line, '.') >= 0 || r.Puzzle.Validate() == nil {
		return false // a map has no blank, and its labels clash
	}
	return (&draft.Draft{Cells: r.drawnCells(symbols.Simplify(r.Puzzle))}).AsMap() != nil
}
