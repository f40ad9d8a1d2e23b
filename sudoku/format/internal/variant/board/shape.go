package board

import (
	"cmp"
	"math"
	"slices"

	"example.com/exactcover/sudoku"
)

// BoxFor returns the squarest box of some size that tiles a grid, wide before tall, or zeros.
func BoxFor(rows, cols, size int) (boxRows, boxCols int) {
	for short := int(math.Sqrt(float64(size))); short >= 2; short-- {
		switch long := size / short; {
		case short*long != size:
		case rows%short == 0 && cols%long == 0:
			return short, long
		case rows%long == 0 && cols%short == 0:
			return long, short
		}
	}
	return 0, 0
}

// UsualLayout has the squarest boxes that are no taller than wide. If size is prime, they are the rows.
func UsualLayout(size int) sudoku.Layout {
	rows, cols := BoxFor(size, size, size)
	return sudoku.Layout{BoxRows: max(rows, 1), BoxCols: cmp.Or(cols, size)}
}

// Regions returns the boxes or regions of a shape. In a layout that has neither, they are its rows.
func Regions(shape *sudoku.Shape) [][]sudoku.Cell {
	return shape.UnitsOfKind(sudoku.RegionUnit)
}

// HasRegions reports whether a shape has boxes or regions besides its rows and columns.
func HasRegions(shape *sudoku.Shape) bool {
	layout := shape.Layout()
	return layout.BoxRows != 1 && layout.BoxCols != 1 && Regions(shape) != nil
}

// Labels gives each cell the index of its region. The regions must fill a grid.
func Labels(regions [][]sudoku.Cell) []int {
	labels := make([]int, len(slices.Concat(regions...)))
	for i, region := range regions {
		for _, cell := range region {
			labels[cell] = i
		}
	}
	return labels
}

// Groups gathers the cells that have the same label, in order of first appearance.
func Groups[Label comparable](labels []Label) (groups [][]sudoku.Cell) {
	places := map[Label]int{}
	for cell, label := range labels {
		if _, seen := places[label]; !seen {
			places[label], groups = len(groups), append(groups, nil)
		}
		groups[places[label]] = append(groups[places[label]], sudoku.Cell(cell))
	}
	return groups
}

// DisjointSets returns, for each place in a region, the cells that have it.
func DisjointSets(regions [][]sudoku.Cell) (sets [][]sudoku.Cell) {
	for _, region := range regions {
		for place, cell := range region {
			if place == len(sets) {
				sets = append(sets, nil)
			}
			sets[place] = append(sets[place], cell)
		}
	}
	return sets
}

// Adjacent reports whether two cells share a side.
func Adjacent(shape *sudoku.Shape, a, b sudoku.Cell) bool { return distance(shape, a, b) == 1 }

// Nearest returns the first of some cells that is nearest to another.
func Nearest(shape *sudoku.Shape, cells []sudoku.Cell, to sudoku.Cell) sudoku.Cell {
	return slices.MinFunc(cells, func(a, b sudoku.Cell) int { return distance(shape, a, to) - distance(shape, b, to) })
}

// distance returns the square of that between two cells.
func distance(shape *sudoku.Shape, a, b sudoku.Cell) int {
	rowA, colA := shape.Position(a)
	rowB, colB := shape.Position(b)
	return (rowA-rowB)*(rowA-rowB) + (colA-colB)*(colA-colB)
}

// Distinct returns some cells in order, less those that came before.
func Distinct(cells []sudoku.Cell) (each []sudoku.Cell) {
	for _, cell := range cells {
		if !slices.Contains(each, cell) {
			each = append(each, cell)
		}
	}
	return each
}

// Join gives one label to all the cells that have that of a or of b.
func Join(labels []int, a, b sudoku.Cell) {
	kept, gone := labels[a], labels[b]
	for cell, label := range labels {
		if label == gone {
			labels[cell] = kept
		}
	}
}

// Apart returns a label of its own for each of some cells.
func Apart(cells int) []int {
	labels := make([]int, cells)
	for cell := range labels {
		labels[cell] = cell
	}
	return labels
}

// Marks returns those of p. If it has none, it first gets some that allow every value.
func Marks(p *sudoku.Puzzle) []sudoku.ValueSet {
	if p.Marks == nil {
		p.Marks = slices.Repeat([]sudoku.ValueSet{p.Shape.AllValues()}, len(p.Clues))
	}
	return p.Marks
}
