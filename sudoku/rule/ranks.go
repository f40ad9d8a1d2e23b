package rule

import (
	"cmp"
	"slices"

	"example.com/exactcover/sudoku"
)

// A FullRank reads each row and column, from either end, as a number. It says
// that Rank-1 of those are less than the one that its view reads.
type FullRank struct {
	Rank int
	View View
	// MayTie lets another view read the same number.
	MayTie bool
}

// Holds implements [sudoku.Rule].
func (r FullRank) Holds(shape *sudoku.Shape, grid sudoku.Grid) bool {
	own, less, same := valuesAt(grid, r.View.Cells(shape)), 0, 0
	for _, view := range allViews(shape) {
		switch slices.Compare(valuesAt(grid, view.Cells(shape)), own) {
		case -1:
			less++
		case 0:
			same++
		}
	}
	return less == r.Rank-1 && (same == 1 || r.MayTie)
}

// How one view's number compares with another's.
const lower, tied, higher sudoku.Value = 1, 2, 3

// Lower implements [sudoku.Rule].
func (r FullRank) Lower(l *sudoku.Lowering) {
	own := r.View.require(l, r.Rank)
	if !requireLatin(l) || !l.Require(1 <= r.Rank && r.Rank <= 4*len(own), "its rank is not that of any view") {
		return
	}
	// Each side has one view that starts with each value. So the rank gives the
	// first value, and how many of the three other views that start with it are lower.
	first, outcomes := sudoku.Value((r.Rank+3)/4), sudoku.SetOf(lower, higher)
	if r.MayTie {
		outcomes |= sudoku.SetOf(tied)
	}
	l.Allow(own[0], func(v sudoku.Value) bool { return v == first })
	var rivals []sudoku.Cell
	for side := range Bottom + 1 {
		if side == r.View.From {
			continue
		}
		indexes, possible := r.rivalsFrom(l, side, outcomes)
		outcome, branches := l.Var(possible), make([]func(), len(indexes))
		for i, index := range indexes {
			branches[i] = func() {
				rival := View{side, index}.Cells(l.Shape())
				l.Allow(rival[0], func(v sudoku.Value) bool { return v == first })
				lowerComparison(l, possible, outcome, rival[1:], own[1:])
			}
		}
		l.Any(branches...)
		rivals = append(rivals, outcome)
	}
	lowerTally(l, rivals, sudoku.SetOf(lower), (r.Rank-1)%4, true)
}

// rivalsFrom returns the views of a side that could start with the same value as that of r, and which of
// some outcomes they could have. If another clue of the puzzle names that view, its rank tells the outcome.
func (r FullRank) rivalsFrom(l *sudoku.Lowering, side Side, outcomes sudoku.ValueSet) (indexes []int, _ sudoku.ValueSet) {
	rules := l.Shape().Rules()
	l.Spend(len(rules) / sudoku.MaxRuleSize)
	for _, rule := range rules {
		other, ok := rule.(FullRank)
		if ok && other.View.From == side && (other.Rank+3)/4 == (r.Rank+3)/4 && other.Rank != r.Rank && uint(other.View.Index) < uint(l.Shape().Size()) {
			return []int{other.View.Index}, sudoku.SetOf(sudoku.Value(int(tied) + cmp.Compare(other.Rank, r.Rank)))
		}
	}
	for index := range l.Shape().Size() {
		indexes = append(indexes, index)
	}
	return indexes, outcomes
}

// lowerComparison says that a cell tells how the number in some cells compares with that in others.
func lowerComparison(l *sudoku.Lowering, outcomes sudoku.ValueSet, outcome sudoku.Cell, cells, others []sudoku.Cell) {
	// The state is settled, or the outcome that is due plus 4 times the latest value of the cells.
	const settled = 0
	read := append([]sudoku.Cell{outcome}, interleave(cells, others)...)
	l.NamedAutomaton(automatonName("FullRank", outcomes), read, func(state, place int, v sudoku.Value) (int, bool) {
		due, theirs := sudoku.Value(state%4), sudoku.Value(state/4)
		switch {
		case place == 0:
			return int(v), true
		case state == settled:
			return settled, true
		case place%2 == 1:
			return int(due) + 4*int(v), true
		case v == theirs:
			return int(due), true
		}
		return settled, due == lower && theirs < v || due == higher && theirs > v
	}, func(state int) bool { return state == settled || state == int(tied) })
}

// NoRankTies says that no two rows or columns, read from either end, are the same.
type NoRankTies struct{}

// Holds implements [sudoku.Rule].
func (NoRankTies) Holds(shape *sudoku.Shape, grid sudoku.Grid) bool {
	var readings [][]int
	for _, view := range allViews(shape) {
		readings = append(readings, valuesAt(grid, view.Cells(shape)))
	}
	slices.SortFunc(readings, slices.Compare)
	return len(slices.CompactFunc(readings, slices.Equal)) == 4*shape.Size()
}

// Lower implements [sudoku.Rule].
func (NoRankTies) Lower(l *sudoku.Lowering) {
	if !requireLatin(l) {
		return
	}
	// Views tie just when their reverses do, so of each two such pairs only one needs a look.
	const differs = sudoku.MaxRuleSize + 1
	for _, own := range allViews(l.Shape()) {
		for _, view := range allViews(l.Shape()) {
			isReverse := view.From == own.From+1 && (own.From == Left || own.From == Top)
			if (own.From != Left || view.From < Top) && (!isReverse || view.Index <= own.Index) {
				continue
			}
			l.NamedAutomaton("NoRankTies", interleave(own.Cells(l.Shape()), view.Cells(l.Shape())), func(state, place int, v sudoku.Value) (int, bool) {
				switch {
				case state != differs && place%2 == 0:
					return int(v), true
				case state == int(v):
					return 0, true
				}
				return differs, true
			}, func(state int) bool { return state == differs })
		}
	}
}

func interleave(a, b []sudoku.Cell) (cells []sudoku.Cell) {
	for i := range a {
		cells = append(cells, a[i], b[i])
	}
	return cells
}

func allViews(shape *sudoku.Shape) (views []View) {
	for side := range Bottom + 1 {
		for index := range shape.Size() {
			views = append(views, View{side, index})
		}
	}
	return views
}

func requireLatin(l *sudoku.Lowering) bool {
	shape := l.Shape()
	n := shape.Size()
	return l.Require(n > 1 && shape.Rows() == n && shape.Cols() == n && shape.NumGridCells() == n*n &&
		(shape.HasLayout() || every(allViews(shape), func(v View) bool { return shape.InOneUnit(v.Cells(shape)...) })),
		"it needs a square grid whose rows and columns each hold every value")
}
