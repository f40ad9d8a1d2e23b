package sudoku

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
)

// MaxBoardCells is the most cells, the extra ones included, of a [Board] that no [Layout] describes.
const MaxBoardCells = 2048

// maxBoardUnits bounds the units of such a board.
const maxBoardUnits = 1024

// A Board describes any [Shape] without rules. A [Layout] is the short way to
// describe the usual ones.
//
// Cells are numbered from 0, row by row, with no number for a hole. The extra
// cells follow those of the grid.
type Board struct {
	Rows, Cols int
	// Holes are the places in the grid that have no cell.
	Holes []Place `json:",omitempty"`
	// Values is how many values there are, and Least is the number that the first
	// stands for: 1 in most puzzles. A [Value] counts from 1 whatever Least is.
	Least, Values int
	Units         []Unit
	Extra         []VarGroup `json:",omitempty"`
}

// A Place is a row and a column, both counted from 0.
type Place struct{ Row, Col int }

// A Unit is cells that all differ. It holds every value only if it has that many cells.
type Unit struct {
	Kind  UnitKind
	Cells []Cell
}

// A UnitKind tells rules and pictures what a unit is.
type UnitKind uint8

// The kinds of unit.
const (
	RowUnit UnitKind = iota
	ColumnUnit
	RegionUnit // a box or a jigsaw region
	DiagonalUnit
	WindowUnit
	OtherUnit
)

// A VarGroup is cells off the grid. They take the grid's values, and are part of a solution.
type VarGroup struct {
	// Name, followed by a number from 1, names a cell. A group of one cell needs no number.
	Name  string
	Label string `json:",omitempty"`
	// Cells is how many there are. They lie in rows of Cols, or of the grid's width if that is 0.
	Cells, Cols int
}

// Rectangle returns a board whose units are its rows, its columns and, unless
// their size is 0, boxes that tile it. It has as many values, from 1, as the largest of those has cells.
func Rectangle(rows, cols, boxRows, boxCols int) Board {
	b := Board{Rows: rows, Cols: cols, Least: 1, Values: max(rows, cols, boxRows*boxCols)}
	if min(rows, cols) < 1 || max(rows, cols) > MaxSize {
		return b // for Shape to refuse
	}
	b.Units = make([]Unit, 0, rows+cols+b.Values)
	b.addTiles(RowUnit, 1, cols)
	b.addTiles(ColumnUnit, rows, 1)
	if min(boxRows, boxCols) > 0 {
		b.addTiles(RegionUnit, boxRows, boxCols)
	}
	return b
}

// addTiles adds the rectangles of some size that cover a board without holes, row by row.
func (b *Board) addTiles(kind UnitKind, rows, cols int) {
	cells := make([]Cell, 0, b.Rows*b.Cols)
	for top := 0; top < b.Rows; top += rows {
		for left := 0; left < b.Cols; left += cols {
			for row := top; row < min(top+rows, b.Rows); row++ {
				for col := left; col < min(left+cols, b.Cols); col++ {
					cells = append(cells, Cell(row*b.Cols+col))
				}
			}
			b.Units, cells = append(b.Units, Unit{kind, slices.Clip(cells)}), cells[len(cells):]
		}
	}
}

// Overlapping returns the board that has a grid of some layout with its top left
// corner at each of some places. A Samurai is the classic layout at (0, 0),
// (0, 12), (6, 6), (12, 0) and (12, 12).
func Overlapping(layout Layout, corners ...Place) (Board, error) {
	grid, err := NewShape(layout)
	if err != nil {
		return Board{}, err
	}
	b := Board{Least: 1, Values: grid.size}
	for _, corner := range corners {
		if min(corner.Row, corner.Col) < 0 || max(corner.Row, corner.Col) > MaxSize-grid.size {
			return Board{}, fmt.Errorf("%w: the grids do not fit in %d rows and columns", ErrLayout, MaxSize)
		}
		b.Rows, b.Cols = max(b.Rows, corner.Row+grid.size), max(b.Cols, corner.Col+grid.size)
	}
	for i := range b.Rows * b.Cols {
		p := Place{i / b.Cols, i % b.Cols}
		if !slices.ContainsFunc(corners, func(c Place) bool { return grid.inGrid(p.Row-c.Row, p.Col-c.Col) }) {
			b.Holes = append(b.Holes, p)
		}
	}
	whole := newGeometry(b)
	for _, corner := range corners {
		for _, unit := range grid.Board().Units {
			for i, cell := range unit.Cells {
				row, col := grid.Position(cell)
				unit.Cells[i] = whole.Cell(corner.Row+row, corner.Col+col)
			}
			if !slices.ContainsFunc(b.Units, unit.equal) {
				b.Units = append(b.Units, unit)
			}
		}
	}
	slices.SortStableFunc(b.Units, func(u, v Unit) int { return cmp.Compare(u.Kind, v.Kind) })
	return b, nil
}

func (u Unit) equal(v Unit) bool { return u.Kind == v.Kind && slices.Equal(u.Cells, v.Cells) }

// Shape returns the shape that b describes, or an error that wraps [ErrLayout].
// If a layout describes the same, it is that layout's shape, and so it may be [Classic].
func (b Board) Shape() (*Shape, error) {
	if shape := b.asLayout(); shape != nil {
		return shape, nil
	}
	if err := b.check(); err != nil {
		return nil, fmt.Errorf("%w: %w", ErrLayout, err)
	}
	s := newShape(b.clone())
	s.model = s.newModel()
	return s, nil
}

func (b Board) clone() Board {
	b.Holes, b.Units, b.Extra = slices.Clone(b.Holes), slices.Clone(b.Units), slices.Clone(b.Extra)
	for i := range b.Units {
		b.Units[i].Cells = slices.Clone(b.Units[i].Cells)
	}
	return b
}

func (b Board) check() error {
	switch {
	case min(b.Rows, b.Cols) < 1 || max(b.Rows, b.Cols) > MaxSize:
		return fmt.Errorf("a board of %dx%d does not have 1 to %d rows and columns", b.Rows, b.Cols, MaxSize)
	case b.Values < 1 || b.Values > MaxRuleSize:
		return fmt.Errorf("a board has 1 to %d values, not %d", MaxRuleSize, b.Values)
	case b.Least < 0 || b.Least > MaxRuleSize:
		return fmt.Errorf("the least value of a board is from 0 to %d, not %d", MaxRuleSize, b.Least)
	case len(b.Units) > maxBoardUnits:
		return fmt.Errorf("a board has at most %d units", maxBoardUnits)
	}
	cells, err := b.countCells()
	if err != nil {
		return err
	}
	for i, unit := range b.Units {
		if unit.Kind > OtherUnit || len(unit.Cells) == 0 || len(unit.Cells) > b.Values {
			return fmt.Errorf("unit %d needs a kind, and 1 to %d cells", i+1, b.Values)
		}
		for n, cell := range unit.Cells {
			if cell < 0 || int(cell) >= cells || slices.Contains(unit.Cells[:n], cell) {
				return fmt.Errorf("cell number %d is not on the board, or is twice in unit %d", cell, i+1)
			}
		}
	}
	return nil
}

// countCells checks the holes and the extra cells.
func (b Board) countCells() (int, error) {
	holes := map[Place]bool{}
	for _, hole := range b.Holes {
		if min(hole.Row, hole.Col) < 0 || hole.Row >= b.Rows || hole.Col >= b.Cols {
			return 0, fmt.Errorf("the hole r%dc%d is not in the grid", hole.Row+1, hole.Col+1)
		}
		holes[hole] = true
	}
	cells, names := b.Rows*b.Cols-len(holes), map[string]bool{}
	if cells == 0 {
		return 0, errors.New("the grid has nothing but holes")
	}
	for _, group := range b.Extra {
		if !isCapitals(group.Name) || names[group.Name] {
			return 0, fmt.Errorf("a group of extra cells needs a name of its own in capitals, not %.20q", group.Name)
		}
		if group.Cells < 1 || group.Cols < 0 || group.Cols > MaxSize {
			return 0, fmt.Errorf("the group %.20s needs cells, in up to %d columns", group.Name, MaxSize)
		}
		cells, names[group.Name] = cells+min(group.Cells, MaxBoardCells), true
	}
	if cells > MaxBoardCells {
		return 0, fmt.Errorf("a board has at most %d cells", MaxBoardCells)
	}
	return cells, nil
}

func isCapitals(name string) bool {
	return name != "" && !slices.ContainsFunc([]byte(name), func(c byte) bool { return c < 'A' || c > 'Z' })
}

// asLayout returns the shape of the layout that has just the cells, values and units of b, if there is one.
func (b Board) asLayout() *Shape {
	size := b.Values
	if b.Rows != size || b.Cols != size || size < MinSize || size > MaxSize || b.Least != 1 || len(b.Holes)+len(b.Extra) > 0 {
		return nil
	}
	var layout Layout
	regions := make([][]Cell, 0, MaxRuleSize)
	for _, unit := range b.Units {
		layout.Diagonal = layout.Diagonal || unit.Kind == DiagonalUnit
		layout.Windoku = layout.Windoku || unit.Kind == WindowUnit
		if len(unit.Cells) != size || slices.Min(unit.Cells) < 0 || int(slices.Max(unit.Cells)) >= size*size {
			return nil
		} else if unit.Kind == RegionUnit {
			regions = append(regions, unit.Cells)
		}
	}
	boxes, jigsaw := layout, layout
	boxes.BoxRows, boxes.BoxCols = 1, size
	if first := slices.IndexFunc(regions, func(region []Cell) bool { return slices.Contains(region, 0) }); first >= 0 {
		last := int(slices.Max(regions[first]))
		boxes.BoxRows, boxes.BoxCols = last/size+1, last%size+1
	}
	if shape := b.as(boxes, len(regions) > 0); shape != nil {
		return shape
	}
	jigsaw.Regions = make([]int, size*size)
	for label, region := range regions {
		for _, cell := range region {
			jigsaw.Regions[cell] = label
		}
	}
	return b.as(jigsaw, len(regions) > 0)
}

// as returns the shape of a layout if that has the units of b, with or without its regions.
func (b Board) as(layout Layout, withRegions bool) *Shape {
	shape, err := NewShape(layout)
	if err != nil || shape.size != b.Values {
		return nil
	}
	if units := shape.board.Units; slices.EqualFunc(units, b.Units, Unit.equal) || slices.EqualFunc(sortedUnits(units, withRegions), sortedUnits(b.Units, true), Unit.equal) {
		return shape
	}
	return nil
}

// sortedUnits returns units in an order that does not depend on how they were listed.
func sortedUnits(units []Unit, withRegions bool) (sorted []Unit) {
	for _, unit := range units {
		if withRegions || unit.Kind != RegionUnit {
			if !slices.IsSorted(unit.Cells) {
				unit.Cells = slices.Sorted(slices.Values(unit.Cells))
			}
			sorted = append(sorted, unit)
		}
	}
	slices.SortFunc(sorted, func(u, v Unit) int { return cmp.Or(cmp.Compare(u.Kind, v.Kind), slices.Compare(u.Cells, v.Cells)) })
	return sorted
}
