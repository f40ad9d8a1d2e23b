package format

import (
	"bytes"
	"encoding/json"
	"slices"
	"strings"

	"example.com/exactcover/sudoku"
	"example.com/exactcover/sudoku/format/internal/doubt"
	"example.com/exactcover/sudoku/format/internal/draft"
	"example.com/exactcover/sudoku/format/internal/grid"
	"example.com/exactcover/sudoku/format/internal/plain"
	"example.com/exactcover/sudoku/format/internal/stencil"
	"example.com/exactcover/sudoku/format/internal/token"
)

// This file makes a stencil of a record that the general parser has read, and reads the like records with it.

// A repeater is what a [Reader] knows of how its records repeat.
type repeater struct {
	stencil  *stencil.Stencil
	list     int // the JSON list that it is for, or 0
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
	if sample, ok := r.sample(d, record, lines); ok && addHoles(&sample, d) {
		p.stencil, p.list = stencil.New(sample), r.document.List()
	}
}

// sample returns the text of a record that has some lines in all, if that is still at hand.
func (r *Reader) sample(d *draft.Draft, record *Record, lines int) (sample stencil.Sample, ok bool) {
	first := d.FirstLine
	if first == 0 {
		first = d.Line - lines + drawnLines(firstLines(r.src.Since(d.Line), lines), record.Puzzle.Clues)
	}
	sample = stencil.Sample{Text: firstLines(r.src.Since(first), lines), Offset: d.Line - first}
	before := firstLines(sample.Text, sample.Offset)
	if d.FirstLine != 0 {
		text := bytes.TrimSuffix(bytes.TrimSpace(sample.Text), []byte(","))
		ok = bytes.HasPrefix(text, []byte("{")) && json.Valid(text) && (len(text) < len(bytes.TrimSpace(sample.Text))) == (r.document.List() != 0)
	} else {
		// Grids that touch have no sure start, and the lines before one may be the solution of another.
		ok = sample.Offset > 0 && token.Count([]rune(string(before)), token.IsDigit) < draft.MinCells && r.document.List() == 0
	}
	if sample.Cells = stencil.Find(sample.Text, record.Puzzle.Clues); record.Stated != nil {
		sample.Cells = slices.Concat(sample.Cells, stencil.Find(sample.Text, record.Stated))
	}
	return sample, ok && len(sample.Cells) == len(record.Puzzle.Clues)+len(record.Stated)
}

// firstLines returns so many whole lines of text, or nil if it has fewer or they are too long for a stencil.
func firstLines(text []byte, lines int) []byte {
	end := 0
	for range lines {
		length := bytes.IndexByte(text[end:], '\n') + 1
		if end += length; length == 0 || end > longestRecord {
			return nil
		}
	}
	return text[:end]
}

// drawnLines returns how many lines a grid at the start of text has, with the one that closes its frame.
func drawnLines(text []byte, clues sudoku.Grid) int {
	cells := stencil.Find(text, clues)
	if cells == nil {
		return 0
	}
	last := cells[len(cells)-1]
	lines, rest := bytes.Count(text[:last], []byte("\n"))+1, strings.Split(string(text[last:]), "\n")[1:]
	for ; len(rest) > 0 && grid.IsRule(rest[0]); rest = rest[1:] {
		lines++
	}
	return lines
}

// addHoles opens the labels of a sample: its columns whose names say nothing, and the number in its title.
func addHoles(sample *stencil.Sample, d *draft.Draft) (ok bool) {
	for _, c := range d.Columns {
		if !c.IsJSON {
			addHole(sample, c)
		} else if draft.Named(c.Name).Heading == doubt.Facts && !strings.ContainsAny(strings.TrimPrefix(c.Text, "{"), "{[") {
			for _, match := range simpleMember().FindAllStringSubmatch(c.Text, -1) {
				addHole(sample, Column{Name: match[1], Text: match[2]})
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

var simpleMember = token.Pattern(`"([a-zA-Z_]{2,})": *"?([\w .:/-]+)`)

// addHole opens the value of a JSON member, unless its name could give it a meaning.
func addHole(sample *stencil.Sample, c Column) {
	f, key := draft.Named(c.Name), []byte(`"`+c.Name+`":`)
	if c.Text == "" || c.Use == AsSolution || f.Role < draft.None || f.Heading > doubt.Facts || bytes.Count(sample.Text, key) != 1 {
		return
	}
	_, value, _ := bytes.Cut(sample.Text, key)
	value, isString := bytes.CutPrefix(bytes.TrimLeft(value, " "), []byte(`"`))
	start := len(sample.Text) - len(value)
	hole := stencil.Hole{Span: stencil.Span{Start: start, End: start + len(c.Text)}, Fill: stencil.Number}
	if isString {
		hole.Fill = stencil.Word
	}
	if bytes.HasPrefix(value, []byte(c.Text)) && (isString && f.Role == draft.None && value[len(c.Text)] == '"' || !isString && token.IsDigit(rune(c.Text[0]))) {
		if sample.Holes = append(sample.Holes, hole); c.Use == AsLabel {
			sample.Label = hole.Span
		}
	}
}

// readRepeats takes the records that fit the stencil, and reports whether it did anything. It leaves
// the last of them to the general parser, since what follows a record may still be a part of it.
func (r *Reader) readRepeats(b *Batch, limit int) bool {
	s := r.repeater.stencil
	if s == nil || !r.document.MayStartRecord(r.repeater.list) {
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
		e := entry{line: line + s.Offset, textStart: int32(len(b.text)), other: repeated}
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
