package generate

import (
	"math/bits"

	"example.com/exactcover/sudoku"
)

// A unitTable has the units of a shape, and those that each cell is in.
type unitTable struct {
	shape   *sudoku.Shape
	units   [][]sudoku.Cell
	unitsOf []unitSet
}

func unitTableOf(shape *sudoku.Shape) unitTable {
	t := unitTable{shape, shape.Units(), make([]unitSet, shape.NumCells())}
	for index, unit := range t.units {
		for _, cell := range unit {
			t.unitsOf[cell] = t.unitsOf[cell].union(unitSetOf(index))
		}
	}
	return t
}

// A unitSet has a bit for each of the first 128 units. A grid that can be filled has at
// most 93, and a thinner that misses some only asks more questions.
type unitSet struct{ low, high uint64 }

func unitSetOf(unit int) unitSet {
	if unit < 64 {
		return unitSet{low: 1 << unit}
	}
	return unitSet{high: 1 << (unit - 64)}
}

func (s unitSet) union(t unitSet) unitSet { return unitSet{s.low | t.low, s.high | t.high} }

func (s unitSet) without(t unitSet) unitSet { return unitSet{s.low &^ t.low, s.high &^ t.high} }

// cutFirst returns the first unit of a set that has one, and the others.
func (s unitSet) cutFirst() (int, unitSet) {
	if s.low != 0 {
		return bits.TrailingZeros64(s.low), unitSet{s.low & (s.low - 1), s.high}
	}
	return 64 + bits.TrailingZeros64(s.high), unitSet{high: s.high & (s.high - 1)}
}

// common returns a word that is 0 only if s and t have no unit in common.
func (s unitSet) common(t unitSet) uint64 { return s.low&t.low | s.high&t.high }
