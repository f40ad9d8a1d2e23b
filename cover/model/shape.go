package model

import (
	"cmp"
	"fmt"
	"slices"
)

// maxCells is the greatest area of the rectangle round a board or a picture.
const maxCells = 1 << 20

// A Cell is a square of a grid.
type Cell struct{ Row, Column int }

func (c Cell) plus(d Cell) Cell  { return Cell{c.Row + d.Row, c.Column + d.Column} }
func (c Cell) minus(d Cell) Cell { return Cell{c.Row - d.Row, c.Column - d.Column} }

// neighbors includes the cells above and below c, in layers that are drawn pitch columns apart.
func (c Cell) neighbors(pitch int) [6]Cell {
	return [6]Cell{c.plus(Cell{-1, 0}), c.plus(Cell{0, -1}), c.plus(Cell{0, 1}), c.plus(Cell{1, 0}), c.plus(Cell{0, -pitch}), c.plus(Cell{0, pitch})}
}

func inReadingOrder(a, b Cell) int {
	return cmp.Or(cmp.Compare(a.Row, b.Row), cmp.Compare(a.Column, b.Column))
}

// A Shape is a set of cells: a board or a piece. Where it lies does not matter.
type Shape []Cell

// Rectangle returns a full board, of at most 2^20 cells.
func Rectangle(rows, columns int) (Shape, error) {
	if rows < 1 || columns < 1 || rows > maxCells/columns {
		return nil, fmt.Errorf("a board has from 1 to %d cells, not %d by %d", maxCells, rows, columns)
	}
	shape := make(Shape, rows*columns)
	for i := range shape {
		shape[i] = Cell{i / columns, i % columns}
	}
	return shape, nil
}

// Box returns the layers of a full box, of at most 2^20 cells.
func Box(layers, rows, columns int) ([]Shape, error) {
	layer, err := Rectangle(rows, columns)
	if err != nil || layers < 1 || layers > maxCells/len(layer) {
		return nil, fmt.Errorf("a box has from 1 to %d cells, not %d by %d by %d", maxCells, layers, rows, columns)
	}
	return slices.Repeat([]Shape{layer}, layers), nil
}

// Turns says how a piece may be moved. A piece is never mirrored, but turning
// a flat one over comes to the same.
type Turns int

// The ways to move a piece, besides sliding it.
const (
	RotateAndFlip Turns = iota
	RotateOnly          // about the upright axis
	NoTurns
)

// count returns how many of the motions, from the first, are allowed.
func (t Turns) count() int {
	switch t {
	case RotateOnly:
		return 4
	case NoTurns:
		return 1
	}
	return 24
}
