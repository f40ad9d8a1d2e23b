package rule

import (
	"slices"

	"example.com/exactcover/sudoku"
)

// Odd says that a cell's number is odd.
type Odd struct{ Cell sudoku.Cell }

// Holds implements [sudoku.Rule].
func (r Odd) Holds(shape *sudoku.Shape, grid sudoku.Grid) bool {
	return shape.Number(grid[r.Cell])%2 == 1
}

// Lower implements [sudoku.Rule].
func (r Odd) Lower(l *sudoku.Lowering) {
	l.RequireCells(1, r.Cell)
	l.Allow(r.Cell, func(v sudoku.Value) bool { return l.Shape().Number(v)&1 != 0 })
}

// Even says that a cell's number is even.
type Even struct{ Cell sudoku.Cell }

// Holds implements [sudoku.Rule].
func (r Even) Holds(shape *sudoku.Shape, grid sudoku.Grid) bool {
	return shape.Number(grid[r.Cell])%2 == 0
}

// Lower implements [sudoku.Rule].
func (r Even) Lower(l *sudoku.Lowering) {
	l.RequireCells(1, r.Cell)
	l.Allow(r.Cell, func(v sudoku.Value) bool { return l.Shape().Number(v)&1 == 0 })
}

// Minimum says that each of its cells is less than every cell that shares a side with it and is not one of them.
type Minimum struct{ Cells []sudoku.Cell }

// Holds implements [sudoku.Rule].
func (r Minimum) Holds(shape *sudoku.Shape, grid sudoku.Grid) bool {
	return everyPair(grid, border(shape, r.Cells), func(in, out int) bool { return in < out })
}

// Lower implements [sudoku.Rule].
func (r Minimum) Lower(l *sudoku.Lowering) {
	l.RequireCells(1, r.Cells...)
	l.Table(less, border(l.Shape(), r.Cells)...)
}

// Maximum is like [Minimum], for cells that are greater.
type Maximum struct{ Cells []sudoku.Cell }

// Holds implements [sudoku.Rule].
func (r Maximum) Holds(shape *sudoku.Shape, grid sudoku.Grid) bool {
	return everyPair(grid, border(shape, r.Cells), func(in, out int) bool { return in > out })
}

// Lower implements [sudoku.Rule].
func (r Maximum) Lower(l *sudoku.Lowering) {
	l.RequireCells(1, r.Cells...)
	l.Table(func(in, out sudoku.Value) bool { return out < in }, border(l.Shape(), r.Cells)...)
}

// border returns the adjacent pairs whose first cell is inside and whose second is not.
func border(shape *sudoku.Shape, inside []sudoku.Cell) []pair {
	pairs := pairsByMove(shape, move{0, 1}, move{1, 0}, move{0, -1}, move{-1, 0})
	return slices.DeleteFunc(pairs, func(p pair) bool { return !slices.Contains(inside, p[0]) || slices.Contains(inside, p[1]) })
}

// An Index is what the value of an indexing cell names.
type Index uint8

// The kinds of index. Rows, columns and places count from 1 here, as values do.
const (
	ColumnIndex Index = iota // value v at row r, column c puts c at row r, column v
	RowIndex                 // value v at row r, column c puts r at row v, column c
	BoxIndex                 // value v at place p of a box or region, in reading order, puts p at its place v
)

// Indexing says that the value of each of its cells tells where another value is.
type Indexing struct {
	Index Index
	Cells []sudoku.Cell
}

// Holds implements [sudoku.Rule].
func (r Indexing) Holds(shape *sudoku.Shape, grid sudoku.Grid) bool {
	return every(r.Cells, func(cell sudoku.Cell) bool {
		targets, place := r.targets(shape, cell), shape.Number(grid[cell])
		return 1 <= place && place <= len(targets) && shape.Number(grid[targets[place-1]]) == slices.Index(targets, cell)+1
	})
}

// Lower implements [sudoku.Rule].
func (r Indexing) Lower(l *sudoku.Lowering) {
	l.Require(r.Index <= BoxIndex, "its index is not of columns, rows or boxes")
	if !l.RequireCells(1, r.Cells...) {
		return
	}
	for _, cell := range r.Cells {
		if targets := r.targets(l.Shape(), cell); l.Require(targets != nil, "a cell is in no unit of the kind that it indexes") {
			lowerPointer(l, cell, targets, slices.Index(targets, cell)+1)
		}
	}
}

// targets returns the cells that the values of a cell name, in order: a unit that it is in.
func (r Indexing) targets(shape *sudoku.Shape, cell sudoku.Cell) []sudoku.Cell {
	units := shape.UnitsOfKind([...]sudoku.UnitKind{ColumnIndex: sudoku.RowUnit, RowIndex: sudoku.ColumnUnit, BoxIndex: sudoku.RegionUnit}[r.Index])
	if i := unitWith(units, cell); i >= 0 {
		return units[i]
	}
	return nil
}

// lowerPointer says that a cell holds the place, from 1, of some number among targets that all differ.
func lowerPointer(l *sudoku.Lowering, pointer sudoku.Cell, targets []sudoku.Cell, number int) {
	shape := l.Shape()
	l.Allow(pointer, func(v sudoku.Value) bool { return 1 <= shape.Number(v) && shape.Number(v) <= len(targets) })
	for i, target := range targets {
		l.Table(func(v, there sudoku.Value) bool { return (shape.Number(v) == i+1) == (shape.Number(there) == number) }, pair{pointer, target})
	}
}

// ValueIndexing says that the number in Index is the place, from 1, of one of Cells that has the same value as Cell.
type ValueIndexing struct {
	Cell, Index sudoku.Cell
	Cells       []sudoku.Cell
}

// Holds implements [sudoku.Rule].
func (r ValueIndexing) Holds(shape *sudoku.Shape, grid sudoku.Grid) bool {
	place := shape.Number(grid[r.Index])
	return 1 <= place && place <= len(r.Cells) && grid[r.Cells[place-1]] == grid[r.Cell]
}

// Lower implements [sudoku.Rule].
func (r ValueIndexing) Lower(l *sudoku.Lowering) {
	// The state holds the place and the value, or is 0 again once they are checked.
	const base = sudoku.MaxRuleSize + 1
	cells := slices.Concat([]sudoku.Cell{r.Cell, r.Index}, r.Cells)
	l.RequireCells(3, cells...)
	l.NamedAutomaton(automatonName("ValueIndexing", len(cells)), cells, func(state, place int, v sudoku.Value) (int, bool) {
		switch {
		case place == 0:
			return int(v), true
		case place == 1:
			return state + base*l.Shape().Number(v), true
		case place-1 == state/base:
			return 0, int(v) == state%base
		}
		return state, true
	}, func(state int) bool { return state == 0 })
}
