package rule

import "example.com/exactcover/sudoku"

// A Table is a relation between two values. At a-1 it has the values that may follow a.
type Table []sudoku.ValueSet

// NewTable returns the table of the pairs of values up to size that are allowed.
func NewTable(size int, allowed func(a, b sudoku.Value) bool) Table {
	t := make(Table, min(max(size, 0), sudoku.MaxSize))
	for a := range sudoku.Value(len(t)) {
		for b := range sudoku.Value(len(t)) {
			if allowed(a+1, b+1) {
				t[a] |= sudoku.SetOf(b + 1)
			}
		}
	}
	return t
}

// Allows reports whether b may follow a.
func (t Table) Allows(a, b sudoku.Value) bool { return int(a-1) < len(t) && t[a-1].Has(b) }

func (t Table) holds(grid sudoku.Grid, pairs []pair) bool {
	return every(pairs, func(p pair) bool { return t.Allows(grid[p[0]], grid[p[1]]) })
}

func (t Table) lower(l *sudoku.Lowering, pairs []pair) {
	l.Require(len(t) == l.Shape().Size(), "its table needs a row for each value")
	l.Table(t.Allows, pairs...)
}

// A Pair says that Table allows each of its cells to be followed by the next. Name is only a label.
type Pair struct {
	Name  string
	Table Table
	Cells []sudoku.Cell
}

// Holds implements [sudoku.Rule].
func (r Pair) Holds(_ *sudoku.Shape, grid sudoku.Grid) bool {
	return r.Table.holds(grid, neighbours(r.Cells))
}

// Lower implements [sudoku.Rule].
func (r Pair) Lower(l *sudoku.Lowering) {
	l.RequireCells(2, r.Cells...)
	r.Table.lower(l, neighbours(r.Cells))
}

// A PairX is like a [Pair], for each cell and every later one.
type PairX struct {
	Name  string
	Table Table
	Cells []sudoku.Cell
}

// Holds implements [sudoku.Rule].
func (r PairX) Holds(_ *sudoku.Shape, grid sudoku.Grid) bool {
	return r.Table.holds(grid, allPairs(r.Cells))
}

// Lower implements [sudoku.Rule].
func (r PairX) Lower(l *sudoku.Lowering) {
	l.RequireCells(2, r.Cells...)
	r.Table.lower(l, allPairs(r.Cells))
}

// An Automaton reads the values of its cells in order, from state 0, and must accept them.
type Automaton struct {
	Cells []sudoku.Cell
	// Next returns the state, from 0 to 1048575, that follows when the cell at
	// a place in Cells has value v, or false to reject the values.
	Next func(state, place int, v sudoku.Value) (int, bool)
	// Accepts reports whether the automaton may end in a state. If it is nil, it may end in any.
	Accepts func(state int) bool
}

// Holds implements [sudoku.Rule].
func (r Automaton) Holds(_ *sudoku.Shape, grid sudoku.Grid) bool {
	state, ok := 0, true
	for place := 0; ok && place < len(r.Cells); place++ {
		state, ok = r.Next(state, place, grid[r.Cells[place]])
	}
	return ok && (r.Accepts == nil || r.Accepts(state))
}

// Lower implements [sudoku.Rule].
func (r Automaton) Lower(l *sudoku.Lowering) {
	l.RequireCells(1, r.Cells...)
	l.Automaton(r.Cells, r.Next, r.Accepts)
}
