package format

import (
	"errors"
	"fmt"
	"strings"

	"example.com/exactcover/sudoku"
	"example.com/exactcover/sudoku/format/internal/draft"
	"example.com/exactcover/sudoku/format/internal/fpuzzles"
	"example.com/exactcover/sudoku/format/internal/iss"
	"example.com/exactcover/sudoku/format/internal/variant"
)

// The formats that hold variant rules. Each takes one line for a puzzle.
const (
	ISS      Format = "iss"      // the text of the Interactive Sudoku Solver
	FPuzzles Format = "fpuzzles" // a link to f-puzzles, with the label and the stated solution
)

// ErrUnwritable is wrapped by the error about a puzzle that a format cannot hold.
// The record has kept its place as an unreadable one, and the [Writer] can go on.
var ErrUnwritable = errors.New("cannot write the puzzle")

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

// appendVariant appends the line of a record in [ISS] or [FPuzzles]. It does so even if there is an error.
func appendVariant(dst []byte, r Record, format Format) (_ []byte, err error) {
	switch {
	case r.Err != nil:
		return append(dst, unreadable+"\t"+reason(r)+"\n"...), nil
	case format == ISS:
		dst, err = iss.Append(dst, r.Puzzle)
	default:
		dst, err = fpuzzles.AppendLink(dst, r.Puzzle, strings.ToValidUTF8(r.Label, "\uFFFD"), r.Stated, r.Unread...)
	}
	if err != nil {
		r.Err = &Error{File: r.File, Line: r.Line, Err: err}
		dst, _ = appendVariant(dst, r, format)
		return dst, fmt.Errorf("%w: %w", ErrUnwritable, r.Err)
	}
	return append(dst, '\n'), nil
}

// appendWithRules appends a puzzle that has rules as ISS text, where a line of symbols would lose them.
func appendWithRules(dst []byte, p sudoku.Puzzle) []byte {
	dst, err := iss.Append(dst, p)
	if err != nil {
		return append(dst, unreadable+"\t"+err.Error()...)
	}
	return dst
}

// isISS reports whether cells alone would not give a shape. They do give a Samurai, by their number.
func isISS(shape *sudoku.Shape) bool { return shape.HasRules() && !draft.IsSamurai(shape) }

// needsISS reports whether a format would lose the rules of r, or a shape that came with it, but for ISS text.
func (r *Record) needsISS(format Format) bool {
	shape := r.Puzzle.Shape
	if shape.HasRules() || !r.HasOwnShape {
		return isISS(shape)
	}
	needed := FlagsNeeded(format, shape)
	isDrawn := format == Grid && strings.Count(needed, "--") == 1 && strings.HasPrefix(needed, "--box") && shape.Layout().BoxRows > 1 && shape.Layout().BoxCols > 1
	return needed != "" && !isDrawn
}

// AppendLine appends the puzzle as [Alphabet.AppendPuzzle] does, or as ISS text if
// that would lose a shape that came with r. The error is for one that ISS cannot hold.
func (r *Record) AppendLine(dst []byte) ([]byte, error) {
	if r.needsISS(Line) {
		text, err := iss.Append(dst, r.Puzzle)
		if err != nil {
			err = fmt.Errorf("%w shape: %w", sudoku.ErrUnsupported, err)
		}
		return text, err
	}
	return r.Alphabet.AppendPuzzle(dst, r.Puzzle), nil
}
