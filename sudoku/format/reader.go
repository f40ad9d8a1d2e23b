package format

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"example.com/exactcover/internal/textio"
	"example.com/exactcover/sudoku"
	"example.com/exactcover/sudoku/format/internal/document"
	"example.com/exactcover/sudoku/format/internal/draft"
	"example.com/exactcover/sudoku/format/internal/symbols"
	"example.com/exactcover/sudoku/format/internal/token"
)

// A Reader reads the records of one file, either one by one with
// [Reader.Scan] or, faster, with [Reader.ReadBatch].
type Reader struct {
	name     string
	hints    *draft.Hints
	unread   UnreadPolicy
	src      *textio.Reader
	document *document.Scanner
	decoder  *symbols.Decoder
	// plainShape is that of a line of 81 digits, or nil if those need the slow path.
	plainShape *sudoku.Shape

	drafts  []*draft.Draft // taken from the document, but not yet decoded
	notes   []string
	columns []Column
	records int
	// Some record has had the answer column, and some has not.
	hasAnswers, lacksAnswers bool
	size                     int   // of the latest puzzle
	lastRecord               int64 // where the latest record ended
	end                      error // what ended the document: io.EOF or a failure

	scanned Batch
	next    int
}

// NewReader returns a reader of input. The name stands in errors, and tells a
// saved game by the extension ".sdx". The error is about the settings alone.
func NewReader(input io.Reader, name string, settings Settings) (*Reader, error) {
	h, err := settings.hints(name)
	if err != nil {
		return nil, err
	}
	r := &Reader{name: name, hints: h, unread: settings.Unread, decoder: symbols.NewDecoder(h)}
	if r.src, err = textio.NewReader(input, textio.Encoding(settings.Encoding), draft.MaxBytes); err != nil {
		return nil, err
	}
	r.document = document.NewScanner(r.src, h)
	if h.Alphabet == draft.Canonical && h.Column+h.AnswerColumn == "" && h.IsSize(classicSize) {
		r.plainShape, err = r.decoder.Shape(&draft.Draft{}, classicSize)
	}
	return r, err
}

// ReadBatch replaces the records of b by up to limit more. It returns fewer
// rather than wait for a slow input or hold much more than a mebibyte of large
// puzzles, or millions of small ones. It gives either some records or an error:
// [io.EOF] at the end, or an [*Error] if the rest of the file cannot be read or
// there was no record.
func (r *Reader) ReadBatch(b *Batch, limit int) error {
	return r.ReadBatchContext(context.Background(), b, limit)
}

// ReadBatchContext is like [Reader.ReadBatch], but once ctx ends it returns the
// records so far or the context's error. It cannot interrupt a read of the input.
func (r *Reader) ReadBatchContext(ctx context.Context, b *Batch, limit int) error {
	b.reset(r.name, r.hints.KeepRows)
	limit = min(max(limit, 1), maxBatchRecords)
	for b.Len() < limit && b.bytes+len(b.text) < draft.MaxBytes {
		mustStop := len(r.drafts) == 0 && (r.end != nil || ctx.Err() != nil || r.document.WouldBlock() && b.Len() > 0)
		if len(r.drafts) == 0 {
			r.drafts = r.document.Take()
		}
		switch {
		case len(r.drafts) > 0:
			b.add(r.decode(r.drafts[0]))
			r.drafts = r.drafts[1:]
		case mustStop && b.Len() > 0:
			return nil
		case mustStop && r.end == nil:
			return ctx.Err()
		case mustStop:
			return r.failure()
		case r.src.Offset()-r.lastRecord > maxGapBytes:
			r.end = errGap
			r.document.Finish(false)
		case !r.readRepeats(b, limit):
			r.end = r.document.Step()
			r.drafts = r.document.Take()
		}
	}
	return nil
}

// readRepeats takes the records that are like those before them, and reports whether it did anything.
func (r *Reader) readRepeats(b *Batch, limit int) bool {
	if r.plainShape == nil {
		return false
	}
	before, taken, lines := b.Len(), 0, 0
	if layout := r.document.Plain(); layout != nil {
		_, _ = r.src.PeekLine() // the slow path will meet any error again
		b.plain = layout
		if taken = b.addPlain(r.src.Buffered(), r.src.Line(), r.plainShape, limit); taken > 0 {
			r.document.TookPlain()
		}
		lines = b.Len() - before
	} else if repeater, text := r.document.Repeater(); repeater != nil {
		if r.drafts = r.document.Take(); len(r.drafts) > 0 {
			return true // they come first
		}
		taken, lines = b.addRepeats(repeater, text, r.src.Line(), r.plainShape, limit)
	}
	if taken > 0 {
		r.src.DiscardLines(taken, lines)
		r.records, r.lastRecord = r.records+b.Len()-before, r.src.Offset()
	}
	return taken > 0
}

const encodingAdvice = "the text is not UTF-8, so name its encoding with --encoding"

func (r *Reader) decode(d *draft.Draft) Record {
	r.records, r.lastRecord = r.records+1, r.src.Offset()
	found, err := r.decoder.Decode(d)
	record := Record{
		Puzzle: found.Puzzle, Played: found.Played, Stated: found.Stated, StatedErr: found.StatedErr, Advice: found.Advice,
		Alphabet: Alphabet(found.Alphabet), Label: token.CleanLabel(d.Label), File: r.name, Line: d.Line, HasOwnShape: found.HasOwnShape,
	}
	if err == nil && r.unread != IgnoreUnread {
		record.Unread = d.Unread
	}
	if record.Unread != nil && r.unread == RefuseUnread {
		record, err = Record{Label: record.Label, File: r.name, Line: d.Line}, record.refusal()
	}
	if r.hints.KeepRows {
		record.Row, record.Columns = rowOf(d.Raw, r.document.Table()), d.Columns
	}
	if err != nil {
		if d.IsUndecoded {
			err = fmt.Errorf("%w; %s", err, encodingAdvice)
		}
		record.Err = &Error{File: r.name, Line: max(d.Line, d.FaultLine), Err: err}
		return record
	}
	if name := r.hints.AnswerColumn; name != "" && !token.IsNumber(name) {
		has := record.Stated != nil || record.StatedErr != nil || slices.ContainsFunc(d.Columns, func(c Column) bool { return strings.EqualFold(c.Name, name) })
		r.hasAnswers, r.lacksAnswers = r.hasAnswers || has, r.lacksAnswers || !has
	}
	r.size = found.Puzzle.Shape.Size()
	const enough = 16 // a file must not be able to fill memory with them
	for _, c := range d.Columns {
		isUnread := slices.ContainsFunc(record.Unread, func(part Part) bool { return part.Name == c.Name })
		if len(r.columns) < enough && !isUnread && !slices.ContainsFunc(r.columns, func(seen Column) bool { return seen.Name == c.Name }) {
			r.columns = append(r.columns, Column{Name: c.Name, Use: c.Use})
		}
	}
	for _, note := range d.Notes {
		if len(r.notes) < enough && !slices.Contains(r.notes, note) {
			r.notes = append(r.notes, note)
		}
	}
	return record
}

// failure returns the error of a file that has ended, which is io.EOF if it had records.
func (r *Reader) failure() error {
	switch {
	case r.end == io.EOF && r.lacksAnswers && !r.hasAnswers && r.document.Table() == nil: // a table's header has been checked
		return &Error{File: r.name, Err: fmt.Errorf("no record has the field %s", token.Quote(r.hints.AnswerColumn))}
	case r.end == io.EOF && r.records > 0, r.end == nil:
		return r.end
	case r.end == io.EOF && r.document.Undecoded > 0:
		return &Error{File: r.name, Err: fmt.Errorf("%w; %s", ErrNoPuzzle, encodingAdvice)}
	case r.end == io.EOF:
		return &Error{File: r.name, Err: ErrNoPuzzle}
	case r.src.Offset() == 0 && !errors.Is(r.end, ErrLimit):
		return &Error{File: r.name, Err: r.end}
	}
	return &Error{File: r.name, Line: r.src.Line(), Err: r.end}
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
	if err := r.failure(); err != io.EOF {
		return err
	}
	return nil
}

// Columns lists the first columns that the records so far have had, without their texts. It leaves out the unread ones.
func (r *Reader) Columns() []Column { return slices.Clone(r.columns) }

// Notes lists, a short phrase each, the defaults that were used so far where
// the file did not settle a question, and what was skipped.
func (r *Reader) Notes() []string {
	notes := slices.Clone(r.notes)
	n := r.document.Promised
	isSize := n == r.size || n*n == r.size && (r.records == 1 || !r.document.IsList()) // of the grid or of its boxes
	if r.failure() == io.EOF && n != 0 && n != r.records && !isSize {
		notes = append(notes, fmt.Sprintf("the first line says %d, but the file has %s", n, token.Plural(r.records, "record")))
	}
	return append(notes, r.document.Notes()...)
}
