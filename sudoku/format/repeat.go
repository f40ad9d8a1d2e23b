package format

import (
	"bytes"
	"slices"
	"strings"

	"example.com/exactcover/sudoku"
	"example.com/exactcover/sudoku/format/internal/doubt"
	"example.com/exactcover/sudoku/format/internal/draft"
	"example.com/exactcover/sudoku/format/internal/plain"
	"example.com/exactcover/sudoku/format/internal/stencil"
	"example.com/exactcover/sudoku/format/internal/token"
)

// This file makes a stencil of a record that the general parser has read, and reads the like records with it.

// A repeater is what a [Reader] knows of how its records repeat.
type repeater struct {
	stencil  *stencil.Stencil
	lastLine int // of the latest record that the general parser has read
	// wait is how many more of those go by before the next try to learn. It doubles while stencils are of no use.
	wait, patience int
}

// longestRecord bounds the text of a stencil.
const longestRecord = 4 << 10

// learn may make a stencil of a record that has just been decoded.
func (r *Reader) learn(d *draft.Draft, record *Record) {
	p := &r.repeater
	lines := d.Line - p.lastLine
	if p.lastLine, p.wait = d.Line, p.wait-1; p.wait > 0 || r.records < 2 || r.plainShape == nil || r.hints.KeepRows || r.document.IsList() {
		return
	}
	p.wait, p.patience = p.patience, min(2*p.patience+1, 1<<10)
	if record.Puzzle.Shape != r.plainShape || record.Puzzle.Marks != nil || record.Alphabet != Canonical || record.StatedErr != nil ||
		record.Played.Shape != nil || len(d.Stated) > 1 || d.Unread != nil || d.Notes != nil || d.Variant != "" || d.Rules != nil {
		return
	}
	if sample, ok := sampleOf(r.src.Since(d.Line), lines, record); ok {
		before := r.src.Since(d.Line - sample.Offset)
		if sample, ok = withLinesBefore(sample, before[:max(0, len(before)-len(r.src.Since(d.Line)))]); ok && addHoles(&sample, d) {
			p.stencil = stencil.New(sample)
		}
	}
}

// sampleOf finds a record in the text that starts with its puzzle. It takes some lines in all, of which
// those after its last cell belong to the next record: the sample's Offset says how many it still lacks.
func sampleOf(text []byte, lines int, record *Record) (sample stencil.Sample, ok bool) {
	end := 0
	for range lines {
		end += bytes.IndexByte(text[end:], '\n') + 1
	}
	text = text[:min(end, longestRecord)]
	if sample.Cells = stencil.Find(text, record.Puzzle.Clues); record.Stated != nil && sample.Cells != nil {
		sample.Cells = slices.Concat(sample.Cells, stencil.Find(text, record.Stated))
	}
	if len(sample.Cells) != len(record.Puzzle.Clues)+len(record.Stated) {
		return sample, false
	}
	last := slices.Max(sample.Cells)
	rest := bytes.IndexByte(text[last:], '\n')
	sample.Text = text[:last+rest+1]
	// The line that closes a frame or an object stays with its record.
	for line := range bytes.Lines(text[len(sample.Text):]) {
		if len(line) == 1 || bytes.ContainsFunc(line, func(r rune) bool { return token.IsLetter(r) || token.IsDigit(r) || r == '{' }) {
			break
		}
		sample.Text = text[:len(sample.Text)+len(line)]
	}
	sample.Offset = lines - bytes.Count(sample.Text, []byte("\n"))
	return sample, rest >= 0
}

// withLinesBefore puts the lines that a sample lacks before it.
func withLinesBefore(sample stencil.Sample, before []byte) (_ stencil.Sample, ok bool) {
	sample.Text = slices.Concat(before, sample.Text)
	for i := range sample.Cells {
		sample.Cells[i] += len(before)
	}
	// They may not be a part of the record before, such as its solution. Grids that touch have no sure start.
	hasStart := sample.Offset > 0 || sample.Text[0] == '{'
	return sample, hasStart && bytes.Count(before, []byte("\n")) == sample.Offset && token.Count([]rune(string(before)), token.IsDigit) < draft.MinCells && len(sample.Text) <= longestRecord
}

// addHoles opens the labels of a sample: its columns whose names say nothing, and the number in its title.
func addHoles(sample *stencil.Sample, d *draft.Draft) (ok bool) {
	for _, c := range d.Columns {
		f, key := draft.Named(c.Name), []byte(`"`+c.Name+`":`)
		start := bytes.Index(sample.Text, key) + len(key)
		if c.IsJSON || c.Use == AsSolution || f.Heading > doubt.Facts || bytes.Count(sample.Text, key) != 1 {
			continue
		}
		start = len(sample.Text) - len(bytes.TrimLeft(sample.Text[start:], " "))
		hole := stencil.Hole{Fill: stencil.Number}
		if sample.Text[start] == '"' && f.Role == draft.None {
			start, hole.Fill = start+1, stencil.Word
		} else if c.Text == "" || !token.IsDigit(rune(c.Text[0])) || f.Role < draft.None {
			continue
		}
		if hole.Span = (stencil.Span{Start: start, End: start + len(c.Text)}); c.Text != "" && bytes.HasPrefix(sample.Text[start:], []byte(c.Text)) {
			if sample.Holes = append(sample.Holes, hole); c.Use == AsLabel {
				sample.Label = hole.Span
			}
		}
	}
	if d.Label == "" || sample.Label.End > 0 {
		return true
	}
	start := bytes.Index(sample.Text, []byte(d.Label))
	sample.Label = stencil.Span{Start: start, End: start + len(d.Label)}
	words := strings.TrimRightFunc(d.Label, token.IsDigit)
	if isNumbered := words != d.Label && strings.TrimRight(words, " #") != words && d.Columns == nil; isNumbered {
		sample.Holes = append(sample.Holes, stencil.Hole{Span: stencil.Span{Start: start + len(words), End: sample.Label.End}, Fill: stencil.Digits})
	}
	return bytes.Count(sample.Text, []byte(d.Label)) == 1
}

// readRepeats takes the records that fit the stencil, and reports whether it did anything. It leaves
// the last of them to the general parser, since what follows a record may still be a part of it.
func (r *Reader) readRepeats(b *Batch, limit int) bool {
	s := r.repeater.stencil
	if s == nil || !r.document.MayStartRecord() {
		return false
	}
	var cells [2 * plain.Cells]sudoku.Value
	text := r.src.Ahead(2 * longestRecord)
	length, _ := s.Read(cells[:], text)
	if length == 0 {
		return false
	}
	if next, _ := s.Read(cells[:], text[length:]); next == 0 || !r.document.StartRecord(text[:bytes.IndexByte(text, '\n')]) {
		return false
	}
	if r.drafts = r.document.Take(); len(r.drafts) > 0 {
		return true // they come first
	}
	before := b.Len()
	taken := b.addRepeats(s, text, r.src.Line(), r.plainShape, limit)
	n := b.Len() - before
	r.src.DiscardLines(taken, n*s.Lines)
	r.records, r.lastRecord = r.records+n, r.src.Offset()
	r.repeater.lastLine = r.src.Line() - s.Lines + s.Offset
	if n > 1 {
		r.repeater.wait, r.repeater.patience = 3, 0
	}
	return true
}

// addRepeats takes records from text, whose first line has that number, until b has limit
// or the next but one does not fit the stencil. It returns the bytes taken.
func (b *Batch) addRepeats(s *stencil.Stencil, text []byte, line int, shape *sudoku.Shape, limit int) (taken int) {
	used, size := len(b.cells), s.Grids*plain.Cells
	cells := slices.Grow(b.cells, min(len(text), size*(limit-b.Len()))+2*size)
	cells = cells[:cap(cells)]
	length, label := s.Read(cells[used:], text)
	for b.Len() < limit {
		next, nextLabel := s.Read(cells[used+size:], text[taken+length:])
		if next == 0 {
			break
		}
		e := entry{line: line + s.Offset, textStart: int32(len(b.text)), isLabel: true}
		b.text = append(b.text, text[taken:][label.Start:label.End]...)
		if e.textEnd = int32(len(b.text)); s.Grids == 2 {
			e.stated = int32(used + plain.Cells)
		}
		b.entries, b.puzzles = append(b.entries, e), append(b.puzzles, sudoku.Puzzle{Shape: shape, Clues: cells[used:][:plain.Cells:plain.Cells]})
		taken, used, line, length, label = taken+length, used+size, line+s.Lines, next, nextLabel
	}
	b.cells = cells[:used]
	return taken
}
