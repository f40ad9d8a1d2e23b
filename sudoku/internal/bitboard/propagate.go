package bitboard

import "math/bits"

// propagate applies singles and locked candidates until nothing changes, and
// reports whether the board survives. It alternates between the two kinds of
// constraint, so that the only hard branches are the ends of loops.
func (b *board) propagate() bool {
	var singles cellSet
	for {
		if !b.reviseDigits(singles) {
			return false
		}
		once, twice := b.countCandidates()
		if !b.open.without(once).isEmpty() {
			return false
		}
		singles = b.open.without(twice)
		b.stale = b.digitsIn(allCells().without(b.open.and(twice)))
		if b.stale == 0 {
			return true
		}
	}
}

// countCandidates returns the cells with at least one candidate, and at least two.
func (b *board) countCandidates() (once, twice cellSet) {
	p := &b.places
	once.lo, twice.lo = countBits(p[0].lo, p[1].lo, p[2].lo, p[3].lo, p[4].lo, p[5].lo, p[6].lo, p[7].lo, p[8].lo)
	once.hi, twice.hi = countBits(p[0].hi, p[1].hi, p[2].hi, p[3].hi, p[4].hi, p[5].hi, p[6].hi, p[7].hi, p[8].hi)
	return once, twice
}

func countBits(a, b, c, d, e, f, g, h, i uint64) (once, twice uint64) {
	once, twice = a|b, a&b
	once, twice = once|c, twice|once&c
	once, twice = once|d, twice|once&d
	once, twice = once|e, twice|once&e
	once, twice = once|f, twice|once&f
	once, twice = once|g, twice|once&g
	once, twice = once|h, twice|once&h
	return once | i, twice | once&i
}

// reviseDigits narrows each stale digit as far as the rules of rows, columns and
// boxes allow, given the cells that have a single candidate. It is one function
// because the compiler would not inline its parts.
func (b *board) reviseDigits(singles cellSet) bool {
	for stale := b.stale; stale != 0; stale &= stale - 1 {
		d := stale.first()
		cells := b.places[d].and(b.open).or(b.placed[d])
		for forced := cells.and(singles); !forced.isEmpty(); forced = forced.rest() {
			cells = cells.without(forced.first().peers())
		}
		for {
			triads := triadsOf(cells.lo)
			cells.lo &= keptInBand(triads) | keptInBand(triads>>bandStride)<<bandStride
			cells.hi &= keptInBand(triadsOf(cells.hi))

			columns := columnsOf(cells.lo)
			top, middle := columnTurn[columns%512], columnTurn[columns>>bandStride%512]
			bottom := columnTurn[columnsOf(cells.hi)%512]
			kept := cellSet{
				lo: keptInStacks(middle, bottom)>>bandStride | keptInStacks(top, bottom)<<bandStride,
				hi: keptInStacks(top, middle),
			}
			if cells.without(kept).isEmpty() {
				break
			}
			cells = cells.and(kept)
		}
		// A unit without a place has emptied its band or stack, and so all of them.
		if cells.hi == 0 {
			return false
		}
		b.places[d] = cells.and(cellSet{crowdedRows(cells.lo), crowdedRows(cells.hi)})
		b.placed[d] = cells.without(b.places[d])
		b.open = b.open.without(b.placed[d])
	}
	return true
}

// triadsOf marks the first cell of each triad in which word has a cell.
func triadsOf(word uint64) uint64 { return (word | word>>1 | word>>2) & (rowStarts * 0o111) }

// keptInBand returns the cells that a digit can use, given its triads in the
// low half of a word. The product gathers the nine marks in the top nine bits.
func keptInBand(triads uint64) uint64 {
	const gather = (1 | 1<<9 | 1<<18) << 5
	return uint64(bandKeep[uint32(triads)*gather>>23])
}

// columnsOf folds the rows of each band onto its first row.
func columnsOf(word uint64) uint64 { return word | word>>rowStride | word>>(2*rowStride) }

// keptInStacks returns, in both halves of a word, the cells that a digit can
// use in a band, given its turned columns in the other two. It can use a column
// if those bands can share out the stack's other two columns, either way round.
func keptInStacks(one, other uint64) uint64 {
	shared := one & bits.RotateLeft64(other, bandStride)
	return shared | bits.RotateLeft64(shared, bandStride)
}
