package sudokucmd

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"example.com/exactcover/cmd/internal/cli"
	"example.com/exactcover/cmd/internal/gridview"
	"example.com/exactcover/cmd/internal/sudokucmd/stream"
	"example.com/exactcover/cmd/internal/sudokucmd/verdict"
	"example.com/exactcover/sudoku"
	"example.com/exactcover/sudoku/format"
)

// appendPicture shows an answer to a person: a heading, grids and any findings.
func (a *answer) appendPicture(dst []byte, b *stream.Batch, color bool) []byte {
	record := b.Record(a.index)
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

	found := a.findings
	if found == nil {
		found = &findings{}
	}
	grids := found.grids
	if solution := a.solution(); solution != nil && len(found.Removable) == 0 {
		grids = []sudoku.Grid{solution}
	} else if grids == nil {
		grids = []sudoku.Grid{record.Puzzle.Clues}
	}
	marked := a.markedCells(record, found)
	views := make([][]gridview.Cell, len(grids))
	for i, grid := range grids {
		views[i] = viewOf(record, grid, marked)
	}
	dst = gridview.Append(dst, record.Puzzle.Shape, color, views...)
	for _, sentence := range found.sentences() {
		dst = append(append(dst, sentence...), '\n')
	}
	return dst
}

func (a *answer) appendHeading(dst []byte) []byte {
	switch {
	case a.counting:
		return a.appendCount(append(dst, "solutions: "...), ", then a ")
	case a.verdict == verdict.Mismatch:
		return append(dst, "mismatch: unique, but the stated solution differs at the marked cells"...)
	case a.reason != "":
		return fmt.Appendf(dst, "%s: %s", a.verdict, a.reason)
	}
	return append(dst, a.verdict.String()...)
}

func (a *answer) markedCells(record format.Record, found *findings) []bool {
	marked := make([]bool, len(record.Puzzle.Clues))
	for _, e := range slices.Concat(found.Differ, found.Conflict, found.Removable) {
		marked[e.at] = true
	}
	for _, step := range found.Steps {
		marked[step.at] = step.Guess
	}
	if clash, ok := errors.AsType[*sudoku.ClashError](a.outcome.Err); ok {
		marked[clash.Cells[0]], marked[clash.Cells[1]] = true, true
	}
	if a.verdict == verdict.Mismatch {
		for cell, v := range a.outcome.Solution {
			marked[cell] = cell < len(record.Stated) && record.Stated[cell] != v
		}
	}
	return marked
}

func viewOf(record format.Record, grid sudoku.Grid, marked []bool) []gridview.Cell {
	view := make([]gridview.Cell, len(grid))
	for cell, v := range grid {
		view[cell] = gridview.Cell{
			Text:   record.Alphabet.Symbol(v, record.Puzzle.Shape.Size()),
			Given:  record.Puzzle.Clues[cell] != sudoku.Blank,
			Marked: marked[cell],
		}
	}
	return view
}
