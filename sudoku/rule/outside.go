package rule

import (
	"slices"

	"example.com/exactcover/sudoku"
)

// A Side is an edge of the grid.
type Side uint8

// The sides.
const (
	Left Side = iota
	Right
	Top
	Bottom
)

// A View is a row or a column, as a clue outside the grid sees it.
type View struct {
	From Side
	// Index is the row for Left and Right, and the column for Top and Bottom, counted from 0.
	Index int
}

// Cells returns the cells of the row or column, from the clue inwards.
func (v View) Cells(shape *sudoku.Shape) []sudoku.Cell {
	switch v.From {
	case Left:
		return move{0, 1}.ray(shape, shape.Cell(v.Index, 0))
	case Right:
		return move{0, -1}.ray(shape, shape.Cell(v.Index, shape.Cols()-1))
	case Top:
		return move{1, 0}.ray(shape, shape.Cell(0, v.Index))
	}
	return move{-1, 0}.ray(shape, shape.Cell(shape.Rows()-1, v.Index))
}

// require returns the cells of a view, and makes the rule invalid if the view or its clue is.
func (v View) require(l *sudoku.Lowering, clue int) []sudoku.Cell {
	cells := v.Cells(l.Shape())
	l.Require(v.From <= Bottom && len(cells) > 0 && int(cells[0]) < l.Shape().NumGridCells(), "its row or column is not in the grid")
	l.RequireCells(1, cells...)
	l.Require(l.Shape().HasLayout() || l.Shape().InOneUnit(cells...), "its row or column is no unit")
	l.Require(clue >= 0, "its clue is negative")
	return cells
}

// An XSum says that the first X cells of a view add up to Sum, where X is the number in the first.
type XSum struct {
	Sum  int
	View View
}

// Holds implements [sudoku.Rule].
func (r XSum) Holds(shape *sudoku.Shape, grid sudoku.Grid) bool {
	cells := r.View.Cells(shape)
	x := shape.Number(grid[cells[0]])
	return 1 <= x && x <= len(cells) && sumAt(shape, grid, cells[:x]) == r.Sum
}

// Lower implements [sudoku.Rule].
func (r XSum) Lower(l *sudoku.Lowering) {
	// The state holds the sum so far and X, or is 0 again once X cells are read.
	const base = sudoku.MaxRuleSize + 1
	cells, least, most := r.View.require(l, r.Sum), l.Shape().Number(1), l.Shape().Number(sudoku.Value(l.Shape().Size()))
	fits := func(sum, n int) bool { return n*(2*least+n-1)/2 <= sum && sum <= n*(2*most-n+1)/2 } // n different numbers
	l.Automaton(cells, func(state, place int, v sudoku.Value) (int, bool) {
		n := l.Shape().Number(v)
		sum, x := state/base+n, state%base
		switch {
		case place == 0 && 1 <= n && n <= len(cells):
			x = n
		case place > 0 && state == 0:
			return 0, true
		case place == 0 || n == x:
			return 0, false
		}
		if place+1 == x {
			return 0, sum == r.Sum
		}
		return sum*base + x, fits(sum, place+1) && fits(sum-x, place) && fits(r.Sum-sum, x-place-1) && fits(r.Sum-sum+x, x-place)
	}, nil)
}

// A Skyscraper says that Count cells of a view are greater than 0 and than all before them.
type Skyscraper struct {
	Count int
	View  View
}

// Holds implements [sudoku.Rule].
func (r Skyscraper) Holds(shape *sudoku.Shape, grid sudoku.Grid) bool {
	values, seen := numbersAt(shape, grid, r.View.Cells(shape)), 0
	for i, v := range values {
		if v > 0 && v == slices.Max(values[:i+1]) {
			seen++
		}
	}
	return seen == r.Count
}

// Lower implements [sudoku.Rule].
func (r Skyscraper) Lower(l *sudoku.Lowering) {
	// The state holds how many were seen, and the tallest.
	const base = sudoku.MaxRuleSize + 1
	cells := r.View.require(l, r.Count)
	l.NamedAutomaton(automatonName("Skyscraper", r.Count, len(cells)), cells, func(state, place int, v sudoku.Value) (int, bool) {
		seen, tallest := state/base, state%base
		if int(v) > tallest && l.Shape().Number(v) == 0 {
			return int(v), true
		} else if int(v) > tallest {
			return (seen+1)*base + int(v), seen < r.Count
		}
		return state, int(v) < tallest && place < tallest // the values so far all differ
	}, func(state int) bool { return state/base == r.Count })
}

// A HiddenSkyscraper says that the first cell of a view that is less than one before it holds Number.
type HiddenSkyscraper struct {
	Number int
	View   View
}

// Holds implements [sudoku.Rule].
func (r HiddenSkyscraper) Holds(shape *sudoku.Shape, grid sudoku.Grid) bool {
	numbers := numbersAt(shape, grid, r.View.Cells(shape))
	for i, n := range numbers {
		if n < slices.Max(numbers[:i+1]) {
			return n == r.Number
		}
	}
	return false
}

// Lower implements [sudoku.Rule].
func (r HiddenSkyscraper) Lower(l *sudoku.Lowering) {
	// The state is the tallest so far, until the hidden one is found.
	const found = sudoku.MaxRuleSize + 1
	cells := r.View.require(l, r.Number)
	l.NamedAutomaton(automatonName("HiddenSkyscraper", r.Number, len(cells)), cells, func(tallest, _ int, v sudoku.Value) (int, bool) {
		if isClue := l.Shape().Number(v) == r.Number; isClue || tallest == found {
			return found, isClue == (tallest != found) && int(v) < tallest
		}
		return int(v), int(v) > tallest
	}, func(state int) bool { return state == found })
}

// A NumberedRoom says that the Xth cell of a view holds Number, where X is the number in the first.
type NumberedRoom struct {
	Number int
	View   View
}

// Holds implements [sudoku.Rule].
func (r NumberedRoom) Holds(shape *sudoku.Shape, grid sudoku.Grid) bool {
	numbers := numbersAt(shape, grid, r.View.Cells(shape))
	return numbers[0] > 0 && slices.Index(numbers, r.Number)+1 == numbers[0]
}

// Lower implements [sudoku.Rule].
func (r NumberedRoom) Lower(l *sudoku.Lowering) {
	if cells := r.View.require(l, r.Number); len(cells) > 0 {
		lowerPointer(l, cells[0], cells, r.Number)
	}
}

// A Direction is the way that a diagonal runs.
type Direction uint8

// The directions.
const (
	DownRight Direction = iota
	DownLeft
	UpLeft
	UpRight
)

// A LittleKiller says that the cells of a diagonal, from First to the edge of the grid, add up to Sum. They may repeat.
type LittleKiller struct {
	Sum       int
	First     sudoku.Cell
	Direction Direction
}

// Cells returns the cells of the diagonal, from First on.
func (r LittleKiller) Cells(shape *sudoku.Shape) []sudoku.Cell {
	step := [...]move{DownRight: {1, 1}, DownLeft: {1, -1}, UpLeft: {-1, -1}, UpRight: {-1, 1}}[r.Direction%4]
	return step.ray(shape, r.First)
}

// Holds implements [sudoku.Rule].
func (r LittleKiller) Holds(shape *sudoku.Shape, grid sudoku.Grid) bool {
	return sumAt(shape, grid, r.Cells(shape)) == r.Sum
}

// Lower implements [sudoku.Rule].
func (r LittleKiller) Lower(l *sudoku.Lowering) {
	l.RequireCells(1, r.First)
	l.Require(r.Direction <= UpRight, "its direction is not one of the four")
	l.Sum(r.Sum, r.Cells(l.Shape()), nil)
}
