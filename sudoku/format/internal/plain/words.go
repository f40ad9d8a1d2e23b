// Package plain is the fast path for the lines that most large files are made
// of: 81 digits and dots, perhaps with a solution and some short fields.
package plain

import (
	"encoding/binary"

	"example.com/exactcover/sudoku"
)

// This file treats eight cells at a time, as the bytes of a word. The last word
// overlaps the one before, and the calls are written out because the compiler
// unrolls no loops.

const (
	Cells = 81

	ones     = 0x0101010101010101
	highBits = 0x80 * ones
)

type (
	Text = [Cells]byte
	Grid = [Cells]sudoku.Value
)

// ParseClues reports whether text is all digits and dots, and if so fills grid.
func ParseClues(grid *Grid, text *Text) bool {
	var faults uint64
	parse := func(at int) {
		word := binary.LittleEndian.Uint64(text[at:]) ^ '0'*ones
		// A dot is now 0x1e. Turn it to 0, and let nothing else with bit 4 pass.
		dots := word >> 4 & ones
		values := word ^ dots*0x1e
		faults |= word | (values + dots*9 + (0x7f-9)*ones)
		storeWord((*[8]sudoku.Value)(grid[at:]), values)
	}
	parse(0)
	parse(8)
	parse(16)
	parse(24)
	parse(32)
	parse(40)
	parse(48)
	parse(56)
	parse(64)
	parse(72)
	parse(73)
	return faults&highBits == 0
}

// ParseSolution reports whether text is all digits from 1 to 9, and if so fills grid.
func ParseSolution(grid *Grid, text *Text) bool {
	var faults uint64
	parse := func(at int) {
		values := binary.LittleEndian.Uint64(text[at:]) ^ '0'*ones
		faults |= (values - ones) | (values + (0x7f-9)*ones)
		storeWord((*[8]sudoku.Value)(grid[at:]), values)
	}
	parse(0)
	parse(8)
	parse(16)
	parse(24)
	parse(32)
	parse(40)
	parse(48)
	parse(56)
	parse(64)
	parse(72)
	parse(73)
	return faults&highBits == 0
}

// FormatSolution reports whether grid holds only 1 to 9, and if so fills text.
func FormatSolution(text *Text, grid *Grid) bool {
	var faults uint64
	format := func(at int) {
		values := loadWord((*[8]sudoku.Value)(grid[at:]))
		faults |= (values - ones) | (values + (0x7f-9)*ones)
		binary.LittleEndian.PutUint64(text[at:], values|'0'*ones)
	}
	format(0)
	format(8)
	format(16)
	format(24)
	format(32)
	format(40)
	format(48)
	format(56)
	format(64)
	format(72)
	format(73)
	return faults&highBits == 0
}

// The compiler turns each of these into one move.

func storeWord(v *[8]sudoku.Value, w uint64) {
	type value = sudoku.Value
	v[0], v[1], v[2], v[3] = value(w), value(w>>8), value(w>>16), value(w>>24)
	v[4], v[5], v[6], v[7] = value(w>>32), value(w>>40), value(w>>48), value(w>>56)
}

func loadWord(v *[8]sudoku.Value) uint64 {
	return uint64(v[0]) | uint64(v[1])<<8 | uint64(v[2])<<16 | uint64(v[3])<<24 |
		uint64(v[4])<<32 | uint64(v[5])<<40 | uint64(v[6])<<48 | uint64(v[7])<<56
}
