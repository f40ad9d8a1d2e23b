package format

import (
	"encoding/binary"
	"slices"

	"example.com/exactcover/sudoku"
)

// This file is the fast path for the lines that most large files are made of:
// 81 digits and dots, then perhaps a delimiter and 81 more. It treats eight
// cells at a time, as the bytes of a word. The last word overlaps the one before,
// and the calls are written out because the compiler unrolls no loops.

const (
	classicSize  = 9
	classicCells = classicSize * classicSize

	ones     = 0x0101010101010101
	highBits = 0x80 * ones
)

type (
	classicText = [classicCells]byte
	classicGrid = [classicCells]sudoku.Value
)

// readPlain moves plain lines from the buffer to b, until b has limit records
// or the next line is of another kind. It returns how many it moved.
func (s *source) readPlain(b *Batch, shape *sudoku.Shape, limit int) int {
	text := s.buffered()
	room := min(limit-b.Len(), len(text)/(classicCells+1))
	if room <= 0 {
		return 0
	}
	first, used := b.Len(), len(b.cells)
	puzzles := slices.Grow(b.puzzles, room)[:first+room]
	entries := slices.Grow(b.entries, room)[:first+room]
	cells := slices.Grow(b.cells, min(2*classicCells*room, len(text)))
	cells = cells[:cap(cells)]

	n := first
	for ; n < len(puzzles) && len(text) > classicCells; n++ {
		clues := (*classicGrid)(cells[used:])
		if !parseClassic(clues, (*classicText)(text)) {
			break
		}
		rest, stated, size := text[classicCells:], 0, classicCells
		if len(rest) > classicCells+1 && isDelimiter(rest[0]) {
			stated, size = used+classicCells, 2*classicCells
			if !parseSolution((*classicGrid)(cells[stated:]), (*classicText)(rest[1:])) {
				break
			}
			rest = rest[1+classicCells:]
		}
		if rest[0] != '\n' {
			if rest[0] != '\r' {
				break
			}
			if s.afterCR = len(rest) == 1; !s.afterCR && rest[1] == '\n' {
				rest = rest[1:]
			}
		}
		puzzles[n] = sudoku.Puzzle{Shape: shape, Clues: clues[:]}
		entries[n] = entry{line: s.line + n - first, stated: int32(stated)}
		text, used = rest[1:], used+size
	}
	b.puzzles, b.entries, b.cells = puzzles[:n], entries[:n], cells[:used]
	s.skip(len(s.buffered()) - len(text))
	s.line += n - first
	return n - first
}

func isDelimiter(c byte) bool { return c == ',' || c == '\t' || c == ';' }

// parseClassic reports whether text is all digits and dots, and if so fills grid.
func parseClassic(grid *classicGrid, text *classicText) bool {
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

// parseSolution reports whether text is all digits from 1 to 9, and if so fills grid.
func parseSolution(grid *classicGrid, text *classicText) bool {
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

// formatSolution reports whether grid holds only 1 to 9, and if so fills text.
func formatSolution(text *classicText, grid *classicGrid) bool {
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
