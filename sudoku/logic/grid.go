package logic

import (
	"fmt"
	"math/bits"
	"slices"
	"sync"
)

type (
	// A digit is a value less one.
	digit uint8
	// A cell is numbered row by row.
	cell uint8
	// A house is a box, a row or a column.
	house uint8
	// A candidate is a digit in a cell.
	candidate uint16
	// An item is what exactly one of nine candidates must cover, as in exact
	// cover: a cell, or a digit in a house.
	item uint16
)

const (
	numCells      = 81
	numHouses     = 27
	numCandidates = numCells * 9
	numItems      = numCells + numHouses*9

	firstBox, firstRow, firstColumn house = 0, 9, 18
)

// scanOrder is the order in which houses are searched: boxes, columns, rows.
var scanOrder = [numHouses]house{0, 1, 2, 3, 4, 5, 6, 7, 8, 18, 19, 20, 21, 22, 23, 24, 25, 26, 9, 10, 11, 12, 13, 14, 15, 16, 17}

func (d digit) String() string { return fmt.Sprint(int(d) + 1) }
func (c cell) String() string  { return fmt.Sprintf("r%dc%d", c/9+1, c%9+1) }
func (h house) String() string {
	return fmt.Sprintf("%s %d", [...]string{"box", "row", "column"}[h/9], h%9+1)
}

func (c cell) with(d digit) candidate { return candidate(c)*9 + candidate(d) }
func (c cell) item() item             { return item(c) }
func (c cell) houses() [3]house {
	return [3]house{firstBox + house(c/27*3+c%9/3), firstRow + house(c/9), firstColumn + house(c%9)}
}

func (h house) item(d digit) item { return numCells + item(h)*9 + item(d) }
func (h house) cell(i int) cell   { return members[h.item(0)][i].cell() }

func (c candidate) cell() cell   { return cell(c / 9) }
func (c candidate) digit() digit { return digit(c % 9) }

// kind is the index of the item among the [slots] of its candidates.
func (it item) kind() int    { return int(it/81) & 3 }
func (it item) isCell() bool { return it < numCells }
func (it item) house() house { return house((it - numCells) / 9) }
func (it item) digit() digit { return digit(it % 9) }

// A slot is the place of a candidate in one of its items.
type slot struct {
	item item
	bit  mask
}

var (
	slots      [numCandidates][4]slot // the items of each candidate: its cell, and its digit in its box, row and column
	members    [numItems][9]candidate
	houseCells [numHouses]cellSet
	peers      [numCells]cellSet
)

// fillTables is called by each rater, so that a program which has none does not wait for them.
var fillTables = sync.OnceFunc(func() {
	var filled [numItems]int
	for c := range candidate(numCandidates) {
		h, d := c.cell().houses(), c.digit()
		for k, it := range [4]item{c.cell().item(), h[0].item(d), h[1].item(d), h[2].item(d)} {
			slots[c][k] = slot{it, 1 << filled[it]}
			members[it][filled[it]] = c
			filled[it]++
		}
		for _, h := range h {
			houseCells[h].add(c.cell())
		}
	}
	for c := range cell(numCells) {
		h := c.houses()
		peers[c] = houseCells[h[0]].or(houseCells[h[1]]).or(houseCells[h[2]]).without(setOf(c))
	}
	fillCrossings()
	fillMatrices()
})

// covers reports whether c is a candidate of any of the items.
func (c candidate) covers(items ...item) bool {
	for _, it := range items {
		if slots[c][it.kind()].item == it {
			return true
		}
	}
	return false
}

// A mask is a set of digits, or of the nine places of a house.
type mask uint16

const allNine mask = 1<<9 - 1

func (m mask) len() int     { return bits.OnesCount16(uint16(m)) }
func (m mask) first() int   { return bits.TrailingZeros32(uint32(m)) }
func (m mask) rest() mask   { return m & (m - 1) }
func (m mask) single() bool { return m^(m-1) > m-1 }

func (m mask) all(yield func(int) bool) {
	for ; m != 0 && yield(m.first()); m = m.rest() {
	}
}

func (m mask) digits() (list []digit) {
	for d := range m.all {
		list = append(list, digit(d))
	}
	return list
}

// A cellSet is a bit board.
type cellSet struct{ low, high uint64 }

func setOf(cells ...cell) (s cellSet) {
	for _, c := range cells {
		s.add(c)
	}
	return s
}

func (s *cellSet) add(c cell)               { s.low |= 1 << c; s.high |= 1 << (c - 64) }
func (s cellSet) has(c cell) bool           { return (s.low>>c|s.high>>(c-64))&1 != 0 }
func (s cellSet) and(t cellSet) cellSet     { return cellSet{s.low & t.low, s.high & t.high} }
func (s cellSet) or(t cellSet) cellSet      { return cellSet{s.low | t.low, s.high | t.high} }
func (s cellSet) without(t cellSet) cellSet { return cellSet{s.low &^ t.low, s.high &^ t.high} }
func (s cellSet) empty() bool               { return s.low|s.high == 0 }
func (s cellSet) len() int                  { return bits.OnesCount64(s.low) + bits.OnesCount64(s.high) }
func (s cellSet) several() bool             { return s.len() > 1 }
func (s cellSet) String() string            { return join(s.list(), "and") }
func (s cellSet) list() []cell              { return slices.Collect(s.all) }

func (s cellSet) first() cell {
	if s.low != 0 {
		return cell(bits.TrailingZeros64(s.low))
	}
	return cell(64 + bits.TrailingZeros64(s.high))
}

func (s cellSet) rest() cellSet {
	if s.low != 0 {
		return cellSet{s.low & (s.low - 1), s.high}
	}
	return cellSet{0, s.high & (s.high - 1)}
}

func (s cellSet) all(yield func(cell) bool) {
	for ; !s.empty() && yield(s.first()); s = s.rest() {
	}
}

// commonPeers returns the cells that see every cell of s.
func (s cellSet) commonPeers() cellSet {
	common := peers[s.first()]
	for c := range s.all {
		common = common.and(peers[c])
	}
	return common
}

// sharedHouses yields the houses that hold every cell of s.
func (s cellSet) sharedHouses(yield func(house) bool) {
	for _, h := range s.first().houses() {
		if s.without(houseCells[h]).empty() && !yield(h) {
			return
		}
	}
}

func sorted(list []candidate) []candidate {
	return slices.Compact(slices.Sorted(slices.Values(list)))
}
