package rule

import (
	"slices"

	"example.com/exactcover/sudoku"
)

// A Cage says that its cells differ and add up to Sum. If Sum is 0 they only differ.
type Cage struct {
	Sum   int
	Cells []sudoku.Cell
}

// Holds implements [sudoku.Rule].
func (r Cage) Holds(shape *sudoku.Shape, grid sudoku.Grid) bool {
	return distinctAt(grid, r.Cells) && (r.Sum == 0 || sumAt(shape, grid, r.Cells) == r.Sum)
}

// Lower implements [sudoku.Rule].
func (r Cage) Lower(l *sudoku.Lowering) {
	l.RequireCells(1, r.Cells...)
	l.Different(r.Cells...)
	if r.Sum != 0 {
		l.Sum(r.Sum, r.Cells, nil)
	}
}

// Sum says that the numbers in its cells, each times its weight, add up to Sum.
// They may repeat. If Weights is nil, each is 1.
type Sum struct {
	Sum     int
	Cells   []sudoku.Cell
	Weights []int
}

// Holds implements [sudoku.Rule].
func (r Sum) Holds(shape *sudoku.Shape, grid sudoku.Grid) bool {
	sum := 0
	for i, v := range numbersAt(shape, grid, r.Cells) {
		if r.Weights != nil {
			v *= r.Weights[i]
		}
		sum += v
	}
	return sum == r.Sum
}

// Lower implements [sudoku.Rule].
func (r Sum) Lower(l *sudoku.Lowering) {
	l.RequireCells(1, r.Cells...)
	l.Sum(r.Sum, r.Cells, r.Weights)
}

// AllDifferent says that its cells differ.
type AllDifferent struct{ Cells []sudoku.Cell }

// Holds implements [sudoku.Rule].
func (r AllDifferent) Holds(_ *sudoku.Shape, grid sudoku.Grid) bool { return distinctAt(grid, r.Cells) }

// Lower implements [sudoku.Rule].
func (r AllDifferent) Lower(l *sudoku.Lowering) {
	l.RequireCells(1, r.Cells...)
	l.Different(r.Cells...)
}

// SameValues says that its sets of cells hold the same values, equally often, in any order.
type SameValues struct{ Sets [][]sudoku.Cell }

// Holds implements [sudoku.Rule].
func (r SameValues) Holds(_ *sudoku.Shape, grid sudoku.Grid) bool {
	sorted := func(set []sudoku.Cell) []int { return slices.Sorted(slices.Values(valuesAt(grid, set))) }
	return every(r.Sets, func(set []sudoku.Cell) bool { return slices.Equal(sorted(set), sorted(r.Sets[0])) })
}

// Lower implements [sudoku.Rule].
func (r SameValues) Lower(l *sudoku.Lowering) {
	if !l.Require(len(r.Sets) >= 2, "it needs two or more sets") {
		return
	}
	first, n := r.Sets[0], len(r.Sets[0])
	l.RequireCells(1, first...)
	for _, set := range r.Sets[1:] {
		if !l.Require(len(set) == n, "its sets differ in size") {
			return
		}
		if n == 1 {
			l.Table(equal, pair{first[0], set[0]})
			continue
		}
		equalSums(l, first, set) // follows from the counts, but tells sooner
		for counted := range l.Shape().AllValues().All() {
			// Count up along the first set, and down along the other.
			l.Automaton(slices.Concat(first, set), func(count, place int, v sudoku.Value) (int, bool) {
				switch {
				case v != counted:
					return count, true
				case place < n:
					return count + 1, true
				}
				return count - 1, count > 0
			}, func(count int) bool { return count == 0 })
		}
	}
}

// CountingCircles says that a number in one of its cells is in exactly that many of them.
type CountingCircles struct{ Cells []sudoku.Cell }

// Holds implements [sudoku.Rule].
func (r CountingCircles) Holds(shape *sudoku.Shape, grid sudoku.Grid) bool {
	return every(r.Cells, func(cell sudoku.Cell) bool { return countAt(grid, r.Cells, grid[cell]) == shape.Number(grid[cell]) })
}

// Lower implements [sudoku.Rule].
func (r CountingCircles) Lower(l *sudoku.Lowering) {
	l.RequireCells(1, r.Cells...)
	if !l.Require(every(allPairs(r.Cells), func(p pair) bool { return p[0] != p[1] }), "a cell is listed twice") {
		return
	}
	// A hidden cell for each value tells whether the circles have it. The values that they have add up to their number.
	hidden := make([]sudoku.Cell, l.Shape().Size())
	for i := range hidden {
		hidden[i] = l.Var(sudoku.SetOf(sudoku.No, sudoku.Yes))
	}
	l.Automaton(hidden, func(sum, place int, v sudoku.Value) (int, bool) {
		return sum + int(v-sudoku.No)*l.Shape().Number(sudoku.Value(place+1)), v == sudoku.No || l.Shape().ValueOf(0) != sudoku.Value(place+1)
	}, func(sum int) bool { return sum == len(r.Cells) })

	// Reading region by region shows that each has a value only once.
	cells, lastInRegion := []sudoku.Cell{0}, []bool{true}
	for _, region := range slices.AppendSeq(regions(l.Shape()), slices.Chunk(slices.Clone(r.Cells), 1)) {
		for _, cell := range slices.DeleteFunc(region, func(c sudoku.Cell) bool { return !slices.Contains(r.Cells, c) || slices.Contains(cells[1:], c) }) {
			cells, lastInRegion = append(cells, cell), append(lastInRegion, false)
		}
		lastInRegion[len(cells)-1] = true
	}
	for counted := range l.Shape().AllValues().All() {
		cells[0] = hidden[counted-1]
		// The state is twice the number still to find, plus 1 if the present region has had its one.
		l.Automaton(cells, func(state, place int, v sudoku.Value) (int, bool) {
			switch {
			case place == 0:
				return 2 * int(v-sudoku.No) * l.Shape().Number(counted), true
			case v == counted && (state%2 == 1 || state == 0):
				return 0, false
			case v == counted:
				state--
			}
			if lastInRegion[place] {
				state &^= 1
			}
			return state, true
		}, func(state int) bool { return state == 0 })
	}
}
