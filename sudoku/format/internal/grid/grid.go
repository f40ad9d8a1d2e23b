// Package grid reads a block of lines as drawn grids: rows that are bare, spaced,
// framed or saved from a spreadsheet, with or without coordinates.
package grid

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"example.com/exactcover/sudoku"
	"example.com/exactcover/sudoku/format/internal/draft"
	"example.com/exactcover/sudoku/format/internal/token"
)

// A Reading is what the lines of a block come to.
type Reading struct {
	// Drafts is empty if the lines are only decoration.
	Drafts []*draft.Draft
	// IsWhole says that the rows make up grids, with none left over.
	IsWhole     bool
	Rows, Width int
	// Notes are the lines that touch the grids but are no part of them.
	Notes []draft.Line
}

type reader struct{ *draft.Hints }

// Read reads lines as they are or, if that makes whole grids, without what may be
// coordinates or notes. A first row may count from 1 to 9 by chance, so each is only a try.
func Read(hints *draft.Hints, lines []draft.Line) Reading {
	h := reader{hints}
	if r, ok := readSamurai(lines); ok {
		return r
	}
	r := h.readNamed(lines, nil)
	if r.IsWhole {
		return r
	}
	if len(lines) > draft.SamuraiSide && IsTitle(lines[0].Text) {
		if r, ok := readSamurai(lines[1:]); ok {
			r.Notes = lines[:1]
			return r
		}
	}
	if rest, notes := withoutNotes(lines); notes != nil {
		if again := h.readNamed(rest, notes); again.IsWhole {
			again.Notes = notes
			return again
		}
	}
	return r
}

func (h reader) readNamed(lines, notes []draft.Line) Reading {
	if body, columns := withoutColumnNames(lines); columns > 0 {
		if unnamed, ok := withoutRowNames(body); ok {
			if r := h.read(unnamed, notes); r.IsWhole && r.Width == columns {
				return r
			}
		}
		if r := h.read(body, notes); r.IsWhole && r.Width == columns && r.Rows%columns == 0 {
			return r
		}
	}
	if dotted, ok := withPlusAsBlank(lines); ok {
		if r := h.read(dotted, notes); r.IsWhole {
			return r
		}
	}
	plain := h.read(lines, notes)
	for _, without := range []func([]draft.Line) ([]draft.Line, bool){withoutRowNames, withoutBullets} {
		if plain.IsWhole {
			break
		}
		if rest, ok := without(lines); ok {
			if r := h.read(rest, notes); r.IsWhole {
				return r
			}
		}
	}
	return plain
}

// read takes every line for a row or a rule. No grid may have had a note inside it.
func (h reader) read(lines, notes []draft.Line) Reading {
	rows, isSheet := h.cutRows(lines)
	if token.All(rows, func(r row) bool { return r.doubtful && !h.IsSize(len(r.Cells)) }) {
		return Reading{}
	}
	r := Reading{Rows: len(rows), Width: commonWidth(rows)}
	if r.Drafts = h.rowsAsPuzzles(rows, r.Width); r.Drafts != nil {
		r.IsWhole = notes == nil
		return r
	}
	var padded bool
	if isSheet {
		var err error
		rows, padded = evenOut(rows)
		if rows, err = h.cropSheet(rows); err != nil {
			r.Drafts = []*draft.Draft{{Line: lines[0].Number, HasRows: true, Err: err}}
			return r
		}
		r.Width = commonWidth(rows)
	}
	grids := cutGrids(rows, r.Width)
	r.IsWhole = grids != nil
	if cells := unwrapped(rows); grids == nil && cells != nil {
		r.Drafts, r.IsWhole = []*draft.Draft{{Line: rows[0].Line, HasRows: true, Cells: cells}}, notes == nil
	} else if grids == nil && slices.ContainsFunc(rows, func(r row) bool { return !r.doubtful && strings.Join(r.Cells, "") != "" }) {
		grids = [][]row{rows}
	}
	for _, grid := range grids {
		d := h.readGrid(grid, r.Width)
		if padded {
			d.Notes = append(d.Notes, noteShortRows)
		}
		isInside := func(note draft.Line) bool { return grid[0].Line < note.Number && note.Number < grid[len(grid)-1].Line }
		r.Drafts, r.IsWhole = append(r.Drafts, d), r.IsWhole && !slices.ContainsFunc(notes, isInside)
	}
	return r
}

// rowsAsPuzzles reads each row as a small puzzle, unless symbols or a frame show a large grid.
func (h reader) rowsAsPuzzles(rows []row, width int) []*draft.Draft {
	if token.All(rows, isDoubtful) || len(rows) > 1 && hasBar(rows[0]) {
		return nil
	}
	puzzles := h.RowsAsPuzzles(bare(rows), width)
	if puzzles != nil && len(rows[0].Cells) != width && IsTitle(rows[0].text) {
		return puzzles[1:]
	}
	return puzzles
}

// cutGrids cuts rows into squares: as they are, or else without what may be rules.
func cutGrids(rows []row, size int) [][]row {
	squares := func(rows []row) [][]row {
		if size < sudoku.MinSize || len(rows)%size != 0 {
			return nil
		}
		return slices.Collect(slices.Chunk(rows, size))
	}
	if grids := squares(rows); grids != nil {
		return grids
	}
	grids := squares(dropRows(rows, isDoubtful))
	if hasOtherRules := len(bandsOf(rows)) > 1; hasOtherRules || !token.All(grids, func(grid []row) bool { return isEven(bandsOf(grid)) }) {
		return nil
	}
	return grids
}

// unwrapped returns the cells of a classic puzzle that was wrapped evenly at some other width than nine.
func unwrapped(rows []row) (cells []string) {
	for i, r := range rows {
		width := len(rows[0].Cells)
		if width == draft.ClassicSize || len(r.Cells) > width || len(r.Cells) < width && i < len(rows)-1 {
			return nil
		}
		cells = append(cells, r.Cells...)
	}
	if len(cells) != draft.ClassicCells {
		return nil
	}
	return cells
}

// bandsOf returns the number of rows in each stretch between rules.
func bandsOf(rows []row) []int {
	bands := []int{0}
	for i, r := range rows {
		if r.afterRule && i > 0 {
			bands = append(bands, 0)
		}
		bands[len(bands)-1]++
	}
	return bands
}

func isEven(counts []int) bool { return len(counts) > 0 && slices.Min(counts) == slices.Max(counts) }

func (h reader) readGrid(rows []row, width int) *draft.Draft {
	if i := slices.IndexFunc(rows, func(r row) bool { return r.isAskew }); i >= 0 {
		return &draft.Draft{Line: rows[0].Line, FaultLine: rows[i].Line, HasRows: true, Err: fmt.Errorf("row %d is not aligned with the frame, so its blanks cannot be placed", i+1)}
	}
	d := draft.Square(bare(rows), width)
	if d.Err == nil && !draft.HasSize(h.Layout) {
		d.Layout, d.Err = drawnBoxes(rows)
	}
	return d
}

var errOddFrame = errors.New("the frame does not show equal boxes: give --box, or --regions for a jigsaw")

// drawnBoxes returns the boxes that bars, rules and gaps show, if they show any.
func drawnBoxes(rows []row) (sudoku.Layout, error) {
	size := len(rows)
	side := func(parts []int) int {
		if len(parts) > 1 && len(parts) < size && isEven(parts) {
			return parts[0]
		}
		return 0
	}
	height, width := side(bandsOf(rows)), side(rows[0].stacks)
	barred := hasBar(rows[0]) && token.All(rows, func(r row) bool { return len(r.stacks) > 1 })
	if !token.All(rows, func(r row) bool { return side(r.stacks) == width }) {
		width = 0
	}
	switch {
	case barred && width == 0, height*width != 0 && height*width != size:
		return sudoku.Layout{}, errOddFrame
	case height*width == 0 && draft.IsSquare(size), height+width == 0:
		return sudoku.Layout{}, nil
	case width == 0:
		width = size / height
	}
	return sudoku.Layout{BoxRows: size / width, BoxCols: width}, nil
}
