package bitboard

import "math/bits"

// Load starts a search of the puzzle with these 81 clues, each 1 to 9 or 0 for
// a blank. Marks is nil, or has for each cell its allowed values, v as bit v-1.
func Load[Value ~uint8, Marks ~uint64](s *Solver, clues []Value, marks []Marks) {
	fillTables()
	s.Guesses, s.Nodes, s.depth, s.stack[0] = 0, 0, 0, board{stale: allDigits}
	b := &s.stack[0]
	var bands [3]uint64
	for row := range 9 {
		bands[row/3] |= filledColumns((*[9]Value)(clues[9*row:])) << (row % 3 * rowStride)
	}
	given := cellSet{bands[0] | bands[1]<<bandStride, bands[2]}
	b.open = allCells().without(given)
	var seen [9]cellSet // the peers of each digit's clues
	for half, word := range [...]uint64{given.lo, given.hi} {
		for ; word != 0; word &= word - 1 {
			p := spot(64*half + bits.TrailingZeros64(word))
			d := clues[geometry.index[p%spotLimit]] - 1
			b.placed[d], seen[d] = b.placed[d].or(p.cell()), seen[d].or(p.peers())
		}
	}
	for index, allowed := range marks {
		for banned := allDigits &^ digitSet(allowed); banned != 0; banned &= banned - 1 {
			seen[banned.first()] = seen[banned.first()].or(geometry.spotOf[index].cell())
		}
	}
	for d := range seen {
		b.places[d] = b.open.without(seen[d])
		if b.placed[d].meets(seen[d]) {
			s.depth = -1
		}
	}
}

// filledColumns returns a bit for each clue of a row, without a branch.
func filledColumns[Value ~uint8](row *[9]Value) uint64 {
	const (
		eachByte = 0x0101010101010101
		gather   = 0x0102040810204080
	)
	word := uint64(row[0]) | uint64(row[1])<<8 | uint64(row[2])<<16 | uint64(row[3])<<24 |
		uint64(row[4])<<32 | uint64(row[5])<<40 | uint64(row[6])<<48 | uint64(row[7])<<56
	filled := (word + 0x7f*eachByte) >> 7 & eachByte
	return filled*gather>>56 | (uint64(row[8])+0xff)&0x100
}

// Solution writes into the 81 cells of grid the solution that [Solver.Next] has just found.
func Solution[Value ~uint8](s *Solver, grid []Value) {
	for d, placed := range &s.stack[s.depth+1].placed {
		for range 6 {
			grid[geometry.index[bits.TrailingZeros64(placed.lo)]] = Value(d + 1)
			placed.lo &= placed.lo - 1
		}
		for range 3 {
			grid[geometry.index[64+bits.TrailingZeros32(uint32(placed.hi))]] = Value(d + 1)
			placed.hi &= placed.hi - 1
		}
	}
}
