package sudoku

import (
	"cmp"
	"fmt"
	"strconv"
)

// A Cell is a place in a grid, numbered from 0 row by row. Holes have no
// number, and any extra cells follow those of the grid.
type Cell int32

// NoCell stands for a place that has no cell.
const NoCell Cell = -1

// A geometry knows where the cells of a board lie. Each group of extra cells
// lies below the grid, after an empty row.
type geometry struct {
	rows, cols       int
	cells, gridCells int
	// Only with holes or extra cells.
	places []Place
	cellAt map[Place]Cell
}

func newGeometry(b Board) geometry {
	g := geometry{rows: b.Rows, cols: b.Cols, cells: b.Rows * b.Cols, gridCells: b.Rows * b.Cols}
	if len(b.Holes)+len(b.Extra) == 0 {
		return g
	}
	holes := map[Place]bool{}
	for _, hole := range b.Holes {
		holes[hole] = true
	}
	for i := range b.Rows * b.Cols {
		if p := (Place{i / b.Cols, i % b.Cols}); !holes[p] {
			g.places = append(g.places, p)
		}
	}
	g.gridCells = len(g.places)
	top := b.Rows + 1
	for _, group := range b.Extra {
		cols := cmp.Or(group.Cols, b.Cols)
		for i := range group.Cells {
			g.places = append(g.places, Place{top + i/cols, i % cols})
		}
		top += (group.Cells-1)/cols + 2
	}
	g.cells, g.cellAt = len(g.places), make(map[Place]Cell, len(g.places))
	for cell, p := range g.places {
		g.cellAt[p] = Cell(cell)
	}
	return g
}

func (g *geometry) inGrid(row, col int) bool {
	return min(row, col) >= 0 && row < g.rows && col < g.cols
}

// Rows returns the number of rows of the grid.
func (g *geometry) Rows() int { return g.rows }

// Cols returns the number of columns of the grid.
func (g *geometry) Cols() int { return g.cols }

// NumCells returns the number of cells, with any extra ones.
func (g *geometry) NumCells() int { return g.cells }

// NumGridCells returns the number of cells, less any extra ones.
func (g *geometry) NumGridCells() int { return g.gridCells }

// Cell returns the cell at a row and a column, both counted from 0, or [NoCell].
func (g *geometry) Cell(row, col int) Cell {
	if g.places == nil && g.inGrid(row, col) {
		return Cell(row*g.cols + col)
	} else if cell, ok := g.cellAt[Place{row, col}]; ok {
		return cell
	}
	return NoCell
}

// Position returns the row and the column of a cell, both counted from 0. Each
// group of extra cells lies below the grid, after an empty row.
func (g *geometry) Position(c Cell) (row, col int) {
	if 0 <= c && int(c) < len(g.places) {
		return g.places[c].Row, g.places[c].Col
	}
	return int(c) / g.cols, int(c) % g.cols
}

// Neighbours returns the cells that share a side with c, in ascending order.
func (g *geometry) Neighbours(c Cell) []Cell {
	row, col := g.Position(c)
	cells := make([]Cell, 0, 4)
	for _, cell := range [...]Cell{g.Cell(row-1, col), g.Cell(row, col-1), g.Cell(row, col+1), g.Cell(row+1, col)} {
		if cell != NoCell {
			cells = append(cells, cell)
		}
	}
	return cells
}

// CellName returns a name like r1c2, which counts from 1, or like VA3 for an extra cell.
func (s *Shape) CellName(c Cell) string {
	index := int(c) - s.gridCells
	for _, group := range s.board.Extra {
		if index == 0 && group.Cells == 1 {
			return group.Name
		} else if 0 <= index && index < group.Cells {
			return group.Name + strconv.Itoa(index+1)
		}
		index -= group.Cells
	}
	row, col := s.Position(c)
	return fmt.Sprintf("r%dc%d", row+1, col+1)
}

// Group returns the extra cells of the group with some name, or those of the grid if the name is empty.
func (s *Shape) Group(name string) []Cell {
	first := s.gridCells
	for _, group := range s.board.Extra {
		if group.Name == name {
			return cellRange(first, group.Cells)
		}
		first += group.Cells
	}
	if name == "" {
		return cellRange(0, s.gridCells)
	}
	return nil
}

func cellRange(first, n int) []Cell {
	cells := make([]Cell, n)
	for i := range cells {
		cells[i] = Cell(first + i)
	}
	return cells
}
