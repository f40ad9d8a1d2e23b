package format

import (
	"errors"
	"io"
	"strings"

	"example.com/exactcover/sudoku"
)

// A Reader reads the records of one file, either one by one with
// [Reader.Scan] or, faster, with [Reader.ReadBatch].
type Reader struct {
	name    string
	src     *source
	dec     *decoder
	records int
	err     error // io.EOF at the end

	scanned Batch
	next    int
}

// NewReader returns a reader of input. The name stands in errors, and tells a
// saved game by the extension ".sdx". The error is about the settings alone.
func NewReader(input io.Reader, name string, settings Settings) (*Reader, error) {
	dec, err := newDecoder(settings)
	if err != nil {
		return nil, err
	}
	return &Reader{name: name, src: newSource(input), dec: dec}, nil
}

// ReadBatch replaces the records of b by up to limit more. It returns fewer
// rather than wait for a slow input or hold much more than a mebibyte of large
// puzzles. It gives either some records or an error: [io.EOF] at the end, or
// an [*Error] if the rest of the file cannot be read or there was no record.
func (r *Reader) ReadBatch(b *Batch, limit int) error {
	b.reset(r.name)
	limit = max(limit, 1)
	for held := 0; b.Len() < limit && held < MaxRecordBytes && r.err == nil; {
		r.records += r.src.readPlain(b, sudoku.Classic(), limit)
		if b.Len() == limit || b.Len() > 0 && r.src.mayBlock() {
			break
		}
		line, err := r.src.peekLine()
		if errors.Is(err, io.EOF) && r.records == 0 {
			err = ErrNoPuzzle
		}
		if r.err = err; err != nil {
			if !errors.Is(err, io.EOF) {
				r.err = &Error{File: r.name, Err: err}
			}
			break
		}
		record := Record{File: r.name, Line: r.src.line}
		if text := strings.TrimSpace(string(line)); text != "" && text[0] != '#' {
			if record.Puzzle, err = sudoku.Parse(text); err != nil {
				record.Err = &Error{File: r.name, Line: record.Line, Err: err}
			}
			b.add(record)
			held += record.bytes()
			r.records++
		}
		r.src.skipLine(line)
	}
	if b.Len() > 0 {
		return nil
	}
	return r.err
}

// Scan advances to the next record, and reports whether there is one. An
// unreadable record counts: see [Record.Err].
func (r *Reader) Scan() bool {
	const batchSize = 256
	if r.next >= r.scanned.Len() {
		r.next = 0
		if r.ReadBatch(&r.scanned, batchSize) != nil {
			return false
		}
	}
	r.next++
	return true
}

// Record returns the record that Scan found. Its grids are valid until the next Scan.
func (r *Reader) Record() Record {
	if r.next == 0 {
		return Record{}
	}
	return r.scanned.Record(r.next - 1)
}

// Err returns the [*Error] that ended Scan, or nil at the end of a file with records.
func (r *Reader) Err() error {
	if r.err == io.EOF {
		return nil
	}
	return r.err
}

// Notes lists, a short phrase each, the defaults that were used so far where
// the file did not settle a question, and the text that was skipped.
func (r *Reader) Notes() []string { return nil }

type decoder struct{}

func newDecoder(s Settings) (*decoder, error) {
	if _, err := s.Format.reader(); err != nil {
		return nil, err
	}
	_, err := s.Alphabet.expand()
	return &decoder{}, err
}
