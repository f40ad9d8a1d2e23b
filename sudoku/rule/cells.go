package rule

import (
	"slices"

	"example.com/exactcover/sudoku"
)

// Odd says that a cell's value is odd.
type Odd struct{ Cell sudoku.Cell }

// Holds implements [sudoku.Rule].
func (r Odd) Holds(_ *sudoku.Shape, grid sudoku.Grid) bool { return grid[r.Cell]%2 == 1 }

// Lower implements [sudoku.Rule].
func (r Odd) Lower(l *sudoku.Lowering) {
	l.RequireCells(1, r.Cell)
	l.Allow(r.Cell, func(v sudoku.Value) bool { return v&1 != 0 })
}

// Even says that a cell's value is even.
type Even struct{ Cell sudoku.Cell }

// Holds implements [sudoku.Rule].
func (r Even) Holds(_ *sudoku.Shape, grid sudoku.Grid) bool { return grid[r.Cell]%2 == 0 }

// Lower implements [sudoku.Rule].
func (r Even) Lower(l *sudoku.Lowering) {
	l.RequireCells(1, r.Cell)
	l.Allow(r.Cell, func(v sudoku.Value) bool { return v&1 == 0 })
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
		targets := r.targets(shape, cell)
		return targets[grid[targets[grid[cell]-1]]-1] == cell
	})
}

// Lower implements [sudoku.Rule].
func (r Indexing) Lower(l *sudoku.Lowering) {
	l.Require(r.Index <= BoxIndex, "its index is not of columns, rows or boxes")
	if !l.RequireCells(1, r.Cells...) {
		return
	}
	for _, cell := range r.Cells {
		targets := r.targets(l.Shape(), cell)
		own := sudoku.Value(slices.Index(targets, cell) + 1)
		for i, target := range targets {
			l.Table(func(v, there sudoku.Value) bool { return (int(v) == i+1) == (there == own) }, pair{cell, target})
		}
	}
}

// targets returns the cells that the values of a cell name, in order: a unit that it is in.
func (r Indexing) targets(shape *sudoku.Shape, cell sudoku.Cell) []sudoku.Cell {
	row, col := shape.Position(cell)
	switch r.Index {
	case ColumnIndex:
		return View{Left, row}.Cells(shape)
	case RowIndex:
		return View{Top, col}.Cells(shape)
	}
	return regionOf(shape, cell)
}
