// Package stencil spares the general parser the records that look like one which it has read.
//
// A stencil is the text of that record, with holes where its cells and labels were:
//
//	{"id": "▒▒", "puzzle": [[▒, ▒, ▒, ...
//
// It knows no notation. Text that is the same but for what fills the holes means
// the same, so all that is left to do is to copy the cells out.
package stencil

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"slices"

	"example.com/exactcover/sudoku"
	"example.com/exactcover/sudoku/format/internal/doubt"
	"example.com/exactcover/sudoku/format/internal/plain"
	"example.com/exactcover/sudoku/format/internal/token"
)

// A Stencil never changes.
type Stencil struct {
	// Lines is how many a record has, and the puzzle starts on the one at Offset.
	Lines, Offset int
	// Grids is 1, or 2 if a record states its solution.
	Grids int

	parts      []part
	label      Span // in the first record, less what follows
	labelIn    int  // the part that it starts in, or -1
	labelEnds  bool // with the hole after that part
	otherBlank byte
}

// A Span is a stretch of text.
type Span struct{ Start, End int }

// A Hole is the place of some text that may differ from record to record.
type Hole struct {
	Span
	Fill Fill
}

// A Fill is what a hole takes.
type Fill uint8

const (
	nothing Fill = iota
	Digits       // as many as it had
	Number       // a short one
	Word         // plain text that is too short for a puzzle
)

// A part is text of a fixed length, and the hole after it.
type part struct {
	text, mask []byte // the mask is 0 at a cell
	cells      []move
	fill       Fill
	width      int
}

// A move takes a cell from the text to its place in the two grids.
type move struct{ from, to uint16 }

// A Sample is a record as the general parser has read it.
type Sample struct {
	// Text is whole lines. The puzzle starts on the one at Offset.
	Text   []byte
	Offset int
	// Cells are where its clues are, and then any values of its solution: see [Find].
	Cells []int
	Holes []Hole
	// Label is empty, or ends where a hole does, or has none in it.
	Label Span
}

// Find returns where the cells of a grid stand in text, as digits and dots with no others between them.
// It returns nil unless there is just one such place.
func Find(text []byte, grid sudoku.Grid) []int {
	var places []int
	var values []byte
	for i, c := range text {
		if c == '.' || token.IsDigit(rune(c)) {
			places, values = append(places, i), append(values, max(c, '0')-'0')
		}
	}
	want := []byte(string(grid))
	if at := bytes.Index(values, want); at >= 0 && at == bytes.LastIndex(values, want) {
		return places[at:][:len(want)]
	}
	return nil
}

// New returns the stencil of a sample, or nil if its cells and holes overlap.
func New(sample Sample) *Stencil {
	s := &Stencil{Lines: bytes.Count(sample.Text, []byte("\n")), Offset: sample.Offset, Grids: len(sample.Cells) / plain.Cells, labelIn: -1, otherBlank: '0'}
	if !slices.ContainsFunc(sample.Cells, func(at int) bool { return sample.Text[at] == '.' }) {
		s.otherBlank = '.'
	}
	holes := append(slices.Clone(sample.Holes), Hole{Span: Span{len(sample.Text), len(sample.Text)}})
	slices.SortFunc(holes, func(a, b Hole) int { return cmp.Compare(a.Start, b.Start) })
	start, moved := 0, 0
	for _, hole := range holes {
		if hole.Start <= start {
			return nil
		}
		p := part{text: slices.Clone(sample.Text[start:hole.Start]), mask: bytes.Repeat([]byte{0xff}, hole.Start-start), fill: hole.Fill, width: hole.End - hole.Start}
		for to, from := range sample.Cells {
			if start <= from && from < hole.Start && p.mask[from-start] != 0 {
				p.cells, p.mask[from-start] = append(p.cells, move{uint16(from - start), uint16(to)}), 0
			}
		}
		if label := sample.Label; label.End > label.Start && start <= label.Start && label.Start <= hole.Start {
			s.label, s.labelIn, s.labelEnds = Span{label.Start - start, label.End - start}, len(s.parts), label.End == hole.End
		}
		s.parts, start, moved = append(s.parts, p), hole.End, moved+len(p.cells)
	}
	if moved != len(sample.Cells) {
		return nil
	}
	return s
}

// Read fills the start of cells with the grids of the record that text starts with.
// It returns its length, which is 0 if it does not fit the stencil, and its label.
func (s *Stencil) Read(cells []sudoku.Value, text []byte) (length int, label Span) {
	var found [2 * plain.Cells]byte
	for i := range s.parts {
		p := &s.parts[i]
		rest := text[length:]
		if !p.matches(rest) {
			return 0, Span{}
		}
		for _, m := range p.cells {
			found[m.to] = rest[m.from]
		}
		width := 0
		if p.fill != nothing {
			if width = p.holeWidth(rest[len(p.text):], s.parts[i+1].text[0]); width <= 0 {
				return 0, Span{}
			}
		}
		if i == s.labelIn {
			if label = (Span{length + s.label.Start, length + s.label.End}); s.labelEnds {
				label.End = length + len(p.text) + width
			}
		}
		length += len(p.text) + width
	}
	// With few blanks it could be a solution, or a map of regions.
	const mostInMap = 9
	clues := found[:plain.Cells]
	if bytes.IndexByte(clues, s.otherBlank) >= 0 || bytes.Count(clues, []byte{'.' + '0' - s.otherBlank}) <= mostInMap ||
		!plain.ParseClues((*plain.Grid)(cells), (*plain.Text)(clues)) ||
		s.Grids == 2 && !plain.ParseSolution((*plain.Grid)(cells[plain.Cells:]), (*plain.Text)(found[plain.Cells:])) {
		return 0, Span{}
	}
	return length, label
}

func (p *part) matches(text []byte) bool {
	if len(text) < len(p.text) {
		return false
	}
	want, mask, differ := p.text, p.mask, uint64(0)
	for ; len(want) >= 8; text, want, mask = text[8:], want[8:], mask[8:] {
		differ |= (binary.LittleEndian.Uint64(text) ^ binary.LittleEndian.Uint64(want)) & binary.LittleEndian.Uint64(mask)
	}
	for i := range want {
		differ |= uint64((text[i] ^ want[i]) & mask[i])
	}
	return differ == 0
}

// holeWidth returns the length of what fills the hole of p, up to a byte that ends it, or 0 if that is not allowed there.
func (p *part) holeWidth(text []byte, end byte) int {
	const longestNumber, longestWord = 15, 40
	width := bytes.IndexByte(text[:min(len(text), longestWord+1)], end)
	if width <= 0 {
		return 0
	}
	if p.fill == Word {
		if !doubt.IsPlain(text[:width]) {
			return 0
		}
		return width
	}
	for i, c := range text[:width] {
		if !token.IsDigit(rune(c)) && (p.fill == Digits || c != '.' || i == 0) {
			return 0
		}
	}
	if p.fill == Digits && width != p.width || width > longestNumber {
		return 0
	}
	return width
}
