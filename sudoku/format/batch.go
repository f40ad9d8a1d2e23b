package format

import "example.com/exactcover/sudoku"

// A Record is one puzzle of a file, or the reason why it could not be read.
type Record struct {
	// Puzzle is zero if Err is set.
	Puzzle sudoku.Puzzle
	// Stated is the solution that the file gives, or nil. Nothing has checked it.
	Stated sudoku.Grid
	// Label is the title, id or comment that goes with the puzzle, if any. It
	// is one line without control characters.
	Label string
	// Alphabet holds the symbols that the puzzle was written in.
	Alphabet Alphabet
	// File and Line say where the record starts.
	File string
	Line int
	// Err is nil or an [*Error].
	Err error
}

// A Batch is reusable memory for consecutive records of one file. Its zero
// value is ready for [Reader.ReadBatch]. One goroutine can work on it while
// another reads the next.
type Batch struct {
	puzzles []sudoku.Puzzle
	entries []entry
	file    string
	cells   []sudoku.Value // the grids of the plain records
	others  []Record       // the records that are not plain
	text    []byte         // the plain lines that have labels
	labelOf func(line string) string
}

// maxBatchRecords keeps the offsets of an entry within 32 bits.
const maxBatchRecords = 1 << 22

// An entry locates the rest of a record. It has no pointers, so that a plain
// line costs few stores and the garbage collector nothing.
type entry struct {
	line   int
	stated int32 // where a plain record's solution starts in cells; 0 for none
	other  int32 // one more than the index into others; 0 for a plain record

	textStart, textEnd int32
}

// Len returns the number of records.
func (b *Batch) Len() int { return len(b.puzzles) }

// Puzzles returns a puzzle for each record, ready for
// [sudoku.Solver.CountBatch]. That of an unreadable record is zero.
func (b *Batch) Puzzles() []sudoku.Puzzle { return b.puzzles }

// Record returns record i, whose grids are valid until b is filled again.
func (b *Batch) Record(i int) Record {
	if other := b.entries[i].other; other != 0 {
		return b.others[other-1]
	}
	e := b.entries[i]
	record := Record{Puzzle: b.puzzles[i], Stated: b.Stated(i), File: b.file, Line: e.line}
	if e.textEnd > 0 {
		record.Label = b.labelOf(string(b.text[e.textStart:e.textEnd]))
	}
	return record
}

// Err returns Record(i).Err, at less cost.
func (b *Batch) Err(i int) error {
	if other := b.entries[i].other; other != 0 {
		return b.others[other-1].Err
	}
	return nil
}

// Alphabet returns Record(i).Alphabet, at less cost.
func (b *Batch) Alphabet(i int) Alphabet {
	if other := b.entries[i].other; other != 0 {
		return b.others[other-1].Alphabet
	}
	return Canonical
}

// Stated returns Record(i).Stated, at less cost.
func (b *Batch) Stated(i int) sudoku.Grid {
	switch e := b.entries[i]; {
	case e.other != 0:
		return b.others[e.other-1].Stated
	case e.stated != 0:
		return b.cells[e.stated:][:classicCells:classicCells]
	}
	return nil
}

func (b *Batch) reset(file string) {
	clear(b.others)
	*b = Batch{puzzles: b.puzzles[:0], entries: b.entries[:0], file: file, cells: b.cells[:0], others: b.others[:0], text: b.text[:0]}
}

func (b *Batch) add(record Record) {
	b.others = append(b.others, record)
	b.puzzles = append(b.puzzles, record.Puzzle)
	b.entries = append(b.entries, entry{line: record.Line, other: int32(len(b.others))})
}

// bytes estimates the memory that the record holds.
func (r *Record) bytes() int {
	return len(r.Puzzle.Clues) + 8*len(r.Puzzle.Marks) + len(r.Stated) + len(r.Label)
}
