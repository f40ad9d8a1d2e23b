// Package variant recognizes the notations of variant Sudoku, and hands each to its reader.
package variant

import (
	"cmp"
	"errors"
	"strings"

	"example.com/exactcover/sudoku"
	"example.com/exactcover/sudoku/format/internal/fpuzzles"
	"example.com/exactcover/sudoku/format/internal/iss"
	"example.com/exactcover/sudoku/format/internal/killer"
	"example.com/exactcover/sudoku/format/internal/variant/board"
)

// ErrLimit is wrapped by the errors about input past a limit.
var ErrLimit = board.ErrLimit

// A Record is a puzzle and what came with it.
type Record struct {
	Puzzle sudoku.Puzzle
	Label  string
	Stated sudoku.Grid
	// Notes say what was passed over that could matter to the verdict.
	Notes []string
}

const noteOneRule = "each line of ISS text was read as a puzzle; if the lines are parts of one, join them"

// Starts reports whether text, which has no space round it, is one for [Read].
// That includes the links that Read can only refuse.
func Starts(text string) bool {
	_, _, found := amongWords(text)
	return found || startsPuzzle(unquote(text))
}

// Read returns the puzzle of text, with what the user said of the layout added to it.
func Read(text string, layout sudoku.Layout) (Record, error) {
	text = unquote(strings.TrimSpace(text))
	puzzle, label, found := amongWords(text)
	if !found {
		return readAlone(text, layout)
	}
	r, err := readAlone(puzzle, layout)
	if err != nil && startsPuzzle(text) {
		return readAlone(text, layout) // the spaces may be a payload's plus signs
	}
	r.Label = cmp.Or(r.Label, label)
	return r, err
}

func readAlone(text string, layout sudoku.Layout) (Record, error) {
	text, err := unwrap(text)
	if err != nil {
		return Record{}, err
	}
	var r Record
	var b *board.Board
	switch {
	case killer.Starts(text):
		b, err = killer.Read(text)
	case strings.HasPrefix(text, "."):
		text, r.Label, _ = strings.Cut(text, "#")
		if b, err = iss.Read(text); iss.IsOneRule(text) {
			r.Notes = []string{noteOneRule}
		}
	case strings.HasPrefix(text, "{"):
		var d fpuzzles.Document
		d, err = fpuzzles.Read(text)
		b, r = d.Board, Record{Label: d.Title, Stated: d.Solution, Notes: d.Notes}
	default:
		err = errors.New("not ISS text, f-puzzles JSON, a link to either, or a killer")
	}
	if err == nil {
		r.Puzzle, err = b.Puzzle(layout)
	}
	if err != nil {
		return Record{}, err
	}
	return r, nil
}

// StartsJSON reports whether the text from a "{" on is an f-puzzles object.
func StartsJSON(buffered []byte) bool { return fpuzzles.StartsJSON(buffered) }
