package rule

import (
	"cmp"
	"slices"

	"example.com/exactcover/sudoku"
)

// ConnectedValues says that the cells that hold any of Values form one piece, in which a cell joins
// those that share a side with it. It has Size cells or, if that is 0, one or more.
type ConnectedValues struct {
	// Group names the extra cells that the rule is about. If it is empty, they are those of the grid.
	Group  string
	Values sudoku.ValueSet
	Size   int
}

// Holds implements [sudoku.Rule].
func (r ConnectedValues) Holds(shape *sudoku.Shape, grid sudoku.Grid) bool {
	piece := slices.DeleteFunc(shape.Group(r.Group), func(c sudoku.Cell) bool { return !r.Values.Has(grid[c]) })
	return isConnected(shape, piece) && len(piece) == cmp.Or(r.Size, len(piece))
}

// Lower implements [sudoku.Rule].
func (r ConnectedValues) Lower(l *sudoku.Lowering) {
	l.Connected(l.Shape().Group(r.Group), r.Values, r.Size)
}

func isConnected(shape *sudoku.Shape, cells []sudoku.Cell) bool {
	reached := slices.Clone(cells[:min(len(cells), 1)])
	for i := 0; i < len(reached); i++ {
		for _, next := range shape.Neighbours(reached[i]) {
			if slices.Contains(cells, next) && !slices.Contains(reached, next) {
				reached = append(reached, next)
			}
		}
	}
	return len(cells) > 0 && len(reached) == len(cells)
}

// ChaosConstruction says that the grid falls into connected regions of Size cells, in
// which no value is repeated. Each way to divide it is another solution.
//
// Labels has an extra cell for each cell of the grid, which holds the number of its region.
// Other rules may ask whether labels are the same, but not what they are: the rule
// numbers the regions in an order of its own.
type ChaosConstruction struct {
	Size   int
	Labels []sudoku.Cell
}

// Holds implements [sudoku.Rule].
func (r ChaosConstruction) Holds(shape *sudoku.Shape, grid sudoku.Grid) bool {
	var regions [][]sudoku.Cell
	for _, cell := range spreadOut(shape) {
		label := int(grid[r.Labels[cell]])
		if label > len(regions)+1 {
			return false
		} else if label > len(regions) {
			regions = append(regions, nil)
		}
		regions[label-1] = append(regions[label-1], cell)
	}
	return every(regions, func(region []sudoku.Cell) bool {
		return len(region) == r.Size && distinctAt(grid, region) && isConnected(shape, region)
	})
}

// Lower implements [sudoku.Rule].
func (r ChaosConstruction) Lower(l *sudoku.Lowering) {
	if l.Regions(r.Labels, r.Size); !l.Spend(len(r.Labels) * len(r.Labels) / 16) {
		return
	}
	order := spreadOut(l.Shape())
	for i, cell := range order {
		order[i] = r.Labels[cell]
	}
	l.Automaton(order, func(used, _ int, v sudoku.Value) (int, bool) { return max(used, int(v)), int(v) <= used+1 }, nil)
}

// spreadOut returns the cells of the grid, each as far as can be from all before it. Regions are
// numbered as they are met in this order, which soon ties each number to a part of the grid.
func spreadOut(shape *sudoku.Shape) []sudoku.Cell {
	order, nearest := []sudoku.Cell{0}, slices.Repeat([]int{2 * sudoku.MaxSize}, shape.NumGridCells())
	for len(order) < len(nearest) {
		for cell := range nearest {
			rows, cols := apart(shape, sudoku.Cell(cell), order[len(order)-1])
			nearest[cell] = min(nearest[cell], rows+cols)
		}
		order = append(order, sudoku.Cell(slices.Index(nearest, slices.Max(nearest))))
	}
	return order
}

// A ChaosArrow says that a cell, plus Offset, counts how far a region runs along some arms. They are
// labels of a [ChaosConstruction], and start with the same one, which counts once.
type ChaosArrow struct {
	Cell   sudoku.Cell
	Offset int
	Arms   [][]sudoku.Cell
}

// Holds implements [sudoku.Rule].
func (r ChaosArrow) Holds(shape *sudoku.Shape, grid sudoku.Grid) bool {
	count := 1
	for _, arm := range r.Arms {
		for i := 1; i < len(arm) && grid[arm[i]] == grid[arm[0]]; i++ {
			count++
		}
	}
	return count == shape.Number(grid[r.Cell])+r.Offset
}

// Lower implements [sudoku.Rule].
func (r ChaosArrow) Lower(l *sudoku.Lowering) {
	l.RequireCells(2, slices.Concat([]sudoku.Cell{r.Cell}, slices.Concat(r.Arms...))...)
	if !l.Require(every(r.Arms, func(arm []sudoku.Cell) bool { return len(arm) > 0 && arm[0] == r.Arms[0][0] }), "its arms must start with the same cell") {
		return
	}
	var flags []sudoku.Cell
	var startsArm []bool
	for _, arm := range r.Arms {
		for i, p := range neighbours(arm) {
			flags, startsArm = append(flags, l.Same(p[0], p[1])), append(startsArm, i == 0)
		}
	}
	// The state is twice the count, plus 1 once the present arm has left the region.
	l.Automaton(append(flags, r.Cell), func(state, place int, v sudoku.Value) (int, bool) {
		switch {
		case place == len(flags):
			return 0, 1+state/2 == l.Shape().Number(v)+r.Offset
		case v == sudoku.No || state%2 == 1 && !startsArm[place]:
			return state | 1, true
		}
		return state&^1 + 2, true
	}, nil)
}

// A ChaosCount says that a cell, plus Offset, counts how many of some labels of a
// [ChaosConstruction] are the same as the first of them, which counts too.
type ChaosCount struct {
	Cell   sudoku.Cell
	Offset int
	Labels []sudoku.Cell
}

// Holds implements [sudoku.Rule].
func (r ChaosCount) Holds(shape *sudoku.Shape, grid sudoku.Grid) bool {
	return countAt(grid, r.Labels, grid[r.Labels[0]]) == shape.Number(grid[r.Cell])+r.Offset
}

// Lower implements [sudoku.Rule].
func (r ChaosCount) Lower(l *sudoku.Lowering) {
	if !l.RequireCells(1, r.Cell) || !l.RequireCells(1, r.Labels...) {
		return
	}
	var flags []sudoku.Cell
	for _, label := range r.Labels {
		flags = append(flags, l.Same(r.Labels[0], label))
	}
	lowerCount(l, flags, r.Cell, r.Offset)
}

// lowerCount says that the number in a cell, plus an offset, is how many of some flags are [sudoku.Yes].
func lowerCount(l *sudoku.Lowering, flags []sudoku.Cell, cell sudoku.Cell, offset int) {
	l.Automaton(append(flags, cell), func(count, place int, v sudoku.Value) (int, bool) {
		if place == len(flags) {
			return 0, count == l.Shape().Number(v)+offset
		}
		return count + int(v-sudoku.No), true
	}, nil)
}
