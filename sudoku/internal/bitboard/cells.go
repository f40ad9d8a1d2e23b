package bitboard

import "math/bits"

// A cellSet holds the 81 cells in two words. A band is 32 bits, and each of
// its rows is 9 bits under a guard bit that catches carries:
//
//	bit   31    29 28     20 19 18     10  9 8       0
//	      [ . . g [ row 2 ]  g [ row 1 ]   g [ row 0 ] ]
//
//	lo    [ band 1 ][ band 0 ]
//	hi    [ unused ][ band 2 ]
type cellSet struct{ lo, hi uint64 }

const (
	rowStride  = 10
	bandStride = 32

	bandRowStarts = 1 | 1<<rowStride | 1<<(2*rowStride)
	rowStarts     = bandRowStarts | bandRowStarts<<bandStride
	rowGuards     = rowStarts << 9
	bandCells     = bandRowStarts * 0o777
	wordCells     = rowStarts * 0o777
)

// A spot is the bit of a cell in a cellSet: 0 to 63 in lo, and the rest in hi.
type spot uint8

// spotLimit is a power of two above every spot, so that masking a spot saves a bounds check.
const spotLimit = 128

func spotAt(row, col int) spot { return spot(row/3*bandStride + row%3*rowStride + col) }

func allCells() cellSet { return cellSet{wordCells, bandCells} }

func (s cellSet) and(t cellSet) cellSet     { return cellSet{s.lo & t.lo, s.hi & t.hi} }
func (s cellSet) or(t cellSet) cellSet      { return cellSet{s.lo | t.lo, s.hi | t.hi} }
func (s cellSet) without(t cellSet) cellSet { return cellSet{s.lo &^ t.lo, s.hi &^ t.hi} }
func (s cellSet) isEmpty() bool             { return s.lo|s.hi == 0 }
func (s cellSet) meets(t cellSet) bool      { return !s.and(t).isEmpty() }
func (s cellSet) len() int                  { return bits.OnesCount64(s.lo) + bits.OnesCount64(s.hi) }

// first returns the lowest spot of a set that is not empty.
func (s cellSet) first() spot {
	word, offset := s.lo, 0
	if word == 0 {
		word, offset = s.hi, 64
	}
	return spot(bits.TrailingZeros64(word) + offset)
}

// rest returns s without its lowest spot.
func (s cellSet) rest() cellSet {
	lo, borrow := bits.Sub64(s.lo, 1, 0)
	return cellSet{s.lo & lo, s.hi & (s.hi - borrow)}
}

func (p spot) cell() cellSet  { return geometry.cell[p%spotLimit] }
func (p spot) peers() cellSet { return geometry.peers[p%spotLimit] }

// crowdedRows returns all the cells of those rows in which word has two cells or more.
func crowdedRows(word uint64) uint64 {
	allButFirst := word & ((word | rowGuards) - rowStarts)
	carries := (allButFirst + wordCells) & rowGuards
	return carries - carries>>9
}
