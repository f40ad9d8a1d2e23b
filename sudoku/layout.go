package sudoku

import (
	"errors"
	"fmt"
	"slices"
)

// The least and the greatest number of cells in a row of a [Layout].
const (
	MinSize = 4
	MaxSize = 64
)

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

// ErrLayout is wrapped by every error of [NewShape] and [Board.Shape].
var ErrLayout = errors.New("invalid layout")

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
	for _, region := range l.regions() {
		if len(region.Cells) != size {
			first := int(region.Cells[0])
			return 0, fmt.Errorf("the region at r%dc%d has %d cells, not %d", first/size+1, first%size+1, len(region.Cells), size)
		}
	}
	return size, nil
}

// regions gathers the cells that share a label, in order of first appearance.
func (l Layout) regions() (regions []Unit) {
	for cell, label := range l.Regions {
		i := slices.IndexFunc(regions, func(u Unit) bool { return l.Regions[u.Cells[0]] == label })
		if i < 0 {
			i, regions = len(regions), append(regions, Unit{RegionUnit, make([]Cell, 0, MaxRuleSize)})
		}
		regions[i].Cells = append(regions[i].Cells, Cell(cell))
	}
	return regions
}

func buildShape(layout Layout, size int) *Shape {
	b := Rectangle(size, size, layout.BoxRows, layout.BoxCols)
	b.Units = append(b.Units, layout.regions()...)
	addUnit := func(kind UnitKind, place func(i int) (row, col int)) {
		cells := make([]Cell, size)
		for i := range cells {
			row, col := place(i)
			cells[i] = Cell(row*size + col)
		}
		b.Units = append(b.Units, Unit{kind, cells})
	}
	if layout.Diagonal {
		addUnit(DiagonalUnit, func(i int) (row, col int) { return i, i })
		addUnit(DiagonalUnit, func(i int) (row, col int) { return i, size - 1 - i })
	}
	if side := layout.BoxRows; layout.Windoku {
		for top := 1; top+side < size; top += side + 1 {
			for left := 1; left+side < size; left += side + 1 {
				addUnit(WindowUnit, func(i int) (row, col int) { return top + i/side, left + i%side })
			}
		}
	}
	s := newShape(b)
	s.layout = &layout
	return s
}

func (l Layout) describe(size int) string {
	text := fmt.Sprintf("%dx%[1]d with %dx%d boxes", size, l.BoxRows, l.BoxCols)
	if l.Regions != nil {
		text = fmt.Sprintf("%dx%[1]d with jigsaw regions", size)
	}
	if l.Diagonal {
		text += " and diagonals"
	}
	if l.Windoku {
		text += " and windows"
	}
	return text
}
