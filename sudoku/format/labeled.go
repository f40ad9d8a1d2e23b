package format

import (
	"bytes"

	"example.com/exactcover/sudoku"
)

// This file is the fast path for classic puzzles among short ids and ratings.
// It takes only lines on which the general parser could have no doubt, and
// leaves the label to that parser, should anyone ask for it.

// readLabeled moves such lines from the buffer to b, until b has limit records
// or the next line is of another kind. The table is nil if there is no header.
func (s *source) readLabeled(b *Batch, shape *sudoku.Shape, t *table, limit int) int {
	first := b.Len()
	for b.Len() < limit && s.lineEnds > s.start && len(b.text) < maxRecordBytes {
		line := s.buffered()[:indexLineEnd(s.buffered())]
		used := len(b.cells)
		cells := append(b.cells, make([]sudoku.Value, 2*classicCells)...)
		grids := labeledLine{text: line, table: t, clues: (*classicGrid)(cells[used:]), stated: (*classicGrid)(cells[used+classicCells:])}
		if b.cells = cells[:used]; !grids.scan() {
			break
		}
		e := entry{line: s.line, textStart: int32(len(b.text)), textEnd: int32(len(b.text) + len(line))}
		if grids.found == 2 {
			e.stated = int32(used + classicCells)
		}
		b.cells, b.text = cells[:used+grids.found*classicCells], append(b.text, line...)
		b.puzzles, b.entries = append(b.puzzles, sudoku.Puzzle{Shape: shape, Clues: grids.clues[:]}), append(b.entries, e)
		s.skipLine(line)
	}
	return b.Len() - first
}

type labeledLine struct {
	text          []byte
	table         *table
	clues, stated *classicGrid
	found         int  // grids
	role          role // of the puzzle's column
}

// scan reports whether the line is a puzzle, perhaps its solution, and harmless words.
func (l *labeledLine) scan() bool {
	if len(l.text) <= classicCells || !l.startsPlainly() {
		return false
	}
	mayBeComment, hasLongField := false, false
	for at, column := 0, 0; at < len(l.text); at, column = at+1, column+1 {
		if end := at + classicCells; (end == len(l.text) || end < len(l.text) && l.separates(l.text[end])) && !mayBeComment && l.takeGrid(at, column) {
			at = end
		} else {
			start := at
			for ; at < len(l.text) && !l.separates(l.text[at]); at++ {
				if !isHarmless(l.text[at]) {
					return false
				}
			}
			if at-start >= minCells {
				// A column can be too long for a word if another is named as the puzzle.
				if hasLongField = true; l.table == nil || at-start > sudoku.MaxSize || l.table.role(column) != roleNone {
					return false
				}
			}
		}
		mayBeComment = mayBeComment || l.table == nil && at < len(l.text) && (l.text[at] == '#' || l.text[at] == '/')
	}
	return l.found > 0 && (!hasLongField || l.role > roleNone)
}

// startsPlainly rules out comments, and the "Puzzle:" that a "Solution:" may follow.
func (l *labeledLine) startsPlainly() bool {
	c := rune(l.text[0])
	if !isLetter(c) || l.table != nil {
		return isDigit(c) || isLetter(c) || c == '.'
	}
	end := bytes.IndexFunc(l.text, func(r rune) bool { return !isLetter(r) })
	return end >= 0 && (end < len("grid") || !announcesPuzzle(string(l.text[:end])))
}

func (l *labeledLine) separates(c byte) bool {
	if l.table != nil {
		return rune(c) == l.table.delimiter
	}
	switch c {
	case ' ', '\t', ',', ';', ':', '|', '=', '/', '&', '#':
		return true
	}
	return false
}

// isHarmless is false of quotes, brackets, the "+" of a mangled number, and all that needs decoding.
func isHarmless(c byte) bool {
	switch c {
	case '"', '\'', '`', '(', ')', '[', ']', '{', '}', '<', '>', '+':
		return false
	}
	return ' ' <= c && c <= '~'
}

func (l *labeledLine) takeGrid(at, column int) bool {
	text, role := (*classicText)(l.text[at:]), l.table.role(column)
	switch {
	case l.found == 0 && role >= roleNone && parseClassic(l.clues, text):
		l.role = role
	case l.found == 1 && (role == roleSolution || role == roleNone) && parseSolution(l.stated, text):
	default:
		return false
	}
	l.found++
	return true
}
