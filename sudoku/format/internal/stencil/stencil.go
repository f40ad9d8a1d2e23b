// Package stencil remembers how a classic grid was written, once a parser has read it.
//
// A stencil is that text with a hole at each cell:
//
//	"puzzle": [[▒, ▒, ▒, ...
//
// It knows no notation. Text that differs only in the holes means the same, so
// all that is left to do is to copy the cells out.
package stencil

import (
	"bytes"
	"encoding/binary"
	"slices"
	"strings"

	"example.com/exactcover/sudoku"
	"example.com/exactcover/sudoku/format/internal/plain"
	"example.com/exactcover/sudoku/format/internal/token"
)

// A Repeater reads records like some that a parser has read.
type Repeater interface {
	// Read fills the start of cells with the grids of the record that text starts with.
	// The match is zero if that record needs the parser.
	Read(cells []sudoku.Value, text []byte) Match
}

// A Match is a record of Length bytes, whose puzzle starts after so many Lines.
type Match struct {
	Length, Lines int
	// Grids is 1, or 2 if it states its solution.
	Grids int
	// Label is not yet normalized.
	Label []byte
}

// A Stencil that is nil fits no text.
type Stencil struct {
	text, mask []byte // the mask is 0 at a hole
	cells      [plain.Cells]int32
}

// New returns the stencil of a text, or nil unless it has the cells in just one place, with no other digits or dots between them.
func New(text []byte, cells []string) *Stencil {
	var places []int32
	var found []byte
	for i, c := range text {
		if c == '.' || token.IsDigit(rune(c)) {
			places, found = append(places, int32(i)), append(found, c)
		}
	}
	want := []byte(strings.Join(cells, ""))
	at := bytes.Index(found, want)
	if len(cells) != plain.Cells || len(want) != plain.Cells || at < 0 || at != bytes.LastIndex(found, want) {
		return nil
	}
	s := &Stencil{text: slices.Clone(text), mask: bytes.Repeat([]byte{0xff}, len(text)), cells: [plain.Cells]int32(places[at:])}
	for _, at := range s.cells {
		s.mask[at] = 0
	}
	return s
}

// Len returns the length of a text that fits.
func (s *Stencil) Len() int { return len(s.text) }

// ReadClues reports whether text starts with a puzzle that fits, and if so fills the start of cells.
func (s *Stencil) ReadClues(cells []sudoku.Value, text []byte) bool {
	const mostInMap = 9 // with so few blanks it could be a solution, or a map of regions
	var found plain.Text
	if !s.gather(&found, text) {
		return false
	}
	dots, zeros := bytes.Count(found[:], []byte(".")), bytes.Count(found[:], []byte("0"))
	return min(dots, zeros) == 0 && dots+zeros > mostInMap && plain.ParseClues((*plain.Grid)(cells), &found)
}

// ReadSolution is like ReadClues, for a full grid.
func (s *Stencil) ReadSolution(cells []sudoku.Value, text []byte) bool {
	var found plain.Text
	return s.gather(&found, text) && plain.ParseSolution((*plain.Grid)(cells), &found)
}

func (s *Stencil) gather(found *plain.Text, text []byte) bool {
	if s == nil || len(text) < len(s.text) {
		return false
	}
	// Where the cells touch, as they mostly do, there is little else to compare.
	if start, end := int(s.cells[0]), int(s.cells[plain.Cells-1])+1; end-start == plain.Cells {
		*found = plain.Text(text[start:])
		return bytes.HasPrefix(text, s.text[:start]) && bytes.HasPrefix(text[end:], s.text[end:])
	}
	le, last := binary.LittleEndian, len(s.text)-8
	for i := 0; i < len(s.text); i += 8 {
		if at := min(i, last); (le.Uint64(text[at:])^le.Uint64(s.text[at:]))&le.Uint64(s.mask[at:]) != 0 {
			return false
		}
	}
	for cell, at := range &s.cells {
		found[cell] = text[at]
	}
	return true
}
