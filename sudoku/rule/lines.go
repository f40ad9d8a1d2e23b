package rule

import (
	"slices"

	"example.com/exactcover/sudoku"
)

// A Thermo says that values rise from its first cell to its last. A fork is two thermos.
type Thermo struct{ Cells []sudoku.Cell }

// Holds implements [sudoku.Rule].
func (r Thermo) Holds(_ *sudoku.Shape, grid sudoku.Grid) bool {
	return slices.IsSorted(valuesAt(grid, r.Cells)) && distinctAt(grid, r.Cells)
}

// Lower implements [sudoku.Rule].
func (r Thermo) Lower(l *sudoku.Lowering) {
	l.RequireCells(1, r.Cells...)
	l.Table(less, neighbours(r.Cells)...)
}

// A SlowThermo says that values never fall from its first cell to its last.
type SlowThermo struct{ Cells []sudoku.Cell }

// Holds implements [sudoku.Rule].
func (r SlowThermo) Holds(_ *sudoku.Shape, grid sudoku.Grid) bool {
	return slices.IsSorted(valuesAt(grid, r.Cells))
}

// Lower implements [sudoku.Rule].
func (r SlowThermo) Lower(l *sudoku.Lowering) {
	l.RequireCells(1, r.Cells...)
	l.Table(func(a, b sudoku.Value) bool { return a <= b }, neighbours(r.Cells)...)
}

// A Whisper says that neighbours on the line differ by at least Difference: 5 for a
// German whisper and 4 for a Dutch one. To close a loop, repeat the first cell.
type Whisper struct {
	Difference int
	Cells      []sudoku.Cell
}

// Holds implements [sudoku.Rule].
func (r Whisper) Holds(_ *sudoku.Shape, grid sudoku.Grid) bool {
	return everyPair(grid, neighbours(r.Cells), func(a, b int) bool { return a-b >= r.Difference || b-a >= r.Difference })
}

// Lower implements [sudoku.Rule].
func (r Whisper) Lower(l *sudoku.Lowering) {
	l.RequireCells(1, r.Cells...)
	l.Require(r.Difference > 0, "its difference must be 1 or more")
	l.Table(func(a, b sudoku.Value) bool { return distance(a, b) >= r.Difference }, neighbours(r.Cells)...)
}

// A Renban says that its cells hold a run of consecutive values, in any order.
type Renban struct{ Cells []sudoku.Cell }

// Holds implements [sudoku.Rule].
func (r Renban) Holds(_ *sudoku.Shape, grid sudoku.Grid) bool {
	values := valuesAt(grid, r.Cells)
	return distinctAt(grid, r.Cells) && slices.Max(values)-slices.Min(values) == len(values)-1
}

// Lower implements [sudoku.Rule].
func (r Renban) Lower(l *sudoku.Lowering) {
	l.RequireCells(1, r.Cells...)
	l.Different(r.Cells...)
	l.Table(func(a, b sudoku.Value) bool { return a != b && distance(a, b) < len(r.Cells) }, allPairs(r.Cells)...)
}

// A Nabner says that no two of its cells are equal or consecutive.
type Nabner struct{ Cells []sudoku.Cell }

// Holds implements [sudoku.Rule].
func (r Nabner) Holds(_ *sudoku.Shape, grid sudoku.Grid) bool {
	values := valuesAt(grid, r.Cells)
	return distinctAt(grid, r.Cells) && every(values, func(v int) bool { return !slices.Contains(values, v+1) })
}

// Lower implements [sudoku.Rule].
func (r Nabner) Lower(l *sudoku.Lowering) {
	l.RequireCells(1, r.Cells...)
	l.Different(r.Cells...)
	l.Table(func(a, b sudoku.Value) bool { return distance(a, b) > 1 }, allPairs(r.Cells)...)
}

// A Palindrome says that the line reads the same from both ends.
type Palindrome struct{ Cells []sudoku.Cell }

// Holds implements [sudoku.Rule].
func (r Palindrome) Holds(_ *sudoku.Shape, grid sudoku.Grid) bool {
	backward := valuesAt(grid, r.Cells)
	slices.Reverse(backward)
	return slices.Equal(backward, valuesAt(grid, r.Cells))
}

// Lower implements [sudoku.Rule].
func (r Palindrome) Lower(l *sudoku.Lowering) {
	l.RequireCells(1, r.Cells...)
	l.Table(equal, mirrored(r.Cells)...)
}

// mirrored returns the pairs of cells that are equally far from the two ends of a line.
func mirrored(line []sudoku.Cell) (pairs []pair) {
	for i := range len(line) / 2 {
		pairs = append(pairs, pair{line[i], line[len(line)-1-i]})
	}
	return pairs
}

// Between says that the inner cells of the line lie strictly between its two ends.
type Between struct{ Cells []sudoku.Cell }

// Holds implements [sudoku.Rule].
func (r Between) Holds(_ *sudoku.Shape, grid sudoku.Grid) bool {
	low, high, inner := splitEnds(valuesAt(grid, r.Cells))
	return every(inner, func(v int) bool { return low < v && v < high })
}

// Lower implements [sudoku.Rule].
func (r Between) Lower(l *sudoku.Lowering) {
	lowerByEnds(l, r.Cells, 0, func(low, v, high int) bool { return low < v && v < high })
}

// Lockout says that the ends of the line differ by at least Gap, and that each
// inner cell is below both ends or above both.
type Lockout struct {
	Gap   int
	Cells []sudoku.Cell
}

// Holds implements [sudoku.Rule].
func (r Lockout) Holds(_ *sudoku.Shape, grid sudoku.Grid) bool {
	low, high, inner := splitEnds(valuesAt(grid, r.Cells))
	return high-low >= r.Gap && every(inner, func(v int) bool { return v < low || high < v })
}

// Lower implements [sudoku.Rule].
func (r Lockout) Lower(l *sudoku.Lowering) {
	l.Require(r.Gap > 0, "its gap must be 1 or more")
	lowerByEnds(l, r.Cells, r.Gap, func(low, v, high int) bool { return v < low || high < v })
}

func splitEnds(values []int) (low, high int, inner []int) {
	last := len(values) - 1
	return min(values[0], values[last]), max(values[0], values[last]), values[1:last]
}

// lowerByEnds says that the ends of a line differ by at least gap, and allow each inner value.
func lowerByEnds(l *sudoku.Lowering, line []sudoku.Cell, gap int, allowed func(low, v, high int) bool) {
	if !l.RequireCells(2, line...) {
		return
	}
	// The automaton reads both ends first, and its state then holds them as two digits.
	const base = sudoku.MaxRuleSize + 1
	last := len(line) - 1
	l.Automaton(slices.Concat(line[last:], line[:last]), func(ends, place int, value sudoku.Value) (int, bool) {
		switch v := int(value); place {
		case 0:
			return v, true
		case 1:
			return min(ends, v)*base + max(ends, v), distance(ends, v) >= gap
		default:
			return ends, allowed(ends/base, v, ends%base)
		}
	}, nil)
}

// Entropic says that any three cells in a row along the line hold a low, a middle and
// a high value: one of each of the [Thirds].
type Entropic struct{ Cells []sudoku.Cell }

// Holds implements [sudoku.Rule].
func (r Entropic) Holds(shape *sudoku.Shape, grid sudoku.Grid) bool {
	return Cycle{Thirds(shape), r.Cells}.Holds(shape, grid)
}

// Lower implements [sudoku.Rule].
func (r Entropic) Lower(l *sudoku.Lowering) {
	Cycle{Thirds(l.Shape()), r.Cells}.Lower(l)
}

// A Cycle says that any len(Sets) cells in a row along the line have values of different
// sets. No value may be in two sets, and one that is in none may not be on the line.
type Cycle struct {
	Sets  []sudoku.ValueSet
	Cells []sudoku.Cell
}

func (r Cycle) setOf(v sudoku.Value) int {
	return slices.IndexFunc(r.Sets, func(set sudoku.ValueSet) bool { return set.Has(v) })
}

// Holds implements [sudoku.Rule].
func (r Cycle) Holds(_ *sudoku.Shape, grid sudoku.Grid) bool {
	return every(r.Cells, func(cell sudoku.Cell) bool { return r.setOf(grid[cell]) >= 0 }) &&
		every(pairsApart(r.Cells, 1, len(r.Sets)-1), func(p pair) bool { return r.setOf(grid[p[0]]) != r.setOf(grid[p[1]]) })
}

// Lower implements [sudoku.Rule].
func (r Cycle) Lower(l *sudoku.Lowering) {
	var all sudoku.ValueSet
	for _, set := range r.Sets {
		l.Require(all&set == 0, "a value is in two of its sets")
		all |= set
	}
	if !l.RequireCells(1, r.Cells...) || !l.Require(0 < len(r.Sets) && len(r.Sets) <= sudoku.MaxRuleSize, "it needs 1 to 16 sets") {
		return
	}
	for i := 0; l.Shape().AllValues()&^all != 0 && i < len(r.Cells); i++ {
		l.Allow(r.Cells[i], all.Has)
	}
	lowerCycle(l, r.Cells, len(r.Sets), r.setOf)
}

// A Sequence says that the line rises or falls by the same step from each cell to the next. The step may be 0.
type Sequence struct{ Cells []sudoku.Cell }

// Holds implements [sudoku.Rule].
func (r Sequence) Holds(_ *sudoku.Shape, grid sudoku.Grid) bool {
	return everyPair(grid, neighbours(r.Cells), func(a, b int) bool { return b-a == int(grid[r.Cells[1]])-int(grid[r.Cells[0]]) })
}

// Lower implements [sudoku.Rule].
func (r Sequence) Lower(l *sudoku.Lowering) {
	// The state holds the latest value, and the one before it.
	const base = sudoku.MaxRuleSize + 1
	l.RequireCells(1, r.Cells...)
	l.Automaton(r.Cells, func(state, place int, v sudoku.Value) (int, bool) {
		return state%base*base + int(v), place < 2 || int(v) == 2*(state%base)-state/base
	}, nil)
}

// Modular says that any Modulus cells in a row along the line leave different remainders.
type Modular struct {
	Modulus int
	Cells   []sudoku.Cell
}

// Holds implements [sudoku.Rule].
func (r Modular) Holds(_ *sudoku.Shape, grid sudoku.Grid) bool {
	return everyPair(grid, pairsApart(r.Cells, 1, r.Modulus-1), func(a, b int) bool { return (a-b)%r.Modulus != 0 })
}

// Lower implements [sudoku.Rule].
func (r Modular) Lower(l *sudoku.Lowering) {
	if l.RequireCells(1, r.Cells...) && l.Require(r.Modulus > 0, "its modulus must be 1 or more") {
		lowerCycle(l, r.Cells, min(r.Modulus, len(r.Cells)+sudoku.MaxRuleSize), func(v sudoku.Value) int { return int(v) % r.Modulus })
	}
}

// lowerCycle says that any n cells in a row are of different classes. There are
// at most n classes, so they repeat along the line with that period.
func lowerCycle(l *sudoku.Lowering, line []sudoku.Cell, n int, class func(sudoku.Value) int) {
	l.Table(func(a, b sudoku.Value) bool { return class(a) != class(b) }, pairsApart(line, 1, n-1)...)
	l.Table(func(a, b sudoku.Value) bool { return class(a) == class(b) }, pairsApart(line, n, n)...)
}
