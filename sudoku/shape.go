package sudoku

import (
	"errors"
	"fmt"
	"slices"

	"example.com/exactcover/sudoku/internal/primitive"
)

// The least and the greatest number of cells in a row.
const (
	MinSize = 4
	MaxSize = 64
)

// A Cell is a place in a grid, numbered from 0 row by row.
type Cell int32

// A Layout describes a [Shape]. Its zero value is the classic 9x9 grid.
type Layout struct {
	// BoxRows and BoxCols are the height and width of a box. Their product is
	// the size of the grid. Boxes one row high are just the rows, so they give a
	// grid without boxes: a Latin square.
	BoxRows, BoxCols int
	// Regions replaces the boxes by jigsaw regions. It gives each cell a label,
	// and the cells with one label are a region. Leave the box size zero.
	Regions []int
	// Diagonal adds the two long diagonals as units.
	Diagonal bool
	// Windoku adds the windows that lie one cell apart, inside the border, as
	// units. It needs square boxes.
	Windoku bool
}

// A Shape is the size of a grid, its units (the sets of cells that hold every
// value once) and any variant rules. It is immutable and safe to share.
type Shape struct {
	layout  Layout
	size    int
	units   [][]Cell  // rows, columns, boxes or regions, diagonals, windows
	unitsOf [][]int32 // per cell, its indexes into units, in ascending order

	// Only in a shape with rules.
	rules     []Rule
	ruleCells []Cell            // per rule, the cell that messages name it by
	system    *primitive.System // what the rules are lowered to
	plain     *Shape            // the shape without them

	compiled compiledShape
}

// ErrLayout is wrapped by every error of [NewShape].
var ErrLayout = errors.New("invalid layout")

var classic = buildShape(Layout{BoxRows: 3, BoxCols: 3}, 9)

// Classic returns the shape of the 9x9 grid with 3x3 boxes. There is only one:
// a shape is classic exactly when it == Classic().
func Classic() *Shape { return classic }

// NewShape returns the shape that layout describes.
func NewShape(layout Layout) (*Shape, error) {
	if layout.Regions == nil && layout.BoxRows == 0 && layout.BoxCols == 0 {
		layout.BoxRows, layout.BoxCols = 3, 3
	}
	size, err := layout.size()
	if err != nil {
		return nil, fmt.Errorf("%w: %w", ErrLayout, err)
	}
	if layout.BoxRows == 3 && layout.BoxCols == 3 && !layout.Diagonal && !layout.Windoku {
		return classic, nil
	}
	layout.Regions = slices.Clone(layout.Regions)
	return buildShape(layout, size), nil
}

// size checks the layout, and returns the length of a row.
func (l Layout) size() (int, error) {
	if l.Windoku && (l.Regions != nil || l.BoxRows != l.BoxCols) {
		return 0, errors.New("windoku needs square boxes")
	}
	if l.Regions != nil {
		return l.jigsawSize()
	}
	size := l.BoxRows * l.BoxCols
	if min(l.BoxRows, l.BoxCols) < 1 || max(l.BoxRows, l.BoxCols, size) > MaxSize || size < MinSize {
		return 0, fmt.Errorf("a box of %dx%d does not have %d to %d cells", l.BoxRows, l.BoxCols, MinSize, MaxSize)
	}
	return size, nil
}

func (l Layout) jigsawSize() (int, error) {
	if l.BoxRows != 0 || l.BoxCols != 0 {
		return 0, errors.New("a grid has boxes or regions, not both")
	}
	size := MinSize
	for size < MaxSize && size*size < len(l.Regions) {
		size++
	}
	if size*size != len(l.Regions) {
		return 0, fmt.Errorf("%d region labels do not fill a square of side %d to %d", len(l.Regions), MinSize, MaxSize)
	}
	for _, region := range groupCells(size, func(row, col int) int { return l.Regions[row*size+col] }) {
		if len(region) != size {
			first := int(region[0])
			return 0, fmt.Errorf("the region at r%dc%d has %d cells, not %d", first/size+1, first%size+1, len(region), size)
		}
	}
	return size, nil
}

func buildShape(layout Layout, size int) *Shape {
	s := &Shape{layout: layout, size: size, unitsOf: make([][]int32, size*size)}
	s.units = slices.Concat(
		groupCells(size, func(row, _ int) int { return row }),
		groupCells(size, func(_, col int) int { return col }),
		groupCells(size, func(row, col int) int {
			if layout.Regions != nil {
				return layout.Regions[row*size+col]
			}
			return row/layout.BoxRows*size + col/layout.BoxCols
		}))
	if layout.Diagonal {
		s.addUnit(func(i int) (row, col int) { return i, i })
		s.addUnit(func(i int) (row, col int) { return i, size - 1 - i })
	}
	if side := layout.BoxRows; layout.Windoku {
		for top := 1; top+side < size; top += side + 1 {
			for left := 1; left+side < size; left += side + 1 {
				s.addUnit(func(i int) (row, col int) { return top + i/side, left + i%side })
			}
		}
	}
	for index, unit := range s.units {
		for _, cell := range unit {
			s.unitsOf[cell] = append(s.unitsOf[cell], int32(index))
		}
	}
	return s
}

// groupCells gathers the cells that share a label, in order of first appearance.
func groupCells(size int, label func(row, col int) int) [][]Cell {
	var groups [][]Cell
	indexes := map[int]int{}
	for cell := range size * size {
		key := label(cell/size, cell%size)
		index, seen := indexes[key]
		if !seen {
			index = len(groups)
			indexes[key] = index
			groups = append(groups, make([]Cell, 0, size))
		}
		groups[index] = append(groups[index], Cell(cell))
	}
	return groups
}

func (s *Shape) addUnit(place func(i int) (row, col int)) {
	unit := make([]Cell, s.size)
	for i := range unit {
		unit[i] = s.Cell(place(i))
	}
	s.units = append(s.units, unit)
}

// Size returns the number of rows, of columns and of values.
func (s *Shape) Size() int { return s.size }

// NumCells returns the number of cells.
func (s *Shape) NumCells() int { return s.size * s.size }

// Layout returns the description of s, less its rules.
func (s *Shape) Layout() Layout {
	layout := s.layout
	layout.Regions = slices.Clone(layout.Regions)
	return layout
}

// Units returns a copy of the units: the rows, the columns, the boxes or
// regions, and then any diagonals and windows of the layout. Rules add none.
func (s *Shape) Units() [][]Cell {
	units := make([][]Cell, len(s.units))
	for i, unit := range s.units {
		units[i] = slices.Clone(unit)
	}
	return units
}

// Cell returns the cell at a row and a column, both counted from 0.
func (s *Shape) Cell(row, col int) Cell { return Cell(row*s.size + col) }

// Position returns the row and the column of a cell, both counted from 0.
func (s *Shape) Position(c Cell) (row, col int) { return int(c) / s.size, int(c) % s.size }

// CellName returns a name like r1c2, which counts from 1.
func (s *Shape) CellName(c Cell) string {
	row, col := s.Position(c)
	return fmt.Sprintf("r%dc%d", row+1, col+1)
}

// AllValues returns the set of the values 1 to Size.
func (s *Shape) AllValues() ValueSet { return ^ValueSet(0) >> (MaxSize - s.size) }

// String describes the shape, as in "6x6 with 2x3 boxes".
func (s *Shape) String() string {
	text := fmt.Sprintf("%dx%d with %dx%d boxes", s.size, s.size, s.layout.BoxRows, s.layout.BoxCols)
	if s.layout.Regions != nil {
		text = fmt.Sprintf("%dx%d with jigsaw regions", s.size, s.size)
	}
	if s.layout.Diagonal {
		text += " and diagonals"
	}
	if s.layout.Windoku {
		text += " and windows"
	}
	if s.HasRules() {
		text += " and variant rules"
	}
	return text
}
