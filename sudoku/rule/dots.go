package rule

import (
	"cmp"

	"example.com/exactcover/sudoku"
)

// A WhiteDot says that two cells differ by Difference, or by 1 if that is 0.
type WhiteDot struct {
	A, B       sudoku.Cell
	Difference int
}

// Holds implements [sudoku.Rule].
func (r WhiteDot) Holds(_ *sudoku.Shape, grid sudoku.Grid) bool {
	return distance(grid[r.A], grid[r.B]) == cmp.Or(r.Difference, 1)
}

// Lower implements [sudoku.Rule].
func (r WhiteDot) Lower(l *sudoku.Lowering) {
	l.Require(r.Difference >= 0, "its difference is negative")
	lowerDot(l, r.A, r.B, func(a, b sudoku.Value) bool { return distance(a, b) == max(r.Difference, 1) })
}

// A BlackDot says that one of two cells is Ratio times the other, or twice the other if Ratio is 0.
type BlackDot struct {
	A, B  sudoku.Cell
	Ratio int
}

// Holds implements [sudoku.Rule].
func (r BlackDot) Holds(shape *sudoku.Shape, grid sudoku.Grid) bool {
	a, b := shape.Number(grid[r.A]), shape.Number(grid[r.B])
	return max(a, b) == min(a, b)*cmp.Or(r.Ratio, 2)
}

// Lower implements [sudoku.Rule].
func (r BlackDot) Lower(l *sudoku.Lowering) {
	l.Require(0 <= r.Ratio && r.Ratio <= sudoku.MaxSize, "its ratio is not from 1 to 64")
	lowerDot(l, r.A, r.B, func(a, b sudoku.Value) bool { return inRatio(l.Shape(), a, b, cmp.Or(r.Ratio, 2)) })
}

func inRatio(shape *sudoku.Shape, a, b sudoku.Value, ratio int) bool {
	return shape.Number(a) == ratio*shape.Number(b) || shape.Number(b) == ratio*shape.Number(a)
}

// An X says that two cells add up to 10.
type X struct{ A, B sudoku.Cell }

// Holds implements [sudoku.Rule].
func (r X) Holds(shape *sudoku.Shape, grid sudoku.Grid) bool {
	return shape.Number(grid[r.A])+shape.Number(grid[r.B]) == 10
}

// Lower implements [sudoku.Rule].
func (r X) Lower(l *sudoku.Lowering) {
	l.RequireCells(2, r.A, r.B)
	l.Sum(10, []sudoku.Cell{r.A, r.B}, nil)
}

// A V says that two cells add up to 5.
type V struct{ A, B sudoku.Cell }

// Holds implements [sudoku.Rule].
func (r V) Holds(shape *sudoku.Shape, grid sudoku.Grid) bool {
	return shape.Number(grid[r.A])+shape.Number(grid[r.B]) == 5
}

// Lower implements [sudoku.Rule].
func (r V) Lower(l *sudoku.Lowering) {
	l.RequireCells(2, r.A, r.B)
	l.Sum(5, []sudoku.Cell{r.A, r.B}, nil)
}

// GreaterThan says that A is greater than B.
type GreaterThan struct{ A, B sudoku.Cell }

// Holds implements [sudoku.Rule].
func (r GreaterThan) Holds(_ *sudoku.Shape, grid sudoku.Grid) bool {
	return grid[r.A] > grid[r.B]
}

// Lower implements [sudoku.Rule].
func (r GreaterThan) Lower(l *sudoku.Lowering) {
	lowerDot(l, r.A, r.B, func(a, b sudoku.Value) bool { return b < a })
}

func lowerDot(l *sudoku.Lowering, a, b sudoku.Cell, allowed func(a, b sudoku.Value) bool) {
	l.RequireCells(2, a, b)
	l.Table(allowed, pair{a, b})
}
