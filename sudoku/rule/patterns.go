package rule

import (
	"slices"

	"example.com/exactcover/sudoku"
)

// Thirds returns the low, the middle and the high values of a shape: 1-3, 4-6 and 7-9
// of nine. The low are always as many as the high, so that eight are 1-3, 4-5 and 6-8.
func Thirds(shape *sudoku.Shape) []sudoku.ValueSet {
	outer := (shape.Size() + 1) / 3
	low := sudoku.ValueSet(1)<<outer - 1
	high := low << (shape.Size() - outer)
	return []sudoku.ValueSet{low, shape.AllValues() &^ low &^ high, high}
}

// Squares says that each 2x2 square of the grid has a value of each of up to eight Sets.
// With the sets of [Thirds] it is global entropy.
type Squares struct{ Sets []sudoku.ValueSet }

// Holds implements [sudoku.Rule].
func (r Squares) Holds(shape *sudoku.Shape, grid sudoku.Grid) bool {
	return every(squares(shape), func(square []sudoku.Cell) bool {
		return every(r.Sets, func(set sudoku.ValueSet) bool { return setAt(grid, square)&set != 0 })
	})
}

// Lower implements [sudoku.Rule].
func (r Squares) Lower(l *sudoku.Lowering) {
	if !l.Require(len(r.Sets) <= 8, "it has more than eight sets") {
		return
	}
	name := automatonName("Squares", r.Sets...)
	for _, square := range squares(l.Shape()) {
		l.NamedAutomaton(name, square, func(met, _ int, v sudoku.Value) (int, bool) {
			for i, set := range r.Sets {
				if set.Has(v) {
					met |= 1 << i
				}
			}
			return met, true
		}, func(met int) bool { return met == 1<<len(r.Sets)-1 })
	}
}

func squares(shape *sudoku.Shape) (all [][]sudoku.Cell) {
	for _, corner := range shape.Group("") {
		square := []sudoku.Cell{corner, move{0, 1}.from(shape, corner), move{1, 0}.from(shape, corner), move{1, 1}.from(shape, corner)}
		if !slices.Contains(square, sudoku.NoCell) {
			all = append(all, square)
		}
	}
	return all
}

// DutchFlatmates says that each 5 has a 1 just above it or a 9 just below. The values must be 1 to 9.
type DutchFlatmates struct{}

// Holds implements [sudoku.Rule].
func (DutchFlatmates) Holds(shape *sudoku.Shape, grid sudoku.Grid) bool {
	return every(shape.Group(""), func(cell sudoku.Cell) bool {
		above, below := move{-1, 0}.from(shape, cell), move{1, 0}.from(shape, cell)
		return grid[cell] != 5 || above != sudoku.NoCell && grid[above] == 1 || below != sudoku.NoCell && grid[below] == 9
	})
}

// Lower implements [sudoku.Rule].
func (DutchFlatmates) Lower(l *sudoku.Lowering) {
	const free, below1, above9 = 0, 1, 2
	shape := l.Shape()
	l.Require(shape.Size() == 9 && shape.Number(1) == 1, "it needs the values 1 to 9")
	for _, top := range shape.Group("") {
		if (move{-1, 0}).from(shape, top) != sudoku.NoCell {
			continue
		}
		l.Automaton(move{1, 0}.ray(shape, top), func(state, _ int, v sudoku.Value) (int, bool) {
			switch {
			case state == above9:
				return free, v == 9
			case v == 1:
				return below1, true
			case v == 5 && state != below1:
				return above9, true
			}
			return free, true
		}, func(state int) bool { return state != above9 })
	}
}

// AntiTaxicab says that no two cells that hold the number n are just n steps apart, along rows and columns.
type AntiTaxicab struct{}

// Holds implements [sudoku.Rule].
func (AntiTaxicab) Holds(shape *sudoku.Shape, grid sudoku.Grid) bool {
	return every(allPairs(shape.Group("")), func(p pair) bool {
		rows, cols := apart(shape, p[0], p[1])
		return grid[p[0]] != grid[p[1]] || shape.Number(grid[p[0]]) != rows+cols
	})
}

// Lower implements [sudoku.Rule].
func (AntiTaxicab) Lower(l *sudoku.Lowering) {
	shape := l.Shape()
	for banned := range shape.AllValues().All() {
		var moves []move
		for n, rows := shape.Number(banned), 0; n > 0 && rows <= n; rows++ {
			if moves = append(moves, move{rows, n - rows}); 0 < rows && rows < n {
				moves = append(moves, move{rows, rows - n})
			}
		}
		l.Table(func(a, b sudoku.Value) bool { return a != banned || b != banned }, pairsByMove(shape, moves...)...)
	}
}

// Doppelganger is for a grid of side N with the numbers 0 to N. Each row, column and region has
// the 0 and lacks one other number. No two of a kind lack the same, and at each 0 its row,
// its column and its region lack different numbers. The fields are extra cells, one for each unit
// of a kind, that hold what it lacks.
type Doppelganger struct{ Rows, Cols, Regions []sudoku.Cell }

func (r Doppelganger) units(shape *sudoku.Shape) (units [][]sudoku.Cell, lacked []sudoku.Cell) {
	units = slices.Concat(shape.UnitsOfKind(sudoku.RowUnit), shape.UnitsOfKind(sudoku.ColumnUnit), regions(shape))
	return units, slices.Concat(r.Rows, r.Cols, r.Regions)
}

// lackedAt returns the extra cells of the units that a cell is in.
func lackedAt(cell sudoku.Cell, units [][]sudoku.Cell, lacked []sudoku.Cell) (cells []sudoku.Cell) {
	for i, unit := range units {
		if slices.Contains(unit, cell) {
			cells = append(cells, lacked[i])
		}
	}
	return cells
}

// Holds implements [sudoku.Rule].
func (r Doppelganger) Holds(shape *sudoku.Shape, grid sudoku.Grid) bool {
	units, lacked := r.units(shape)
	for i, unit := range units {
		if grid[lacked[i]] == 1 || setAt(grid, unit).Has(grid[lacked[i]]) {
			return false
		}
	}
	return distinctAt(grid, r.Rows) && distinctAt(grid, r.Cols) && distinctAt(grid, r.Regions) &&
		every(shape.Group(""), func(cell sudoku.Cell) bool { return grid[cell] != 1 || distinctAt(grid, lackedAt(cell, units, lacked)) })
}

// Lower implements [sudoku.Rule].
func (r Doppelganger) Lower(l *sudoku.Lowering) {
	shape, n := l.Shape(), l.Shape().Size()-1
	units, lacked := r.units(shape)
	l.Require(shape.Number(1) == 0 && shape.Rows() == n && shape.Cols() == n && every(units, func(unit []sudoku.Cell) bool { return len(unit) == n }),
		"it needs a grid of side N, with units of N cells and the numbers 0 to N")
	if !l.Require(len(r.Rows) == n && len(r.Cols) == n && len(lacked) == len(units), "it needs an extra cell for each unit") {
		return
	}
	for i, unit := range units {
		l.Different(append(unit, lacked[i])...)
		l.Allow(lacked[i], func(v sudoku.Value) bool { return v != 1 })
	}
	l.Different(r.Rows...)
	l.Different(r.Cols...)
	l.Different(r.Regions...)
	for _, cell := range shape.Group("") {
		// The state is the values so far from the 0 on, if the cell has it.
		cells := append([]sudoku.Cell{cell}, lackedAt(cell, units, lacked)...)
		l.NamedAutomaton(automatonName("Doppelganger", len(cells)), cells, func(seen, place int, v sudoku.Value) (int, bool) {
			if seen == 0 && (place > 0 || v != 1) {
				return 0, true
			}
			return seen | int(sudoku.SetOf(v)), !sudoku.ValueSet(seen).Has(v)
		}, nil)
	}
}
