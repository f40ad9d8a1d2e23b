package sudoku

import (
	"fmt"
	"slices"
	"sync"

	"example.com/exactcover/sudoku/internal/primitive"
)

// A Shape is a [Board] and any variant rules. It is immutable and safe to share.
type Shape struct {
	board  Board
	layout *Layout // nil if none describes the board
	size   int     // how many values there are
	geometry

	// The sets of cells that hold every value, whether the board or a rule says so.
	units     [][]Cell
	unitKinds []UnitKind
	unitsOf   func() [][]int32 // per cell, its indexes into units, in ascending order

	modelUnits func() []primitive.Unit // those of the board; nil if there are rules

	rules     []Rule
	ruleCells []Cell           // per rule, the cell that messages name it by
	plain     *Shape           // the shape without them
	model     *primitive.Model // what the board and the rules are lowered to; nil for a layout alone

	compiled compiledShape
}

var classic = buildShape(Layout{BoxRows: 3, BoxCols: 3}, 9)

// Classic returns the shape of the 9x9 grid with 3x3 boxes. There is only one:
// a shape is classic exactly when it == Classic().
func Classic() *Shape { return classic }

func newShape(b Board) *Shape {
	s := &Shape{board: b, size: b.Values, geometry: newGeometry(b), units: make([][]Cell, 0, len(b.Units)), unitKinds: make([]UnitKind, 0, len(b.Units))}
	for _, unit := range b.Units {
		if len(unit.Cells) == s.size {
			s.addUnit(unit)
		}
	}
	s.unitsOf, s.modelUnits = sync.OnceValue(s.indexUnits), sync.OnceValue(s.lowerUnits)
	return s
}

func (s *Shape) addUnit(unit Unit) {
	s.units, s.unitKinds = append(s.units, unit.Cells), append(s.unitKinds, unit.Kind)
}

func (s *Shape) indexUnits() [][]int32 {
	unitsOf := make([][]int32, s.cells)
	for i, unit := range s.units {
		for _, cell := range unit {
			unitsOf[cell] = append(unitsOf[cell], int32(i))
		}
	}
	return unitsOf
}

// withRules returns a shape that has the board of s and some rules, not yet lowered. What they add is not added to s.
func (s *Shape) withRules(rules []Rule) *Shape {
	plain := s.WithoutRules()
	with := &Shape{board: s.board, layout: s.layout, size: s.size, geometry: s.geometry, plain: plain, rules: rules, model: plain.newModel()}
	with.units, with.unitKinds, with.unitsOf = slices.Clip(plain.units), slices.Clip(plain.unitKinds), sync.OnceValue(with.indexUnits)
	return with
}

// Size returns the number of values. In the shape of a [Layout], it is also that of rows and of columns.
func (s *Shape) Size() int { return s.size }

// Number returns what a value stands for, and adds to a sum. It is v itself unless [Board.Least] is not 1.
func (s *Shape) Number(v Value) int { return int(v) - 1 + s.board.Least }

// ValueOf returns the value that stands for a number, or [Blank] if none does.
func (s *Shape) ValueOf(number int) Value {
	if number < s.board.Least || number >= s.board.Least+s.size {
		return Blank
	}
	return Value(number - s.board.Least + 1)
}

// AllValues returns the set of the values 1 to Size.
func (s *Shape) AllValues() ValueSet { return ^ValueSet(0) >> (MaxSize - s.size) }

// Board returns the description of s, less its rules.
func (s *Shape) Board() Board { return s.board.clone() }

// HasLayout reports whether a [Layout] describes the board of s.
func (s *Shape) HasLayout() bool { return s.layout != nil }

// Layout returns the description of s, less its rules. It means nothing unless [Shape.HasLayout].
func (s *Shape) Layout() (layout Layout) {
	if s.layout != nil {
		layout = *s.layout
		layout.Regions = slices.Clone(layout.Regions)
	}
	return layout
}

// Units returns a copy of the units of the board. A layout has the rows, the columns,
// the boxes or regions, and then any diagonals and windows. Rules add none.
func (s *Shape) Units() [][]Cell {
	return s.UnitsOfKind(RowUnit, ColumnUnit, RegionUnit, DiagonalUnit, WindowUnit, OtherUnit)
}

// UnitsOfKind is like [Shape.Units], for those of some kinds.
func (s *Shape) UnitsOfKind(kinds ...UnitKind) (units [][]Cell) {
	for _, unit := range s.board.Units {
		if slices.Contains(kinds, unit.Kind) {
			units = append(units, slices.Clone(unit.Cells))
		}
	}
	return units
}

// InOneUnit reports whether a unit of the board has all of some cells, so that they differ.
func (s *Shape) InOneUnit(cells ...Cell) bool {
	return slices.ContainsFunc(s.board.Units, func(unit Unit) bool {
		return !slices.ContainsFunc(cells, func(c Cell) bool { return !slices.Contains(unit.Cells, c) })
	})
}

// String describes the shape, as in "6x6 with 2x3 boxes".
func (s *Shape) String() string {
	text := fmt.Sprintf("%dx%d with the values %d to %d", s.rows, s.cols, s.Number(1), s.Number(Value(s.size)))
	if s.layout != nil {
		text = s.layout.describe(s.size)
	}
	if len(s.board.Holes) > 0 {
		text += " and holes"
	}
	if len(s.board.Extra) > 0 {
		text += " and extra cells"
	}
	if s.rules != nil {
		text += " and variant rules"
	}
	return text
}
