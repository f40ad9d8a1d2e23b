package rule

import (
	"slices"

	"example.com/exactcover/sudoku"
)

// A Sandwich says that the cells between the least and the greatest value of a row or column add up to Sum.
type Sandwich struct {
	Sum  int
	View View
}

// Holds implements [sudoku.Rule].
func (r Sandwich) Holds(shape *sudoku.Shape, grid sudoku.Grid) bool {
	return Lunchbox{r.Sum, r.View.Cells(shape)}.Holds(shape, grid)
}

// Lower implements [sudoku.Rule].
func (r Sandwich) Lower(l *sudoku.Lowering) {
	Lunchbox{r.Sum, r.View.require(l, r.Sum)}.lowerSum(l)
}

// A Lunchbox says that its cells differ, and that those between the least and the greatest of them add up to Sum.
type Lunchbox struct {
	Sum   int
	Cells []sudoku.Cell
}

// Holds implements [sudoku.Rule].
func (r Lunchbox) Holds(shape *sudoku.Shape, grid sudoku.Grid) bool {
	values := valuesAt(grid, r.Cells)
	i, j := slices.Index(values, slices.Min(values)), slices.Index(values, slices.Max(values))
	return distinctAt(grid, r.Cells) && sumAt(shape, grid, r.Cells[min(i, j)+1:max(i, j)]) == r.Sum
}

// Lower implements [sudoku.Rule].
func (r Lunchbox) Lower(l *sudoku.Lowering) {
	r.lowerSum(l)
	l.Different(r.Cells...)
}

// fillings returns the sets of values that could lie between the crusts, or one more than a variable can tell apart.
func (r Lunchbox) fillings(shape *sudoku.Shape) (fillings []sudoku.ValueSet) {
	for set := sudoku.ValueSet(0); set < 1<<(shape.Size()-1) && len(fillings) <= sudoku.MaxRuleSize; set += 2 {
		sum := 0
		for v := range set.All() {
			sum += shape.Number(v)
		}
		if sum == r.Sum && set.Len()+2 <= len(r.Cells) {
			fillings = append(fillings, set)
		}
	}
	return fillings
}

// lowerSum says all but that the cells differ. The automaton first reads hidden cells: the two
// crusts, and which filling lies between them. Where there are too many to choose from, it adds up instead.
func (r Lunchbox) lowerSum(l *sudoku.Lowering) {
	if !l.RequireCells(2, r.Cells...) || !l.Require(r.Sum >= 0, "its sum is negative") {
		return
	}
	fillings, offset := r.fillings(l.Shape()), l.Shape().Number(1)-1
	adds := len(fillings) > sudoku.MaxRuleSize
	// A state has four digits: the two crusts, with the one that is due last; how many cells it has
	// read from the other on; and the filling or the sum so far.
	const base, after = sudoku.MaxRuleSize + 1, sudoku.MaxRuleSize
	cells := slices.Concat([]sudoku.Cell{l.Hidden(), l.Hidden(), l.Var(1<<sudoku.MaxRuleSize - 1)}, r.Cells)
	l.NamedAutomaton(automatonName("Lunchbox", r.Sum, len(r.Cells)), cells, func(state, place int, value sudoku.Value) (int, bool) {
		v, first, due, read, inside := int(value), state%base, state/base%base, state/(base*base)%base, state/(base*base*base)
		low, high, open := min(first, due), max(first, due), 0 < read && read < after
		switch {
		case place == 0:
			return v, true
		case place == 1:
			return first + v*base, v-first+1 >= len(r.Cells)
		case place == 2:
			return state + (v-1)*base*base*base, adds && v == 1 || !adds && v <= len(fillings) && fillings[v-1]&^(1<<(high-1)-1<<low) == 0
		case read == 0 && (v == low || v == high):
			first, due, read = v, low+high-v, 1
		case open && v == due && adds:
			return low + (high+after*base)*base, inside+(read-1)*offset == r.Sum
		case open && v == due:
			return low + (high+(after+inside*base)*base)*base, read-1 == fillings[inside].Len()
		case v <= low || v >= high || !adds && (fillings[inside].Has(value) != open || open && read > fillings[inside].Len()):
			return 0, false
		case open && adds:
			// The values so far all differ, which leaves a sum only a few lengths.
			if inside += v; inside < read*(2*low+read+1)/2 || inside > read*(2*high-read-1)/2 || inside+read*offset > r.Sum || low+read >= high {
				return 0, false
			}
			read++
		case open:
			read++
		}
		return first + (due+(read+inside*base)*base)*base, true
	}, func(state int) bool { return state/(base*base)%base == after })
}
