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
	cells := make([]sudoku.Cell, shape.Size())
	for i := range cells {
		if cells[i] = shape.Cell(v.Index, i); v.From >= Top {
			cells[i] = shape.Cell(i, v.Index)
		}
	}
	if v.From == Right || v.From == Bottom {
		slices.Reverse(cells)
	}
	return cells
}

// require returns the cells of a view, and makes the rule invalid if the view or its clue is.
func (v View) require(l *sudoku.Lowering, clue int) []sudoku.Cell {
	l.Require(v.From <= Bottom && inGrid(l.Shape(), v.Index, 0), "its row or column is not in the grid")
	cells := v.Cells(l.Shape())
	l.RequireCells(1, cells...)
	l.Require(clue >= 0, "its clue is negative")
	return cells
}

// A Sandwich says that the cells between the least and the greatest value of a row or column add up to Sum.
type Sandwich struct {
	Sum  int
	View View
}

// Holds implements [sudoku.Rule].
func (r Sandwich) Holds(shape *sudoku.Shape, grid sudoku.Grid) bool {
	cells := r.View.Cells(shape)
	values := valuesAt(grid, cells)
	i, j := slices.Index(values, 1), slices.Index(values, shape.Size())
	return sumAt(grid, cells[min(i, j)+1:max(i, j)]) == r.Sum
}

// Lower implements [sudoku.Rule].
func (r Sandwich) Lower(l *sudoku.Lowering) {
	cells := r.View.require(l, r.Sum)
	if fillings := r.fillings(l.Shape().Size()); len(fillings) <= l.Shape().Size() {
		lowerFillings(l, cells, fillings)
	} else {
		r.lowerSum(l, cells)
	}
}

// fillings returns the sets of values that make the sum, up to one more than size.
func (r Sandwich) fillings(size int) (fillings []sudoku.ValueSet) {
	for set := sudoku.ValueSet(0); set < 1<<(size-1) && len(fillings) <= size; set += 2 {
		sum := 0
		for v := range set.All() {
			sum += int(v)
		}
		if sum == r.Sum {
			fillings = append(fillings, set)
		}
	}
	return fillings
}

// lowerFillings has a hidden cell choose the filling of a sandwich. Then the
// values of the filling, and no others, lie between the two crusts.
func lowerFillings(l *sudoku.Lowering, cells []sudoku.Cell, fillings []sudoku.ValueSet) {
	// The state holds the choice, and how many cells of the crusts and the filling have been read.
	const base = sudoku.MaxRuleSize + 1
	crusts := sudoku.SetOf(1, sudoku.Value(len(cells)))
	l.Automaton(slices.Insert(cells, 0, l.Hidden()), func(state, place int, v sudoku.Value) (int, bool) {
		if place == 0 {
			return int(v-1) * base, int(v) <= len(fillings)
		}
		filling, read := fillings[state/base], state%base
		switch n := filling.Len(); {
		case crusts.Has(v):
			return state + 1, read == 0 || read == n+1
		case filling.Has(v):
			return state + 1, 0 < read && read <= n
		default:
			return state, read == 0 || read == n+2
		}
	}, func(state int) bool { return state%base == fillings[state/base].Len()+2 })
}

// lowerSum is for large grids, where a sum has too many fillings.
func (r Sandwich) lowerSum(l *sudoku.Lowering, cells []sudoku.Cell) {
	// From inside up, the state also holds the sum and the number of the values
	// so far. They all differ, which leaves a sum only a few lengths.
	const before, after, inside, base = 0, 1, 2, sudoku.MaxRuleSize
	size := l.Shape().Size()
	l.Automaton(cells, func(state, _ int, v sudoku.Value) (int, bool) {
		crust := v == 1 || int(v) == size
		sum, n := (state-inside)/base, (state-inside)%base
		switch {
		case state == before && crust:
			return inside, true
		case state < inside:
			return state, !crust
		case crust:
			return after, sum == r.Sum
		}
		sum, n = sum+int(v), n+1
		return inside + sum*base + n, sum <= r.Sum && n*(n+3)/2 <= sum && sum <= n*size-n*(n+1)/2
	}, func(state int) bool { return state == after })
}

// An XSum says that the first X cells of a view add up to Sum, where X is the value of the first.
type XSum struct {
	Sum  int
	View View
}

// Holds implements [sudoku.Rule].
func (r XSum) Holds(shape *sudoku.Shape, grid sudoku.Grid) bool {
	cells := r.View.Cells(shape)
	return sumAt(grid, cells[:grid[cells[0]]]) == r.Sum
}

// Lower implements [sudoku.Rule].
func (r XSum) Lower(l *sudoku.Lowering) {
	// The state holds the sum so far and X, or is 0 again once X cells are read.
	const base = sudoku.MaxRuleSize + 1
	l.Automaton(r.View.require(l, r.Sum), func(state, place int, v sudoku.Value) (int, bool) {
		sum, x := state/base+int(v), state%base
		switch {
		case place == 0:
			x = int(v)
		case state == 0:
			return 0, true
		case int(v) == x:
			return 0, false
		}
		if place+1 == x {
			return 0, sum == r.Sum
		}
		return sum*base + x, sum < r.Sum
	}, nil)
}

// A Skyscraper says that Count cells of a view are greater than all before them.
type Skyscraper struct {
	Count int
	View  View
}

// Holds implements [sudoku.Rule].
func (r Skyscraper) Holds(shape *sudoku.Shape, grid sudoku.Grid) bool {
	values, seen := valuesAt(grid, r.View.Cells(shape)), 0
	for i, v := range values {
		if v == slices.Max(values[:i+1]) {
			seen++
		}
	}
	return seen == r.Count
}

// Lower implements [sudoku.Rule].
func (r Skyscraper) Lower(l *sudoku.Lowering) {
	// The state holds how many were seen, and the tallest.
	const base = sudoku.MaxRuleSize + 1
	l.Automaton(r.View.require(l, r.Count), func(state, place int, v sudoku.Value) (int, bool) {
		seen, tallest := state/base, state%base
		if int(v) > tallest {
			return (seen+1)*base + int(v), seen < r.Count
		}
		return state, int(v) < tallest && place < tallest // the values so far all differ
	}, func(state int) bool { return state/base == r.Count })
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
func (r LittleKiller) Cells(shape *sudoku.Shape) (cells []sudoku.Cell) {
	step := [...]move{DownRight: {1, 1}, DownLeft: {1, -1}, UpLeft: {-1, -1}, UpRight: {-1, 1}}[r.Direction%4]
	for row, col := shape.Position(r.First); inGrid(shape, row, col); row, col = row+step.rows, col+step.cols {
		cells = append(cells, shape.Cell(row, col))
	}
	return cells
}

// Holds implements [sudoku.Rule].
func (r LittleKiller) Holds(shape *sudoku.Shape, grid sudoku.Grid) bool {
	return sumAt(grid, r.Cells(shape)) == r.Sum
}

// Lower implements [sudoku.Rule].
func (r LittleKiller) Lower(l *sudoku.Lowering) {
	l.RequireCells(1, r.First)
	l.Require(r.Direction <= UpRight, "its direction is not one of the four")
	l.Sum(r.Sum, r.Cells(l.Shape()), nil)
}
