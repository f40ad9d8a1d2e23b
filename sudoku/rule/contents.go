package rule

import (
	"math/big"
	"slices"

	"example.com/exactcover/sudoku"
)

// A Quad says that each of Values is in its cells at least as often as it is listed.
type Quad struct {
	Values []sudoku.Value
	Cells  []sudoku.Cell
}

// Holds implements [sudoku.Rule].
func (r Quad) Holds(_ *sudoku.Shape, grid sudoku.Grid) bool {
	return every(r.Values, func(v sudoku.Value) bool { return countAt(grid, r.Cells, v) >= timesListed(r.Values, v) })
}

// Lower implements [sudoku.Rule].
func (r Quad) Lower(l *sudoku.Lowering) { lowerContents(l, r.Cells, r.Values, 0) }

// ContainExact says that each of Values is in its cells just as often as it is listed, and that none
// of Absent is. Other values are free. A look-and-say clue of 2103 is two 1s, with 3 absent.
type ContainExact struct {
	Values []sudoku.Value
	Absent sudoku.ValueSet
	Cells  []sudoku.Cell
}

// Holds implements [sudoku.Rule].
func (r ContainExact) Holds(_ *sudoku.Shape, grid sudoku.Grid) bool {
	return every(r.Values, func(v sudoku.Value) bool { return countAt(grid, r.Cells, v) == timesListed(r.Values, v) }) &&
		every(r.Cells, func(cell sudoku.Cell) bool { return !r.Absent.Has(grid[cell]) })
}

// Lower implements [sudoku.Rule].
func (r ContainExact) Lower(l *sudoku.Lowering) {
	lowerContents(l, r.Cells, r.Values, sudoku.SetOf(r.Values...))
	for i := 0; r.Absent != 0 && i < len(r.Cells); i++ {
		l.Allow(r.Cells[i], func(v sudoku.Value) bool { return !r.Absent.Has(v) })
	}
}

func timesListed(values []sudoku.Value, v sudoku.Value) (n int) {
	for _, listed := range values {
		if listed == v {
			n++
		}
	}
	return n
}

// lowerContents says that cells have all the listed values, and no more of those that are capped.
func lowerContents(l *sudoku.Lowering, cells []sudoku.Cell, listed []sudoku.Value, capped sudoku.ValueSet) {
	const mostAtOnce = 6 // the states double with each value
	l.RequireCells(1, cells...)
	if !l.Require(every(listed, l.Shape().AllValues().Has), "it lists a value that the grid does not have") {
		return
	}
	if len(listed) > mostAtOnce {
		all := sudoku.SetOf(listed...)
		for v := range all.All() {
			lowerTally(l, cells, sudoku.SetOf(v), timesListed(listed, v), capped.Has(v))
		}
		lowerTally(l, cells, all, len(listed), capped == all) // follows from those, but tells sooner
		return
	}
	// The state has bit i once listed[i] is found.
	l.Automaton(cells, func(found, _ int, v sudoku.Value) (int, bool) {
		for i, wanted := range listed {
			if v == wanted && found>>i&1 == 0 {
				return found | 1<<i, true
			}
		}
		return found, !capped.Has(v)
	}, func(found int) bool { return found == 1<<len(listed)-1 })
}

// lowerTally says that n of the cells have one of some values. More may, unless it is exact.
func lowerTally(l *sudoku.Lowering, cells []sudoku.Cell, values sudoku.ValueSet, n int, exact bool) {
	l.Automaton(cells, func(count, _ int, v sudoku.Value) (int, bool) {
		if values.Has(v) {
			return min(count+1, n), count < n || !exact
		}
		return count, true
	}, func(count int) bool { return count == n })
}

// CountDistinct says that the number in Cell is how many different values Cells have.
type CountDistinct struct {
	Cell  sudoku.Cell
	Cells []sudoku.Cell
}

// Holds implements [sudoku.Rule].
func (r CountDistinct) Holds(shape *sudoku.Shape, grid sudoku.Grid) bool {
	return setAt(grid, r.Cells).Len() == shape.Number(grid[r.Cell])
}

// Lower implements [sudoku.Rule].
func (r CountDistinct) Lower(l *sudoku.Lowering) {
	if !l.RequireCells(1, r.Cell) || !l.RequireCells(1, r.Cells...) {
		return
	}
	var flags []sudoku.Cell
	for counted := range l.Shape().AllValues().All() {
		flag := l.Var(sudoku.SetOf(sudoku.No, sudoku.Yes))
		flags = append(flags, flag)
		l.Automaton(append(slices.Clip(r.Cells), flag), func(found, place int, v sudoku.Value) (int, bool) {
			if place == len(r.Cells) {
				return 0, found == int(v-sudoku.No)
			} else if v == counted {
				return 1, true
			}
			return found, true
		}, nil)
	}
	lowerCount(l, flags, r.Cell, 0)
}

// A RellikCage says that its cells differ, and that no one or more of them add up to Sum.
type RellikCage struct {
	Sum   int
	Cells []sudoku.Cell
}

// Holds implements [sudoku.Rule].
func (r RellikCage) Holds(shape *sudoku.Shape, grid sudoku.Grid) bool {
	if !distinctAt(grid, r.Cells) {
		return false
	}
	var sums []int
	for _, n := range numbersAt(shape, grid, r.Cells) {
		for _, sum := range sums {
			sums = append(sums, sum+n)
		}
		sums = append(sums, n)
	}
	return !slices.Contains(sums, r.Sum)
}

// Lower implements [sudoku.Rule].
func (r RellikCage) Lower(l *sudoku.Lowering) {
	l.RequireCells(1, r.Cells...)
	l.Require(r.Sum >= 0, "its sum is negative")
	l.Different(r.Cells...)
	// The state is the values so far, and sums has a bit for each sum of some of them, or of none.
	var sums, shifted big.Int
	summed := -1
	l.Automaton(r.Cells, func(seen, _ int, v sudoku.Value) (int, bool) {
		if summed != seen {
			summed = seen
			sums.SetInt64(1)
			for earlier := range sudoku.ValueSet(seen).All() {
				sums.Or(&sums, shifted.Lsh(&sums, uint(l.Shape().Number(earlier))))
			}
		}
		rest := r.Sum - l.Shape().Number(v)
		return seen | int(sudoku.SetOf(v)), !sudoku.ValueSet(seen).Has(v) && (rest < 0 || sums.Bit(rest) == 0)
	}, nil)
}

// An EqualityCage says that its cells differ, that as many are odd as even, and that as many are from the
// lower half of the values as from the upper. None may have a value that lies between the halves.
type EqualityCage struct{ Cells []sudoku.Cell }

// Holds implements [sudoku.Rule].
func (r EqualityCage) Holds(shape *sudoku.Shape, grid sudoku.Grid) bool {
	var odd, low, high int
	for _, cell := range r.Cells {
		odd += shape.Number(grid[cell]) % 2
		if twice := 2 * int(grid[cell]); twice <= shape.Size() {
			low++
		} else if twice > shape.Size()+1 {
			high++
		}
	}
	return distinctAt(grid, r.Cells) && 2*odd == len(r.Cells) && low == odd && high == odd
}

// Lower implements [sudoku.Rule].
func (r EqualityCage) Lower(l *sudoku.Lowering) {
	l.RequireCells(2, r.Cells...)
	l.Require(len(r.Cells)%2 == 0, "it needs an even number of cells")
	l.Different(r.Cells...)
	size := l.Shape().Size()
	low := sudoku.ValueSet(1)<<(size/2) - 1
	halves := []sudoku.ValueSet{0x5555, 0xaaaa, low, low << ((size + 1) / 2)}
	// The state is the values so far.
	l.NamedAutomaton(automatonName("EqualityCage", len(r.Cells)), r.Cells, func(state, _ int, v sudoku.Value) (int, bool) {
		seen := sudoku.ValueSet(state) | sudoku.SetOf(v)
		return int(seen), int(seen) != state && (halves[2] | halves[3]).Has(v) &&
			every(halves, func(half sudoku.ValueSet) bool { return 2*(seen&half).Len() <= len(r.Cells) })
	}, nil)
}
