package rule

import (
	"fmt"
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
		if !l.Require(len(set) == n, "its sets differ in size") || !l.RequireCells(1, set...) || !l.Spend(n*n/sudoku.MaxRuleSize) {
			return
		}
		if n == 1 {
			l.Table(equal, pair{first[0], set[0]})
			continue
		}
		equalSums(l, first, set) // follows from the counts, but tells sooner
		cells, ends := byUnits(l.Shape(), first)
		others, otherEnds := byUnits(l.Shape(), set)
		cells, ends = append(cells, others...), append(ends, otherEnds...)
		for counted := range l.Shape().AllValues().All() {
			// Count up along the first set, and down along the other.
			l.NamedAutomaton(fmt.Sprint("SameValues", counted, ends), cells, func(state, place int, v sudoku.Value) (int, bool) {
				if place < n {
					return countOnce(state, 1, v == counted, ends[place])
				}
				return countOnce(state, -1, v == counted, ends[place])
			}, func(state int) bool { return state == 0 })
		}
	}
}

// byUnits returns some cells in runs that each lie in a unit, as few as it can, and says which
// end a run. An automaton that reads them so can know that a run has a value only once.
func byUnits(shape *sudoku.Shape, cells []sudoku.Cell) (ordered []sudoku.Cell, ends []bool) {
	units, left := shape.Units(), slices.Clone(cells)
	for len(left) > 0 {
		longest := left[:1:1]
		for i, unit := range units {
			units[i] = slices.DeleteFunc(unit, func(c sudoku.Cell) bool { return !slices.Contains(left, c) })
			if len(units[i]) >= len(longest) {
				longest = units[i]
			}
		}
		for i, cell := range slices.Clone(longest) {
			at := slices.Index(left, cell)
			left, ordered, ends = slices.Delete(left, at, at+1), append(ordered, cell), append(ends, i == len(longest)-1)
		}
	}
	return ordered, ends
}

// countOnce is a step of such an automaton. Its state is twice a count, plus 1 if the present run has had its one.
func countOnce(state, step int, isCounted, endsRun bool) (int, bool) {
	if isCounted {
		if state += 2*step + 1; state < 0 || state%2 == 0 {
			return 0, false
		}
	}
	if endsRun {
		state &^= 1
	}
	return state, true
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

	cells, ends := byUnits(l.Shape(), r.Cells)
	for counted := range l.Shape().AllValues().All() {
		// The count is how many are still to find.
		l.Automaton(append(hidden[counted-1:counted:counted], cells...), func(state, place int, v sudoku.Value) (int, bool) {
			if place == 0 {
				return 2 * int(v-sudoku.No) * l.Shape().Number(counted), true
			}
			return countOnce(state, -1, v == counted, ends[place-1])
		}, func(state int) bool { return state == 0 })
	}
}
