package generate

import (
	"slices"

	"example.com/exactcover/sudoku"
)

// canonicalGrid returns the canonical form of a full grid that keeps the rules.
//
// Its first row reads 123456789 in every order of the columns, so a search that
// goes cell by cell would try them all. But then a value's label is the place of
// the column that has it in the first row. The second row is therefore written
// first, and a column that it refers to takes the earliest place that is left.
func canonicalGrid(grid sudoku.Grid) sudoku.Grid {
	var c gridCanonizer
	c.load(grid)
	for pos := range 9 {
		c.write(pos, sudoku.Value(pos+1))
	}
	for c.first = range len(c.rows) {
		for column, v := range c.rows[c.first] {
			c.columnOf[v] = uint8(column)
		}
		for _, step := range [...]int{1, 2} {
			c.second = c.first/3*3 + (c.first+step)%3
			c.writeSecondRow(columnOrder{}, 0)
		}
	}
	return slices.Clone(c.best[:])
}

type gridCanonizer struct {
	canonizer
	first, second int       // the rows that the form starts with
	columnOf      [10]uint8 // of each value, in the first row
}

// A columnOrder gives places to stacks, and within a stack to columns, from left to right.
type columnOrder struct {
	at        [9]uint8 // one more than the column in each place, or 0
	label     [9]uint8 // one more than the place of each column, or 0
	latest    [3]uint8 // the highest label in each stack, or 0
	numStacks uint8
}

// place gives a column the earliest place that it can have, unless it has one, and returns its label.
func (o *columnOrder) place(column uint8) sudoku.Value {
	if o.label[column] == 0 {
		latest := &o.latest[column/3]
		if *latest == 0 {
			*latest = 3 * o.numStacks
			o.numStacks++
		}
		*latest++
		o.at[*latest-1], o.label[column] = column+1, *latest
	}
	return sudoku.Value(o.label[column])
}

// writeSecondRow goes on from a place, with each column that could take it.
func (c *gridCanonizer) writeSecondRow(o columnOrder, place uint8) {
	for ; place < 9 && o.at[place] != 0; place++ {
		v := c.rows[c.second][o.at[place]-1]
		if !c.write(9+int(place), o.place(c.columnOf[v])) {
			return
		}
	}
	if place == 9 {
		c.writeOtherRows(&o)
		return
	}
	wanted := place // as the latest label of the stack
	if place%3 == 0 {
		wanted = 0
	}
	for column := range uint8(9) {
		if o.latest[column/3] == wanted && o.label[column] == 0 {
			next := o
			next.place(column)
			c.writeSecondRow(next, place)
		}
	}
}

// writeOtherRows ends the form. The first column has no value twice, so it alone orders the rows and bands.
func (c *gridCanonizer) writeOtherRows(o *columnOrder) {
	label := func(row, place int) sudoku.Value {
		return sudoku.Value(o.label[c.columnOf[c.rows[row][o.at[place]-1]]])
	}
	writeRow := func(row, pos int) bool {
		for place := range 9 {
			if !c.write(pos+place, label(row, place)) {
				return false
			}
		}
		return true
	}
	band := c.first / 3
	if third := 9*band + 3 - c.first - c.second; !writeRow(third, 18) {
		return
	}
	var others [2][3]int
	for i := range others {
		top := band/3*9 + (band+i+1)%3*3
		others[i] = [3]int{top, top + 1, top + 2}
		slices.SortFunc(others[i][:], func(a, b int) int { return int(label(a, 0)) - int(label(b, 0)) })
	}
	if label(others[0][0], 0) > label(others[1][0], 0) {
		others[0], others[1] = others[1], others[0]
	}
	for i := 0; i < 6 && writeRow(others[i/3][i%3], 27+9*i); i++ {
		continue
	}
}
