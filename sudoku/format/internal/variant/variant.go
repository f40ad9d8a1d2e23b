// Package variant recognizes the notations of variant Sudoku, and hands each to its reader.
package variant

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	"example.com/exactcover/sudoku"
	"example.com/exactcover/sudoku/format/internal/fpuzzles"
	"example.com/exactcover/sudoku/format/internal/iss"
	"example.com/exactcover/sudoku/format/internal/killer"
	"example.com/exactcover/sudoku/format/internal/solo"
	"example.com/exactcover/sudoku/format/internal/sudokumaker"
	"example.com/exactcover/sudoku/format/internal/variant/board"
)

// Starts reports whether text, which has no space round it, is one for [Read].
// That includes the links that Read can only refuse.
func Starts(text string) bool {
	_, _, found := amongWords(text)
	return found || startsPuzzle(unquote(text)) || strings.HasPrefix(text, "{") && strings.HasSuffix(text, "}") &&
		(strings.Contains(text, `"size"`) || strings.Contains(text, `"formatVersion"`)) && StartsJSON([]byte(text))
}

// Read returns the puzzle of text, with what the user said of the layout added to it.
func Read(text string, layout sudoku.Layout) (board.Record, error) {
	text = withoutComments(unquote(strings.TrimSpace(text)))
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

func readAlone(text string, layout sudoku.Layout) (board.Record, error) {
	text, err := unwrap(text)
	if err != nil {
		return board.Record{}, err
	}
	var b *board.Board
	switch {
	case solo.Starts(text):
		b, err = solo.Read(text)
		layout = sudoku.Layout{Diagonal: layout.Diagonal, Windoku: layout.Windoku} // an id states its boxes
	case killer.Starts(text):
		b = killer.Read(text)
	case strings.HasPrefix(text, "."):
		text, _ = Join([]string{text}, 0)
		b, err = iss.Read(text)
	case sudokumaker.Starts([]byte(text)):
		b, err = sudokumaker.Read(text)
	case strings.HasPrefix(text, "{"):
		b, err = fpuzzles.Read(text)
	default:
		err = errors.New("not ISS text, the JSON of f-puzzles or SudokuMaker, a link to one of those, a killer, or an id of Solo")
	}
	if err != nil {
		return board.Record{}, err
	}
	return b.Finish(layout)
}

// StartsJSON reports whether the text from a "{" on is an object of f-puzzles or SudokuMaker.
func StartsJSON(buffered []byte) bool {
	return sudokumaker.Starts(buffered) || fpuzzles.StartsJSON(buffered)
}

// Join returns some texts as one, and those that cannot be a part of it. If they
// are ISS text without a shape, they get that of the grid beside them, whose size may be 0.
func Join(texts []string, size int) (joined string, rest []string) {
	var items, labels []string
	for _, text := range texts {
		text = withoutComments(unquote(strings.TrimSpace(text)))
		if inner, err := unwrap(text); err == nil && iss.Starts(inner) {
			text = inner
		}
		switch isISS := strings.HasPrefix(text, ".") && !killer.Starts(text) || ContinuesISS(text); {
		case isISS && joined == "":
			for line := range strings.Lines(text) {
				item, label, _ := strings.Cut(line, "#")
				items, labels = append(items, strings.TrimSpace(item)), append(labels, label)
			}
		case joined == "" && items == nil:
			joined = text
		default:
			rest = append(rest, text)
		}
	}
	if items == nil {
		return joined, rest
	}
	if joined = strings.Join(items, ""); size != 0 && !strings.Contains(joined, ".Shape~") {
		joined = fmt.Sprintf(".Shape~%dx%[1]d%s", size, joined)
	}
	return joined + "#" + strings.TrimSpace(strings.Join(labels, " ")), rest
}
