package rule

import (
	"fmt"
	"slices"

	"example.com/exactcover/sudoku"
)

// An Arrow says that the cells of its shaft add up to its bulb. Two shafts on one bulb are two arrows.
type Arrow struct {
	Bulb  sudoku.Cell
	Shaft []sudoku.Cell
}

// Holds implements [sudoku.Rule].
func (r Arrow) Holds(shape *sudoku.Shape, grid sudoku.Grid) bool {
	return sumAt(shape, grid, r.Shaft) == shape.Number(grid[r.Bulb])
}

// Lower implements [sudoku.Rule].
func (r Arrow) Lower(l *sudoku.Lowering) {
	l.RequireCells(1, r.Bulb)
	l.Require(len(r.Shaft) > 0, "it has no shaft")
	equalSums(l, r.Shaft, []sudoku.Cell{r.Bulb})
}

// A PillArrow is an [Arrow] whose bulb is up to four cells, read in order as a decimal number.
// All but the first of them are 9 at most.
type PillArrow struct{ Pill, Shaft []sudoku.Cell }

// Holds implements [sudoku.Rule].
func (r PillArrow) Holds(shape *sudoku.Shape, grid sudoku.Grid) bool {
	number := 0
	for i, digit := range numbersAt(shape, grid, r.Pill) {
		if i > 0 && digit > 9 {
			return false
		}
		number = 10*number + digit
	}
	return sumAt(shape, grid, r.Shaft) == number
}

// Lower implements [sudoku.Rule].
func (r PillArrow) Lower(l *sudoku.Lowering) {
	places := []int{-1000, -100, -10, -1}
	l.RequireCells(1, r.Pill...)
	l.Require(len(r.Shaft) > 0, "it has no shaft")
	if l.Require(len(r.Pill) <= len(places), "its pill has more than four cells") {
		weights := slices.Concat(places[len(places)-len(r.Pill):], slices.Repeat([]int{1}, len(r.Shaft)))
		l.Sum(0, slices.Concat(r.Pill, r.Shaft), weights)
	}
	for i := 1; i < len(r.Pill); i++ {
		l.Allow(r.Pill[i], func(v sudoku.Value) bool { return l.Shape().Number(v) <= 9 })
	}
}

// A DoubleArrow says that the two ends of the line have the same sum as the cells between them.
type DoubleArrow struct{ Cells []sudoku.Cell }

// Holds implements [sudoku.Rule].
func (r DoubleArrow) Holds(shape *sudoku.Shape, grid sudoku.Grid) bool {
	low, high, _ := splitEnds(numbersAt(shape, grid, r.Cells))
	return sumAt(shape, grid, r.Cells) == 2*(low+high)
}

// Lower implements [sudoku.Rule].
func (r DoubleArrow) Lower(l *sudoku.Lowering) {
	if last := len(r.Cells) - 1; l.RequireCells(3, r.Cells...) {
		equalSums(l, r.Cells[1:last], []sudoku.Cell{r.Cells[0], r.Cells[last]})
	}
}

// A Zipper says that all pairs of cells equally far from the two ends of the line
// have one sum. If the line has a middle cell, that is the sum.
type Zipper struct{ Cells []sudoku.Cell }

// Holds implements [sudoku.Rule].
func (r Zipper) Holds(shape *sudoku.Shape, grid sudoku.Grid) bool {
	values, n := numbersAt(shape, grid, r.Cells), len(r.Cells)
	sum := values[0] + values[n-1]
	return every(mirrored(r.Cells), func(p pair) bool { return sumAt(shape, grid, p[:]) == sum }) && (n%2 == 0 || values[n/2] == sum)
}

// Lower implements [sudoku.Rule].
func (r Zipper) Lower(l *sudoku.Lowering) {
	l.RequireCells(2, r.Cells...)
	var parts [][]sudoku.Cell
	if n := len(r.Cells); n%2 == 1 {
		parts = append(parts, r.Cells[n/2:n/2+1])
	}
	for _, p := range mirrored(r.Cells) {
		parts = append(parts, p[:])
	}
	lowerOneSum(l, parts)
}

// A RegionSumLine says that all its pieces have one sum. It is cut into pieces
// wherever it passes from one box or jigsaw region of the board into another.
// Cells that are in none count as one more region.
type RegionSumLine struct{ Cells []sudoku.Cell }

// Holds implements [sudoku.Rule].
func (r RegionSumLine) Holds(shape *sudoku.Shape, grid sudoku.Grid) bool {
	return EqualSum{r.Pieces(regions(shape))}.Holds(shape, grid)
}

// Lower implements [sudoku.Rule].
func (r RegionSumLine) Lower(l *sudoku.Lowering) {
	if l.RequireCells(1, r.Cells...) {
		lowerOneSum(l, r.Pieces(regions(l.Shape())))
	}
}

// Pieces returns the pieces that some regions cut the line into.
func (r RegionSumLine) Pieces(regions [][]sudoku.Cell) (pieces [][]sudoku.Cell) {
	previous := 0
	for i, cell := range r.Cells {
		if region := unitWith(regions, cell); i == 0 || region != previous {
			pieces, previous = append(pieces, nil), region
		}
		pieces[len(pieces)-1] = append(pieces[len(pieces)-1], cell)
	}
	return pieces
}

// EqualSum says that all its sets of cells have one sum. Numbers may repeat.
type EqualSum struct{ Sets [][]sudoku.Cell }

// Holds implements [sudoku.Rule].
func (r EqualSum) Holds(shape *sudoku.Shape, grid sudoku.Grid) bool {
	return every(r.Sets, func(set []sudoku.Cell) bool { return sumAt(shape, grid, set) == sumAt(shape, grid, r.Sets[0]) })
}

// Lower implements [sudoku.Rule].
func (r EqualSum) Lower(l *sudoku.Lowering) {
	l.Require(len(r.Sets) > 0, "it has no cells")
	for _, set := range r.Sets {
		l.RequireCells(1, set...)
	}
	lowerOneSum(l, slices.Clone(r.Sets))
}

// A SumLine says that it can be cut into runs that each add up to Sum, from 1 to 100. If
// it is a Loop, its last cell is followed by its first.
type SumLine struct {
	Sum   int
	Loop  bool
	Cells []sudoku.Cell
}

// Holds implements [sudoku.Rule].
func (r SumLine) Holds(shape *sudoku.Shape, grid sudoku.Grid) bool {
	for start := 0; start < len(r.Cells) && (start == 0 || r.Loop); start++ {
		run := 0
		for _, n := range numbersAt(shape, grid, slices.Concat(r.Cells[start:], r.Cells[:start])) {
			if run == r.Sum && n > 0 {
				run = 0
			}
			run += n
		}
		if run == r.Sum {
			return true
		}
	}
	return false
}

// Lower implements [sudoku.Rule].
func (r SumLine) Lower(l *sudoku.Lowering) {
	if !l.RequireCells(1, r.Cells...) || !l.Require(1 <= r.Sum && r.Sum <= 100, "its sum is not from 1 to 100") {
		return
	}
	// The last run of a loop brings some sum round to the first, and the automaton guesses it. A state
	// holds that sum, then the sum of the present run, and then whether any run has ended.
	step := func(states []int, carried, run, ended, number int) []int {
		if run += number; run == r.Sum {
			run, ended = 0, 1
		} else if run > r.Sum {
			return states
		}
		return append(states, (carried*r.Sum+run)*2+ended)
	}
	l.NFA(fmt.Sprint("SumLine", r.Sum, r.Loop, len(r.Cells)), r.Cells, func(states []int, state, place int, v sudoku.Value) []int {
		states = step(states, state/2/r.Sum, state/2%r.Sum, state%2, l.Shape().Number(v))
		for carried := 1; place == 0 && r.Loop && carried < r.Sum; carried++ {
			states = step(states, carried, carried, 0, l.Shape().Number(v))
		}
		return states
	}, func(state int) bool { return state%2 == 1 && state/2/r.Sum == state/2%r.Sum })
}

// lowerOneSum says that all parts have the same sum. It compares them with the
// shortest, whose sum is known soonest.
func lowerOneSum(l *sudoku.Lowering, parts [][]sudoku.Cell) {
	slices.SortStableFunc(parts, func(a, b []sudoku.Cell) int { return len(a) - len(b) })
	for i := 1; i < len(parts); i++ {
		equalSums(l, parts[i], parts[0])
	}
}
