package simplex

import "math"

const (
	// A pivot is at least this part of the largest element of its column, which
	// bounds the growth of errors, and is never below leastPivot.
	pivotThreshold = 0.1
	leastPivot     = 1e-8
	// searchedColumns is how many of the shortest columns are searched for a pivot
	// (Zlatev, SIAM J. Numer. Anal. 1980).
	searchedColumns = 4
	// maxFill keeps the factors and the work on them within about 256 MiB.
	maxFill = 4 << 20
)

// none stands for no row, column or place.
const none = -1

// An eliminator factors a basis by Gaussian elimination, choosing the pivots that
// put the fewest new elements in its way (Markowitz, Management Science 1957).
type eliminator struct {
	columns [][]element // what is left of each
	// rows has the columns in which each row has an element, and some in which it once had.
	rows       [][]int32
	rowLengths []int32
	byLength   buckets // the columns that are left

	multipliers []float64 // per row, during one step
	met         []bool    // per row: the column being updated has an element there
	order       []int32   // the columns eliminated
	places      []int32   // per column: its place in order, or none
	fill        int
	work        int
}

func newEliminator(n int) eliminator {
	return eliminator{
		columns: make([][]element, n), rows: make([][]int32, n), rowLengths: make([]int32, n),
		multipliers: make([]float64, n), met: make([]bool, n), places: make([]int32, n),
	}
}

// load starts on the matrix whose column j has a 1 in each of rowsOf(j), and empties inv.
func (e *eliminator) load(inv *inverse, rowsOf func(j int32) []int32) {
	for i := range e.rows {
		e.rows[i], e.places[i], inv.placeOfRow[i] = e.rows[i][:0], none, none
	}
	e.byLength.reset(len(e.columns))
	for j := range int32(len(e.columns)) {
		column := e.columns[j][:0]
		for _, i := range rowsOf(j) {
			column, e.rows[i] = append(column, element{i, 1}), append(e.rows[i], j)
		}
		e.columns[j] = column
		e.byLength.insert(j, len(column))
		e.work += workPerPivot + workPerLine*len(column)
	}
	e.order, e.fill = e.order[:0], 0
	for i, row := range e.rows {
		e.rowLengths[i] = int32(len(row))
	}
	inv.lowerColumns.reset()
	inv.upperRows.reset()
	inv.columns.reset()
	inv.pivots, inv.rowAt, inv.exchanges, inv.exchangeWork = inv.pivots[:0], inv.rowAt[:0], inv.exchanges[:0], 0
}

// choosePivot returns none if no column is left, or only columns of zeros.
func (e *eliminator) choosePivot() (column int32, pivot element) {
	column, least, searched := none, int64(math.MaxInt64), 0
	for length := 1; length <= len(e.columns)-len(e.order); length++ {
		for j := e.byLength.first[length]; j != none; j = e.byLength.next[j] {
			best := e.bestIn(j)
			if best.index == none {
				continue
			}
			if fill := int64(length-1) * int64(e.rowLengths[best.index]-1); fill < least {
				column, pivot, least = j, best, fill
			}
			if searched++; least == 0 || searched == searchedColumns {
				return column, pivot
			}
		}
	}
	return column, pivot
}

// bestIn returns the element of a column that is in the shortest row, of those that are large enough.
func (e *eliminator) bestIn(column int32) element {
	threshold := leastPivot
	for _, x := range e.columns[column] {
		if size := pivotThreshold * math.Abs(x.value); size > threshold {
			threshold = size
		}
	}
	best := element{index: none}
	for _, x := range e.columns[column] {
		if math.Abs(x.value) >= threshold && (best.index == none || e.rowLengths[x.index] < e.rowLengths[best.index]) {
			best = x
		}
	}
	e.work += 2 * len(e.columns[column])
	return best
}

// eliminate moves the pivot's column to L and its row to U, and subtracts their product from the rest.
func (e *eliminator) eliminate(inv *inverse, column int32, pivot element) {
	place, row := int32(len(e.order)), pivot.index
	e.order, e.places[column] = append(e.order, column), place
	inv.rowAt, inv.placeOfRow[row], inv.pivots = append(inv.rowAt, row), place, append(inv.pivots, pivot.value)
	for _, x := range e.columns[column] {
		if x.index != row {
			e.multipliers[x.index] = x.value / pivot.value
			inv.lowerColumns.elements = append(inv.lowerColumns.elements, element{x.index, e.multipliers[x.index]})
			e.rowLengths[x.index]--
		}
	}
	inv.lowerColumns.endLine()
	e.byLength.remove(column, len(e.columns[column]))
	e.columns[column], e.rowLengths[row] = e.columns[column][:0], 0

	lower := inv.lowerColumns.line(place)
	for _, j := range e.rows[row] {
		length := len(e.columns[j])
		if value, found := e.extract(j, row); found {
			inv.upperRows.elements = append(inv.upperRows.elements, element{j, value / pivot.value})
			e.subtract(j, lower, value)
			e.byLength.remove(j, length)
			e.byLength.insert(j, len(e.columns[j]))
			e.work += 4*workPerLine + 2*(length+len(lower))
		}
	}
	inv.upperRows.endLine()
	for _, x := range lower {
		e.multipliers[x.index] = 0
	}
}

// extract takes the element in a row out of a column.
func (e *eliminator) extract(j, row int32) (value float64, found bool) {
	column := e.columns[j]
	for k, x := range column {
		if x.index == row {
			column[k] = column[len(column)-1]
			e.columns[j] = column[:len(column)-1]
			return x.value, true
		}
	}
	return 0, false
}

// subtract takes a multiple of the multipliers, which are listed in lower, from a column.
func (e *eliminator) subtract(j int32, lower []element, times float64) {
	if len(lower) == 0 {
		return
	}
	kept := e.columns[j][:0]
	for _, x := range e.columns[j] {
		multiplier := e.multipliers[x.index]
		e.met[x.index] = multiplier != 0
		if x.value -= multiplier * times; !isNegligible(x.value) {
			kept = append(kept, x)
		} else {
			e.rowLengths[x.index]--
		}
	}
	for _, x := range lower {
		if !e.met[x.index] {
			kept, e.rows[x.index] = append(kept, element{x.index, -x.value * times}), append(e.rows[x.index], j)
			e.rowLengths[x.index]++
			e.fill++
		}
		e.met[x.index] = false
	}
	e.columns[j] = kept
}

// finish numbers the factors by place, once every column is eliminated.
func (e *eliminator) finish(inv *inverse) {
	inv.lowerColumns.renumber(inv.placeOfRow)
	inv.upperRows.renumber(e.places)
	inv.lowerRows.transpose(&inv.lowerColumns)
	inv.upperColumns.transpose(&inv.upperRows)
	e.work += workPerLine * (len(inv.lowerRows.elements) + len(inv.upperRows.elements))
}

// buckets keep the columns of each length in a doubly linked list.
type buckets struct{ first, next, previous []int32 }

func (b *buckets) reset(n int) {
	b.first, b.next, b.previous = zeros(b.first, n+1), zeros(b.next, n), zeros(b.previous, n)
	for length := range b.first {
		b.first[length] = none
	}
}

func (b *buckets) insert(j int32, length int) {
	b.next[j], b.previous[j] = b.first[length], none
	if b.first[length] = j; b.next[j] != none {
		b.previous[b.next[j]] = j
	}
}

func (b *buckets) remove(j int32, length int) {
	next, previous := b.next[j], b.previous[j]
	if next != none {
		b.previous[next] = previous
	}
	if previous != none {
		b.next[previous] = next
	} else {
		b.first[length] = next
	}
}
