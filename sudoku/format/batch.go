package format

import (
	"bytes"
	"slices"
	"strings"

	"example.com/exactcover/sudoku"
	"example.com/exactcover/sudoku/format/internal/document"
	"example.com/exactcover/sudoku/format/internal/draft"
	"example.com/exactcover/sudoku/format/internal/plain"
	"example.com/exactcover/sudoku/format/internal/stencil"
	"example.com/exactcover/sudoku/format/internal/table"
	"example.com/exactcover/sudoku/format/internal/token"
)

// A Record is one puzzle of a file, or the reason why it could not be read.
type Record struct {
	// Puzzle is zero if Err is set.
	Puzzle sudoku.Puzzle
	// Stated is the solution that the file gives, or nil. Nothing has checked it,
	// except that of several the first wrong one is taken.
	Stated sudoku.Grid
	// Label is the title, id or comment that goes with the puzzle, if any. It is
	// one line without control characters, and UTF-8 if the file is.
	Label string
	// Alphabet holds the symbols that the puzzle was written in.
	Alphabet Alphabet
	// File and Line say where the record starts.
	File string
	Line int
	// Err is nil or an [*Error].
	Err error

	// Unread is what the record holds that may be a rule, and is not in Puzzle. If there
	// is any, a verdict on Puzzle may not hold for the record: see [Record.Qualify].
	Unread Parts
	// HasOwnShape says that the layout came with the record, and not from the [Settings] or the defaults.
	HasOwnShape bool
	// StatedErr says why the solution that the file gives is not a full grid. Stated is then nil.
	StatedErr error
	// Played is the position of a saved game: the givens and the player's entries, which may
	// clash, with any pencilmarks. Its Shape is nil if the player has added nothing.
	Played sudoku.Puzzle
	// Advice names the boxes that fit, if the clues clash under the default ones.
	Advice string
	// Row is zero unless [Settings.KeepRows] is set.
	Row Row
	// Columns are the named fields beside the puzzle and its shape. They are nil unless [Settings.KeepRows] is set.
	Columns []Column
}

// A Column is a named field of a record: its Name, its Text as written, whether that IsJSON rather than a string, and its Use.
type Column = draft.Column

// The uses of a [Column].
const (
	Unused     = draft.Unused
	AsLabel    = draft.AsLabel
	AsSolution = draft.AsSolution
)

// A Row is a record as it was written.
type Row struct {
	// Text is a line, a row of a table or a line of JSON Lines, without its
	// ending. It is empty for a drawn grid and for a part of a larger literal.
	Text string
	// Header is the first line of its table, if it has one.
	Header string
	// Separator stands between its columns. It is 0 if there are none.
	Separator rune
}

func rowOf(text string, t *table.Table) Row {
	if t != nil {
		return Row{Text: text, Header: t.Header.Raw, Separator: rune(t.Delimiter)}
	}
	if delimiter, count := token.Delimiter(text); count > 0 && !strings.HasPrefix(text, "{") {
		return Row{Text: text, Separator: rune(delimiter[0])}
	}
	return Row{Text: text}
}

// A Batch is reusable memory for consecutive records of one file. Its zero
// value is ready for [Reader.ReadBatch]. One goroutine can work on it while
// another reads the next.
type Batch struct {
	puzzles  []sudoku.Puzzle
	entries  []entry
	file     string
	keepRows bool

	others []Record // the records that are not plain
	bytes  int      // about what they hold

	cells []sudoku.Value // the grids of the plain records
	text  []byte         // their lines, if those have labels or are to be kept
	plain *document.Plain
}

// maxBatchRecords keeps the offsets of an entry within 32 bits.
const maxBatchRecords = 1 << 22

// An entry locates the rest of a record. It has no pointers, so that a plain
// line costs few stores and the garbage collector nothing.
type entry struct {
	line   int
	stated int32 // where a plain record's solution starts in cells; 0 for none
	other  int32 // one more than the index into others; 0 for a plain line, or repeated

	textStart, textEnd int32 // its line or, if it is repeated, its label
}

// repeated marks the entry of a record that came from a [stencil.Repeater].
const repeated = -1

// Len returns the number of records.
func (b *Batch) Len() int { return len(b.puzzles) }

// Puzzles returns a puzzle for each record, ready for
// [sudoku.Solver.CountBatch]. That of an unreadable record is zero.
func (b *Batch) Puzzles() []sudoku.Puzzle { return b.puzzles }

// Record returns record i, whose grids are valid until b is filled again.
func (b *Batch) Record(i int) Record {
	e := b.entries[i]
	if e.other > 0 {
		return *b.other(i)
	}
	record := Record{Puzzle: b.puzzles[i], Stated: b.Stated(i), File: b.file, Line: e.line, Row: b.Row(i)}
	if record.Label = b.Label(i); b.keepRows {
		record.Columns = b.plain.Read(record.Row.Text).Columns
	}
	return record
}

// Place returns the File and the Line of Record(i), at less cost.
func (b *Batch) Place(i int) (file string, line int) { return b.file, b.entries[i].line }

// Label returns Record(i).Label, at less cost.
func (b *Batch) Label(i int) string {
	e := &b.entries[i]
	if e.textEnd == e.textStart {
		return b.other(i).Label
	}
	text := string(b.text[e.textStart:e.textEnd])
	if e.other == repeated {
		return token.CleanLabel(token.Normalize(text))
	}
	return token.CleanLabel(b.plain.Label(text))
}

// HasOwnShape returns Record(i).HasOwnShape, at less cost.
func (b *Batch) HasOwnShape(i int) bool { return b.other(i).HasOwnShape }

// plainRecord has the fields that all plain records share. It is never written.
var plainRecord Record

func (b *Batch) other(i int) *Record {
	if len(b.others) == 0 {
		return &plainRecord
	}
	if other := b.entries[i].other; other > 0 {
		return &b.others[other-1]
	}
	return &plainRecord
}

// Err returns Record(i).Err, at less cost.
func (b *Batch) Err(i int) error { return b.other(i).Err }

// Alphabet returns Record(i).Alphabet, at less cost.
func (b *Batch) Alphabet(i int) Alphabet { return b.other(i).Alphabet }

// StatedErr returns Record(i).StatedErr, at less cost.
func (b *Batch) StatedErr(i int) error { return b.other(i).StatedErr }

// Unread returns Record(i).Unread, at less cost.
func (b *Batch) Unread(i int) Parts { return b.other(i).Unread }

// Advice returns Record(i).Advice, at less cost.
func (b *Batch) Advice(i int) string { return b.other(i).Advice }

// Stated returns Record(i).Stated, at less cost.
func (b *Batch) Stated(i int) sudoku.Grid {
	if at := b.entries[i].stated; at != 0 {
		return b.cells[at:][:plain.Cells:plain.Cells]
	}
	return b.other(i).Stated
}

// Row returns Record(i).Row, at less cost.
func (b *Batch) Row(i int) Row {
	if e := b.entries[i]; e.other == 0 && b.keepRows {
		return rowOf(string(b.text[e.textStart:e.textEnd]), b.plain.Table)
	}
	return b.other(i).Row
}

func (b *Batch) reset(file string, keepRows bool) {
	clear(b.others)
	*b = Batch{puzzles: b.puzzles[:0], entries: b.entries[:0], file: file, keepRows: keepRows, cells: b.cells[:0], others: b.others[:0], text: b.text[:0]}
}

func (b *Batch) add(r Record) {
	b.others, b.puzzles = append(b.others, r), append(b.puzzles, r.Puzzle)
	b.entries = append(b.entries, entry{line: r.Line, other: int32(len(b.others))})
	b.bytes += len(r.Puzzle.Clues) + 8*len(r.Puzzle.Marks) + len(r.Stated) + len(r.Label) + len(r.Row.Text)
}

// addPlain takes lines from text, the first of which has that number, until b has
// limit records or the next line is of another kind. It returns the bytes taken.
func (b *Batch) addPlain(text []byte, line int, shape *sudoku.Shape, limit int) (taken int) {
	used := len(b.cells)
	cells := slices.Grow(b.cells, min(len(text), 2*plain.Cells*(limit-b.Len()))+2*plain.Cells)
	cells = cells[:cap(cells)]
	n, most := b.Len(), min(limit, b.Len()+len(text)/plain.Cells)
	puzzles, entries := slices.Grow(b.puzzles, most-n)[:most], slices.Grow(b.entries, most-n)[:most]
	for ; n < most; n, line = n+1, line+1 {
		rest, e, grids := text[taken:], &entries[n], 0
		if *e = (entry{line: line}); b.plain.IsBare {
			grids = plain.Bare(cells[used:], rest)
		}
		end := grids*(plain.Cells+1) - 1
		if grids == 0 || b.keepRows {
			if end = bytes.IndexByte(rest, '\n'); grids == 0 && end >= 0 {
				grids = b.plain.Labeled(cells[used:], rest[:end])
			}
			if grids == 0 {
				break
			}
			e.textStart, e.textEnd = int32(len(b.text)), int32(len(b.text)+end)
			b.text = append(b.text, rest[:end]...)
		}
		if grids == 2 {
			e.stated = int32(used + plain.Cells)
		}
		p := &puzzles[n]
		p.Shape, p.Clues, p.Marks = shape, cells[used:][:plain.Cells:plain.Cells], nil
		taken, used = taken+end+1, used+grids*plain.Cells
	}
	b.puzzles, b.entries, b.cells = puzzles[:n], entries[:n], cells[:used]
	return taken
}

// addRepeats is like addPlain, for the records that a repeater reads. It returns the lines that have ended as well.
func (b *Batch) addRepeats(r stencil.Repeater, text []byte, line int, shape *sudoku.Shape, limit int) (taken, lines int) {
	b.cells = slices.Grow(b.cells, min(len(text), 2*plain.Cells*(limit-b.Len()))+2*plain.Cells)
	for b.Len() < limit {
		used := len(b.cells)
		m := r.Read(b.cells[used:cap(b.cells)], text[taken:])
		if m.Length == 0 {
			break
		}
		e := entry{line: line + lines + m.Lines, other: repeated, textStart: int32(len(b.text)), textEnd: int32(len(b.text) + len(m.Label))}
		if b.cells, b.text = b.cells[:used+m.Grids*plain.Cells], append(b.text, m.Label...); m.Grids == 2 {
			e.stated = int32(used + plain.Cells)
		}
		b.entries, b.puzzles = append(b.entries, e), append(b.puzzles, sudoku.Puzzle{Shape: shape, Clues: b.cells[used:][:plain.Cells:plain.Cells]})
		taken, lines = taken+m.Length, lines+bytes.Count(text[taken:][:m.Length], []byte("\n"))
	}
	return taken, lines
}
