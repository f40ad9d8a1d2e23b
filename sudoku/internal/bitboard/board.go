package bitboard

import "math/bits"

// A digit is a value less one.
type digit uint8

// A digitSet holds digit d as bit d.
type digitSet uint32

const allDigits digitSet = 0o777

func (s digitSet) first() digit { return digit(bits.TrailingZeros32(uint32(s))) }
func (s digitSet) len() int     { return bits.OnesCount32(uint32(s)) }

// A board is a node of the search.
type board struct {
	// places has the cells where a digit may yet go. Until the digit is next
	// revised, it may also have cells that are no longer open.
	places [9]cellSet
	// placed has the cells that hold a digit.
	placed [9]cellSet
	open   cellSet
	// stale has the digits that lost places since they were last revised.
	stale digitSet
}

// A guess is a digit and one of its places.
type guess struct {
	digit digit
	spot  spot
}

func (b *board) place(g guess) {
	b.places[g.digit] = b.places[g.digit].without(g.spot.peers())
	b.placed[g.digit] = b.placed[g.digit].or(g.spot.cell())
	b.open = b.open.without(g.spot.cell())
	b.stale |= 1 << g.digit
}

func (b *board) forbid(g guess) {
	b.places[g.digit] = b.places[g.digit].without(g.spot.cell())
	b.stale |= 1 << g.digit
}

// digitsAt returns the candidates of an open cell.
func (b *board) digitsAt(p spot) digitSet { return b.digitsIn(p.cell()) }

// digitsIn returns the digits that have a place among cells. It is unrolled because the compiler does not unroll.
func (b *board) digitsIn(cells cellSet) digitSet {
	digits := flag(b.places[8].meets(cells))
	digits = 2*digits + flag(b.places[7].meets(cells))
	digits = 2*digits + flag(b.places[6].meets(cells))
	digits = 2*digits + flag(b.places[5].meets(cells))
	digits = 2*digits + flag(b.places[4].meets(cells))
	digits = 2*digits + flag(b.places[3].meets(cells))
	digits = 2*digits + flag(b.places[2].meets(cells))
	digits = 2*digits + flag(b.places[1].meets(cells))
	return 2*digits + flag(b.places[0].meets(cells))
}

func flag(condition bool) digitSet {
	if condition {
		return 1
	}
	return 0
}
