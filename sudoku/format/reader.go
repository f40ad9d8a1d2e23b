package format

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
)

// A Reader reads the records of one file, either one by one with
// [Reader.Scan] or, faster, with [Reader.ReadBatch].
type Reader struct {
	// A file is lines of text, in which a bracket may open a literal and a first
	// "<" an XML document. The parser of each makes drafts, and the decoder makes
	// records of them.

	name    string
	src     *source
	decoder *decoder
	text    textParser
	labelOf func(line string) string
	nested  stepper // the literal or document that is open, if any

	queue      []Record
	records    int
	lastRecord int64 // where the latest record ended
	err        error // io.EOF at the end

	scanned Batch
	next    int
}

// A stepper parses a nested notation, one token at a call.
type stepper interface {
	step() (done bool, err error)
	// abandon hands over the whole records that came before an error.
	abandon()
}

// NewReader returns a reader of input. The name stands in errors, and tells a
// saved game by the extension ".sdx". The error is about the settings alone.
func NewReader(input io.Reader, name string, settings Settings) (*Reader, error) {
	d, err := newDecoder(settings)
	if err != nil {
		return nil, err
	}
	plainName := strings.TrimSuffix(strings.ToLower(name), ".gz")
	if d.format == Auto && strings.HasSuffix(plainName, ".sdx") {
		d.format = SDX
	}
	r := &Reader{name: name, src: newSource(input), decoder: d}
	r.text = textParser{decoder: d, titles: titler{out: r.enqueue}, taggedComments: strings.HasSuffix(plainName, ".sdk")}
	r.labelOf = r.label
	return r, nil
}

// ReadBatch replaces the records of b by up to limit more. It returns fewer
// rather than wait for a slow input or hold much more than a mebibyte of large
// puzzles, or millions of small ones. It gives either some records or an error:
// [io.EOF] at the end, or an [*Error] if the rest of the file cannot be read or
// there was no record.
func (r *Reader) ReadBatch(b *Batch, limit int) error {
	b.reset(r.name)
	limit = min(max(limit, 1), maxBatchRecords)
	for held := 0; b.Len() < limit && held+len(b.text) < maxRecordBytes; {
		switch {
		case len(r.queue) > 0:
			b.add(r.queue[0])
			held += r.queue[0].bytes()
			r.queue = r.queue[1:]
		case r.err != nil && b.Len() == 0:
			return r.err
		case r.err != nil, b.Len() > 0 && r.mayBlock():
			return nil
		case !r.readPlain(b, limit):
			if err := r.step(); err != nil {
				r.finish(err)
			}
		}
	}
	return nil
}

func (r *Reader) mayBlock() bool {
	const tokenBytes = 4096 // a nested notation needs only its next token, not a line
	return r.src.mayBlock() && (r.nested == nil || len(r.src.buffered()) < tokenBytes)
}

// readPlain takes the fast path if it can, and reports whether it did.
func (r *Reader) readPlain(b *Batch, limit int) bool {
	if r.nested != nil || !r.text.takesPlainLines() {
		return false
	}
	r.src.awaitLine()
	n, table := 0, r.text.table
	if table == nil || table.hasPlainColumns() {
		n = r.src.readPlain(b, r.decoder.plainShape, limit)
	}
	if n == 0 {
		n = r.src.readLabeled(b, r.decoder.plainShape, table, limit)
		b.labelOf = r.labelOf
	}
	if n > 0 {
		r.records, r.lastRecord = r.records+n, r.src.offset()
		r.text.sawLine(classicCells, "")
	}
	return n > 0
}

// label reads a line of the fast path again. It uses only what no longer changes after the first record.
func (r *Reader) label(line string) string {
	if table := r.text.table; table != nil {
		return cleanLabel(r.decoder.readRecord(table, textLine{text: line}).label)
	}
	return cleanLabel(r.decoder.readLine(textLine{text: line}).label)
}

// step consumes a line or a token.
func (r *Reader) step() error {
	if r.src.offset()-r.lastRecord > maxGapBytes {
		return errGap
	}
	if r.nested != nil {
		done, err := r.nested.step()
		if done {
			r.nested = nil
		}
		return err
	}
	line, err := r.src.peekLine()
	if len(line) > 0 && r.openNested(line) {
		return nil
	}
	if err == nil {
		err = refuseZeros(line)
	}
	if err != nil {
		return err
	}
	err = r.text.feed(textLine{number: r.src.line, text: normalize(line)})
	r.src.skipLine(line)
	return err
}

// openNested starts the literal or document that begins on line, if one does.
func (r *Reader) openNested(line []byte) bool {
	format := r.decoder.format
	if (format == Auto || format == XML) && !r.text.started && startsXML(line) {
		r.nested = newXMLParser(r.src, &tree{decoder: r.decoder, out: r.text.emit})
		return true
	}
	if format != Auto && format != JSON && format != Pencilmarks || !r.text.takesLiterals() {
		return false
	}
	start := literalStart(line, format == JSON)
	if start < 0 {
		return false
	}
	r.text.beforeLiteral(textLine{number: r.src.line, text: variableName(line[:start])})
	r.src.skip(start)
	r.nested = &literalParser{src: r.src, tree: &tree{decoder: r.decoder, out: r.text.emit}}
	return true
}

func (r *Reader) enqueue(d *draft) {
	record, err := r.decoder.decode(d)
	record.File, record.Line, record.Label = r.name, d.line, cleanLabel(d.label)
	if err != nil {
		record.Err = &Error{File: r.name, Line: d.lineOf(err), Err: err}
	}
	r.queue = append(r.queue, record)
	r.records, r.lastRecord = r.records+1, r.src.offset()
}

// finish hands over what the parsers still hold, and settles the last error.
func (r *Reader) finish(cause error) {
	if r.nested != nil {
		r.nested.abandon()
	}
	r.text.finish(cause == io.EOF)
	switch {
	case cause == io.EOF && r.records > 0:
		if promised := r.text.promised; promised != 0 && promised != r.records {
			r.decoder.note(fmt.Sprintf("the first line says %d, but the file has %s", promised, plural(r.records, "record")))
		}
		r.err = io.EOF
	case cause == io.EOF:
		r.err = &Error{File: r.name, Err: ErrNoPuzzle}
	case r.src.offset() == 0 && !errors.Is(cause, ErrLimit):
		r.err = &Error{File: r.name, Err: cause}
	default:
		r.err = &Error{File: r.name, Line: r.src.line, Err: cause}
	}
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
// the file did not settle a question, and what was skipped.
func (r *Reader) Notes() []string {
	return append(slices.Clone(r.decoder.notes), r.text.titles.notes()...)
}
