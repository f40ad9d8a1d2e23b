package rule

import (
	"slices"

	"example.com/exactcover/sudoku"
)

// An Arrow says that the cells of its shaft add up to its bulb. Two shafts on one bulb are two arrows.
type Arrow struct {
	Bulb  sudoku.Cell
	Shaft []sudoku.Cell
}

// Holds implements [sudoku.Rule].
func (r Arrow) Holds(_ *sudoku.Shape, grid sudoku.Grid) bool {
	return sumAt(grid, r.Shaft) == int(grid[r.Bulb])
}

// Lower implements [sudoku.Rule].
func (r Arrow) Lower(l *sudoku.Lowering) {
	l.RequireCells(1, r.Bulb)
	l.Require(len(r.Shaft) > 0, "it has no shaft")
	equalSums(l, r.Shaft, []sudoku.Cell{r.Bulb})
}

// A PillArrow is an [Arrow] whose bulb is up to four cells, read in order as a decimal number.
type PillArrow struct{ Pill, Shaft []sudoku.Cell }

// Holds implements [sudoku.Rule].
func (r PillArrow) Holds(_ *sudoku.Shape, grid sudoku.Grid) bool {
	number := 0
	for _, digit := range valuesAt(grid, r.Pill) {
		number = 10*number + digit
	}
	return sumAt(grid, r.Shaft) == number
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
}

// A DoubleArrow says that the two ends of the line have the same sum as the cells between them.
type DoubleArrow struct{ Cells []sudoku.Cell }

// Holds implements [sudoku.Rule].
func (r DoubleArrow) Holds(_ *sudoku.Shape, grid sudoku.Grid) bool {
	low, high, _ := splitEnds(valuesAt(grid, r.Cells))
	return sumAt(grid, r.Cells) == 2*(low+high)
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
func (r Zipper) Holds(_ *sudoku.Shape, grid sudoku.Grid) bool {
	values, n := valuesAt(grid, r.Cells), len(r.Cells)
	sum := values[0] + values[n-1]
	return everyPair(grid, mirrored(r.Cells), func(a, b int) bool { return a+b == sum }) && (n%2 == 0 || values[n/2] == sum)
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
// wherever it passes from one box or jigsaw region of the layout into another.
type RegionSumLine struct{ Cells []sudoku.Cell }

// Holds implements [sudoku.Rule].
func (r RegionSumLine) Holds(shape *sudoku.Shape, grid sudoku.Grid) bool {
	pieces := r.pieces(shape)
	return every(pieces, func(piece []sudoku.Cell) bool { return sumAt(grid, piece) == sumAt(grid, pieces[0]) })
}

// Lower implements [sudoku.Rule].
func (r RegionSumLine) Lower(l *sudoku.Lowering) {
	if l.RequireCells(1, r.Cells...) {
		lowerOneSum(l, r.pieces(l.Shape()))
	}
}

func (r RegionSumLine) pieces(shape *sudoku.Shape) (pieces [][]sudoku.Cell) {
	all, previous := regions(shape), -1
	for _, cell := range r.Cells {
		region := slices.IndexFunc(all, func(cells []sudoku.Cell) bool { return slices.Contains(cells, cell) })
		if region != previous {
			pieces, previous = append(pieces, nil), region
		}
		pieces[len(pieces)-1] = append(pieces[len(pieces)-1], cell)
	}
	return pieces
}

// lowerOneSum says that all parts have the same sum. It compares them with the
// shortest, whose sum is known soonest.
func lowerOneSum(l *sudoku.Lowering, parts [][]sudoku.Cell) {
	slices.SortStableFunc(parts, func(a, b []sudoku.Cell) int { return len(a) - len(b) })
	for i := 1; i < len(parts); i++ {
		equalSums(l, parts[i], parts[0])
	}
}
