// Package gridview draws Sudoku grids of any shape for a terminal.
package gridview

import (
	"slices"
	"strings"
	"unicode/utf8"

	"example.com/exactcover/sudoku"
)

// columns is the width of an ordinary terminal.
const columns = 80

// The escape sequences of the styles.
const (
	bold          = "\x1b[1m"
	cyan          = "\x1b[36m"
	onYellow      = "\x1b[30;43m"
	reversedRed   = "\x1b[1;7;31m"
	reversedGreen = "\x1b[1;7;32m"
	reset         = "\x1b[0m"
)

func paint(text, style string, color bool) string {
	if !color || style == "" {
		return text
	}
	return style + text + reset
}

// A Square is what is drawn in one place.
type Square struct {
	Text string
	// Given cells are bold, in colour.
	Given bool
	// Marked cells stand out: in reverse, or without colour by a star after them.
	Marked bool
}

// Append draws the grids, side by side if they fit an ordinary terminal.
func Append(dst []byte, shape *sudoku.Shape, color bool, grids ...[]Square) []byte {
	const gap = "  "
	f := newFrame(shape)
	var lines []string
	for i, cells := range grids {
		next := f.draw(cells, color)
		if i == 0 || len(grids)*utf8.RuneCountInString(next[0]+gap) > columns {
			lines = append(lines, next...)
			continue
		}
		for n := range lines {
			lines[n] += gap + next[n]
		}
	}
	return append(append(dst, strings.Join(lines, "\n")...), '\n')
}

// A frame knows where the walls are. Between two rows or columns there is a lane
// if any cell has a wall there: round each box, or almost everywhere in a jigsaw.
type frame struct {
	rows, cols         int
	cells              []sudoku.Cell // per place
	region             []int         // per place, from 1, or 0 if it has no cell
	rowLanes, colLanes []bool        // before each row or column, and after the last
}

func newFrame(shape *sudoku.Shape) *frame {
	f := &frame{rows: shape.Rows(), cols: shape.Cols()}
	for cell := range sudoku.Cell(shape.NumCells()) { // extra cells lie below the grid
		row, col := shape.Position(cell)
		f.rows, f.cols = max(f.rows, row+1), max(f.cols, col+1)
	}
	regions := slices.Repeat([]int{1}, shape.NumCells())
	for n, unit := range shape.UnitsOfKind(sudoku.RegionUnit) {
		for _, cell := range unit {
			regions[cell] = n + 2
		}
	}
	for place := range f.rows * f.cols {
		cell, region := shape.Cell(place/f.cols, place%f.cols), 0
		if cell != sudoku.NoCell {
			region = regions[cell]
		}
		f.cells, f.region = append(f.cells, cell), append(f.region, region)
	}
	f.rowLanes, f.colLanes = make([]bool, f.rows+1), make([]bool, f.cols+1)
	for row := range f.rows + 1 {
		for col := range f.cols + 1 {
			f.rowLanes[row] = f.rowLanes[row] || f.wallAbove(row, col)
			f.colLanes[col] = f.colLanes[col] || f.wallLeftOf(row, col)
		}
	}
	return f
}

func (f *frame) regionAt(row, col int) int {
	if min(row, col) < 0 || row >= f.rows || col >= f.cols {
		return 0
	}
	return f.region[row*f.cols+col]
}

func (f *frame) wallAbove(row, col int) bool  { return f.regionAt(row-1, col) != f.regionAt(row, col) }
func (f *frame) wallLeftOf(row, col int) bool { return f.regionAt(row, col-1) != f.regionAt(row, col) }

func (f *frame) draw(cells []Square, color bool) []string {
	width := 0
	for _, cell := range cells {
		width = max(width, utf8.RuneCountInString(cell.Text))
	}
	var lines []string
	for row := range f.rows + 1 {
		if f.rowLanes[row] {
			lines = append(lines, f.drawLane(row, width))
		}
		if row < f.rows {
			lines = append(lines, f.drawRow(row, width, func(cell sudoku.Cell) string { return cells[cell].styled(width, color) }))
		}
	}
	return lines
}

func (f *frame) drawLane(row, width int) string {
	var line strings.Builder
	for col := range f.cols {
		stroke := glyph(false, false, f.wallAbove(row, col), f.wallAbove(row, col))
		if f.colLanes[col] {
			line.WriteString(f.corner(row, col) + stroke)
		}
		line.WriteString(strings.Repeat(stroke, width+1))
	}
	return line.String() + f.corner(row, f.cols)
}

// drawRow has view fill the width of each cell, and the column after it.
func (f *frame) drawRow(row, width int, view func(sudoku.Cell) string) string {
	var line strings.Builder
	for col, at := range f.cells[row*f.cols:][:f.cols] {
		if f.colLanes[col] {
			line.WriteString(glyph(f.wallLeftOf(row, col), f.wallLeftOf(row, col), false, false) + " ")
		}
		if at == sudoku.NoCell {
			line.WriteString(strings.Repeat(" ", width+1))
		} else {
			line.WriteString(view(at))
		}
	}
	return line.String() + glyph(f.wallLeftOf(row, f.cols), f.wallLeftOf(row, f.cols), false, false)
}

// corner returns the piece of wall at the top left of a cell.
func (f *frame) corner(row, col int) string {
	return glyph(f.wallLeftOf(row-1, col), f.wallLeftOf(row, col), f.wallAbove(row, col-1), f.wallAbove(row, col))
}

func glyph(up, down, left, right bool) string {
	index := 0
	for bit, arm := range []bool{up, down, left, right} {
		if arm {
			index |= 1 << bit
		}
	}
	return string([]rune(" ╵╷│╴┘┐┤╶└┌├─┴┬┼")[index])
}

func (c Square) styled(width int, color bool) string {
	padding, style := strings.Repeat(" ", width-utf8.RuneCountInString(c.Text)), cyan
	switch {
	case c.Marked && !color:
		return padding + c.Text + "*"
	case c.Marked:
		style = reversedRed
	case c.Given:
		style = bold
	}
	return padding + paint(c.Text, style, color) + " "
}
