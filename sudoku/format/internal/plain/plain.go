// Package plain is the fast path for the lines that most large files are made
// of: 81 digits and dots, perhaps with a solution and some short fields.
package plain

import (
	"slices"

	"example.com/exactcover/sudoku"
	"example.com/exactcover/sudoku/format/internal/doubt"
)

const Cells = 81

type (
	Text = [Cells]byte
	Grid = [Cells]sudoku.Value
)

// IsClues reports whether a word is 81 digits and dots.
func IsClues(word string) bool { return len(word) == Cells && parse(new(Grid), word) }

// Clues returns the grid of such a word.
func Clues(word string) sudoku.Grid {
	grid := new(Grid)
	parse(grid, word)
	return grid[:]
}

func parse(grid *Grid, word string) bool {
	var text Text
	copy(text[:], word)
	return ParseClues(grid, &text)
}

// Bare reads a puzzle at the start of text, then perhaps a delimiter and its
// solution, and then a line feed. It fills the start of cells with the one or
// two grids, and returns their number. Each took Cells+1 bytes.
func Bare(cells []sudoku.Value, text []byte) (grids int) {
	if len(text) <= Cells || !ParseClues((*Grid)(cells), (*Text)(text)) {
		return 0
	}
	switch c := text[Cells]; {
	case c == '\n':
		return 1
	case (c == ',' || c == '\t' || c == ';') && len(text) > 2*Cells+1 && text[2*Cells+1] == '\n' &&
		ParseSolution((*Grid)(cells[Cells:]), (*Text)(text[Cells+1:])):
		return 2
	}
	return 0
}

// A Layout describes lines with further fields. Its zero value is for lines
// without a header, in which any punctuation parts the fields.
type Layout struct {
	Delimiter byte
	// Puzzle and Solution are columns, from 0.
	Puzzle, Solution int
	// HasPhrases says that other columns may be long enough for a damaged puzzle.
	HasPhrases bool
}

// Labeled is like [Bare] for one line, without its ending, that has ids or
// ratings too. It takes only lines on which the general parser could have no doubt.
func (l *Layout) Labeled(cells []sudoku.Value, line []byte) (grids int) {
	const shortestPuzzle = sudoku.MinSize * sudoku.MinSize
	if len(line) < Cells || !l.startsPlainly(line) {
		return 0
	}
	mayBeComment, labelStart := false, 0
	for at, column := 0, 0; at < len(line); at, column = at+1, column+1 {
		end, anywhere := at+Cells, l.Delimiter == 0
		mayBeGrid := !mayBeComment && (end == len(line) || end < len(line) && l.separates(line[end]))
		if mayBeGrid && (grids == 0 && (anywhere || column == l.Puzzle) && ParseClues((*Grid)(cells), (*Text)(line[at:])) ||
			grids == 1 && (anywhere || column == l.Solution) && ParseSolution((*Grid)(cells[Cells:]), (*Text)(line[at:]))) {
			if anywhere && doubt.MayStateRule(line[labelStart:at]) {
				return 0
			}
			at, labelStart, grids = end, end, grids+1
		} else {
			start := at
			for ; at < len(line) && !l.separates(line[at]); at++ {
				if !isHarmless(line[at]) {
					return 0
				}
			}
			if l.Delimiter != 0 && !doubt.IsPlain(line[start:at]) || at-start >= shortestPuzzle && (!l.HasPhrases || column == l.Solution || at-start > sudoku.MaxSize) {
				return 0
			}
		}
		mayBeComment = mayBeComment || l.Delimiter == 0 && at < len(line) && (line[at] == '#' || line[at] == '/')
	}
	if l.Delimiter == 0 && doubt.MayStateRule(line[labelStart:]) {
		return 0
	}
	if grids == 1 && !slices.Contains(cells[:Cells], sudoku.Blank) {
		return 0 // it may be the solution of a puzzle that is missing
	}
	return grids
}

// startsPlainly rules out comments, and the "Puzzle:" that a "Solution:" may follow.
func (l *Layout) startsPlainly(line []byte) bool {
	letters := slices.IndexFunc(line, func(c byte) bool { return c|0x20 < 'a' || c|0x20 > 'z' })
	return l.Delimiter != 0 || 0 < letters && letters < len("grid") || line[0] == '.' || '0' <= line[0] && line[0] <= '9' ||
		letters > 0 && line[letters] != ':' && line[letters] != ' ' && line[letters] != '='
}

func (l *Layout) separates(c byte) bool {
	if l.Delimiter != 0 {
		return c == l.Delimiter
	}
	switch c {
	case ' ', '\t', ',', ';', ':', '|', '=', '/', '&', '#':
		return true
	}
	return false
}

// isHarmless is false of quotes, brackets, the "+" of a mangled number, the "~" of a rule, and all that needs decoding.
func isHarmless(c byte) bool {
	switch c {
	case '"', '\'', '`', '(', ')', '[', ']', '{', '}', '<', '>', '+':
		return false
	}
	return ' ' <= c && c < '~'
}
