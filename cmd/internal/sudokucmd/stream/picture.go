package stream

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"example.com/exactcover/cmd/internal/cli"
	"example.com/exactcover/cmd/internal/gridview"
	"example.com/exactcover/cmd/internal/sudokucmd/verdict"
	"example.com/exactcover/sudoku"
	"example.com/exactcover/sudoku/format"
)

// isWorthAPicture is true of a lone puzzle, and of one in a batch that has cells to highlight.
func (a *Answer) isWorthAPicture(alone bool) bool {
	f := a.Findings
	hasHighlights := f != nil && len(f.Differ)+len(f.Conflict)+len(f.Removable) > 0
	return !a.Plain && a.Verdict != verdict.Unreadable && (alone || hasHighlights)
}

// appendPicture shows an answer to a person: a heading, grids and any findings.
func (a *Answer) appendPicture(dst []byte, b *Batch, color bool) []byte {
	record := b.Record(a.Index)
	if !b.Alone {
		dst = fmt.Appendf(dst, "%s:%d: ", cli.Safe(record.File), record.Line)
	}
	if record.Label != "" {
		dst = fmt.Appendf(dst, "%s: ", cli.Safe(record.Label))
	}
	if dst = a.appendHeading(dst); a.unread != nil {
		dst = append(dst, "? (unread: "+cli.Safe(strings.Join(a.unread, ", "))+")"...)
	}
	dst = append(dst, '\n')

	found := a.Findings
	if found == nil {
		found = &Findings{}
	}
	grids := found.grids
	if solution := a.Solution(); solution != nil && len(found.Removable) == 0 {
		grids = []sudoku.Grid{solution}
	} else if grids == nil {
		grids = []sudoku.Grid{record.Puzzle.Clues}
	}
	marked := a.markedCells(record, found)
	views := make([][]gridview.Square, len(grids))
	for i, grid := range grids {
		views[i] = viewOf(record, grid, marked)
	}
	dst = gridview.Append(dst, record.Puzzle.Shape, color, views...)
	for _, sentence := range found.sentences() {
		dst = append(append(dst, sentence...), '\n')
	}
	return dst
}

func (a *Answer) appendHeading(dst []byte) []byte {
	switch {
	case a.Counting:
		return a.appendCount(append(dst, "solutions: "...), ", then a ")
	case a.Verdict == verdict.Mismatch:
		return append(dst, "mismatch: unique, but the stated solution differs at the marked cells"...)
	case a.Reason != "":
		return fmt.Appendf(dst, "%s: %s", a.Verdict, a.Reason)
	}
	return append(dst, a.Verdict.String()...)
}

func (a *Answer) markedCells(record format.Record, found *Findings) []bool {
	marked := make([]bool, len(record.Puzzle.Clues))
	for _, e := range slices.Concat(found.Differ, found.Conflict, found.Removable) {
		marked[e.at] = true
	}
	for _, step := range found.Steps {
		marked[step.at] = step.Guess
	}
	if clash, ok := errors.AsType[*sudoku.ClashError](a.Outcome.Err); ok {
		marked[clash.Cells[0]], marked[clash.Cells[1]] = true, true
	}
	if a.Verdict == verdict.Mismatch {
		for cell, v := range a.Outcome.Solution {
			marked[cell] = cell < len(record.Stated) && record.Stated[cell] != v
		}
	}
	return marked
}

func viewOf(record format.Record, grid sudoku.Grid, marked []bool) []gridview.Square {
	view := make([]gridview.Square, len(grid))
	for cell, v := range grid {
		view[cell] = gridview.Square{
			Text:   record.Alphabet.Symbol(v, record.Puzzle.Shape.Size()),
			Given:  record.Puzzle.Clues[cell] != sudoku.Blank,
			Marked: marked[cell],
		}
	}
	return view
}
