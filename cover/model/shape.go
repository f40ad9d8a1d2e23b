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

func (c Cell) neighbors() [4]Cell {
	return [4]Cell{c.plus(Cell{-1, 0}), c.plus(Cell{0, -1}), c.plus(Cell{0, 1}), c.plus(Cell{1, 0})}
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

// extent returns the top left corner and the size of the rectangle round s,
// which is not empty.
func (s Shape) extent() (corner, size Cell) {
	corner, far := s[0], s[0]
	for _, cell := range s {
		corner = Cell{min(corner.Row, cell.Row), min(corner.Column, cell.Column)}
		far = Cell{max(far.Row, cell.Row), max(far.Column, cell.Column)}
	}
	return corner, far.minus(corner).plus(Cell{1, 1})
}

// mapped returns the image of s under f, moved to the origin, in reading order.
func (s Shape) mapped(f func(Cell) Cell) Shape {
	image := make(Shape, len(s))
	for i, cell := range s {
		image[i] = f(cell)
	}
	corner, _ := image.extent()
	for i := range image {
		image[i] = image[i].minus(corner)
	}
	slices.SortFunc(image, inReadingOrder)
	return slices.Compact(image)
}

func (s Shape) normalized() Shape { return s.mapped(func(c Cell) Cell { return c }) }

// orientations returns the different ways in which s may lie.
func (s Shape) orientations(turns Turns) []Shape {
	var found []Shape
	s = s.normalized()
	for i := range turns.count() {
		if i == 4 {
			s = s.mapped(func(c Cell) Cell { return Cell{c.Row, -c.Column} })
		}
		if !slices.ContainsFunc(found, func(t Shape) bool { return slices.Equal(s, t) }) {
			found = append(found, s)
		}
		s = s.mapped(func(c Cell) Cell { return Cell{c.Column, -c.Row} })
	}
	return found
}

// Turns says how a piece may be moved.
type Turns int

// The ways to move a piece, besides sliding it.
const (
	RotateAndFlip Turns = iota
	RotateOnly
	NoTurns
)

func (t Turns) count() int {
	switch t {
	case RotateOnly:
		return 4
	case NoTurns:
		return 1
	}
	return 8
}

// connected reports whether the cells of s touch, at least at their corners.
func (s Shape) connected() bool {
	unreached := make(map[Cell]bool, len(s))
	for _, cell := range s[1:] {
		unreached[cell] = true
	}
	for queue := []Cell{s[0]}; len(queue) > 0; queue = queue[1:] {
		for i := range 9 {
			if near := queue[0].plus(Cell{i/3 - 1, i%3 - 1}); unreached[near] {
				delete(unreached, near)
				queue = append(queue, near)
			}
		}
	}
	return len(unreached) == 0
}
