package simplex

// An inverse solves equations in the matrix of a basis. It holds the factors
// L D U that the matrix once had, and a column for each exchange since (the
// product form of Dantzig and Orchard-Hays, 1954).
//
// Rows and columns are numbered in the order of their elimination, so that L and
// U are triangular as they stand. That number is called a place.
type inverse struct {
	lowerColumns, lowerRows lines
	upperColumns, upperRows lines
	pivots                  []float64 // D
	placeOfRow              []int32
	rowAt                   []int32

	exchanges []element // the place of each, and its pivot
	columns   lines     // the rest of the column of each

	work         int // elements read
	exchangeWork int // those of them in exchanges, since the factors were fresh
}

// solve turns a column into its expression in the columns of the basis.
func (inv *inverse) solve(v *vector) {
	inv.work += inv.lowerColumns.forward(v)
	inv.divide(v)
	inv.work += inv.upperColumns.backward(v)
	read := len(inv.exchanges)
	for k, pivot := range inv.exchanges {
		if value := v.values[pivot.index] / pivot.value; value != 0 {
			column := inv.columns.line(int32(k))
			v.values[pivot.index] = value
			v.addMultiple(column, -value)
			read += len(column)
		}
	}
	inv.work, inv.exchangeWork = inv.work+read, inv.exchangeWork+read
}

// solveTransposed turns a total for each column of the basis into the weights of
// the rows that give those totals.
func (inv *inverse) solveTransposed(v *vector) {
	for k, values := len(inv.exchanges)-1, v.values; k >= 0; k-- {
		pivot := inv.exchanges[k]
		value := values[pivot.index]
		for _, e := range inv.columns.line(int32(k)) {
			value -= e.value * values[e.index]
		}
		if values[pivot.index] = 0; value != 0 {
			v.add(pivot.index, value/pivot.value)
		}
	}
	read := len(inv.columns.elements) + workPerLine*len(inv.exchanges)
	inv.work, inv.exchangeWork = inv.work+read, inv.exchangeWork+read
	inv.work += inv.upperRows.forward(v)
	inv.divide(v)
	inv.work += inv.lowerRows.backward(v)
}

func (inv *inverse) divide(v *vector) {
	for place, value := range v.all() {
		v.values[place] = value / inv.pivots[place]
	}
	inv.work += 4 * len(v.marks)
}

// exchange puts a column, as solve left it, at a place of the basis.
func (inv *inverse) exchange(place int32, column *vector) {
	inv.exchanges = append(inv.exchanges, element{place, column.values[place]})
	for i, value := range column.all() {
		if i != place {
			inv.columns.elements = append(inv.columns.elements, element{i, value})
		}
	}
	inv.columns.endLine()
}
