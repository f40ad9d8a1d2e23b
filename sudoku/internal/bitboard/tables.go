package bitboard

import "sync"

var (
	geometry   geometryTables
	bandKeep   [512]uint32
	columnTurn [512]uint64
)

// fillTables is called by Load, so that a program which solves no Sudoku does not wait for them.
var fillTables = sync.OnceFunc(func() { geometry, bandKeep, columnTurn = newGeometry(), newBandKeep(), newColumnTurn() })

type geometryTables struct {
	cell   [spotLimit]cellSet
	peers  [spotLimit]cellSet
	index  [spotLimit]uint8 // the number of a spot's cell, row by row
	spotOf [81]spot
	units  [27]cellSet
}

func newGeometry() (g geometryTables) {
	unitsOf := func(index int) [3]int { return [3]int{index / 9, 9 + index%9, 18 + index/27*3 + index%9/3} }
	for index := range g.spotOf {
		p := spotAt(index/9, index%9)
		g.spotOf[index], g.index[p] = p, uint8(index)
		g.cell[p] = cellSet{1 << p, 1 << (p - 64)}
		for _, unit := range unitsOf(index) {
			g.units[unit] = g.units[unit].or(g.cell[p])
		}
	}
	for index, p := range g.spotOf {
		for _, unit := range unitsOf(index) {
			g.peers[p] = g.peers[p].or(g.units[unit]).without(g.cell[p])
		}
	}
	return g
}

// newBandKeep maps the triads that a digit may use in a band to the cells that
// it can use. A triad is where a row meets a box, and is bit 3*box+row of the
// index. The digit needs one triad in each row and each box, which leaves six
// patterns; a triad that lies in no whole pattern is lost.
func newBandKeep() (keep [512]uint32) {
	for _, boxOfRow := range [6][3]int{{0, 1, 2}, {0, 2, 1}, {1, 0, 2}, {1, 2, 0}, {2, 0, 1}, {2, 1, 0}} {
		pattern, cells := 0, uint32(0)
		for row, box := range boxOfRow {
			pattern |= 1 << (3*box + row)
			cells |= 0b111 << (row*rowStride + 3*box)
		}
		for triads := pattern; triads < len(keep); triads = (triads + 1) | pattern {
			keep[triads] |= cells
		}
	}
	return keep
}

// newColumnTurn maps a set of columns to their cells in a band, with every
// column turned within its stack: by one in the low half, by two in the high.
func newColumnTurn() (turn [512]uint64) {
	once := func(columns uint64) uint64 { return columns&0o333<<1 | columns&0o444>>2 }
	for columns := range uint64(len(turn)) {
		turn[columns] = (once(columns) | once(once(columns))<<bandStride) * bandRowStarts
	}
	return turn
}
