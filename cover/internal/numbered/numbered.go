// Package numbered reads the formats whose items are the numbers 1 to N, and
// whose options are lists of them.
package numbered

import (
	"bytes"
	"slices"
	"strconv"

	"example.com/exactcover/cover/internal/draft"
	"example.com/exactcover/cover/internal/scan"
)

type reader struct {
	*draft.Draft
	promised   uint64 // options
	promisedAt int    // the line that says so, or 0
}

func (r *reader) declareItems(word scan.Field) (err error) {
	n, ok := scan.ParseWhole(word.Text)
	if !ok || n < 1 || n > draft.MaxColumns {
		return word.Errorf("%s is not a number of items from 1 to %d, which is the limit", scan.Quote(word.Text), draft.MaxColumns)
	}
	r.Expect(int(n))
	for i := 1; i <= int(n) && err == nil; i++ {
		err = r.Declare(word, strconv.Itoa(i), draft.Once)
	}
	return err
}

func (r *reader) addItem(word scan.Field) error {
	n, ok := scan.ParseWhole(word.Text)
	switch {
	case !ok || n < 1 || n > uint64(len(r.Names)):
		return word.Errorf("%s is not an item, which is a number from 1 to %d", scan.Quote(word.Text), len(r.Names))
	case !r.Add(draft.Entry{Item: draft.Item(n - 1)}):
		return word.Errorf("item %d is in this option twice", n)
	}
	return nil
}

func (r *reader) checkPromise(lines *scan.Lines) error {
	if read := uint64(r.NumRead()); r.promisedAt > 0 && (read > r.promised || read < r.promised && !lines.Partial) {
		return lines.End().Errorf("line %d promises %d options, but the file has %d", r.promisedAt, r.promised, read)
	}
	return nil
}

// IsProblemLine reports whether l starts with "p ec".
func IsProblemLine(l scan.Line) bool {
	_, end := l.Word(0)
	return l.First().Is("p") && l.Span(l.Word(end)).Is("ec")
}

// ReadEC reads "p ec ITEMS [OPTIONS]", a line "s 1 4 7" for each option, and
// comments that start with "c".
func ReadEC(lines *scan.Lines, d *draft.Draft) error {
	r := &reader{Draft: d}
	if err := lines.Each(r.readECLine); err != nil {
		return err
	}
	return r.checkPromise(lines)
}

func (r *reader) readECLine(l scan.Line) error {
	first := l.First()
	switch {
	case first.Is("c"):
		return nil
	case first.Is("s") && len(r.Names) > 0:
		for start, end := l.Word(len(first.Before) + 1); start < end; start, end = l.Word(end) {
			if err := r.addItem(l.Span(start, end)); err != nil {
				return err
			}
		}
		return r.EndOption(first, l.Trimmed(), "the option holds no item")
	case IsProblemLine(l) && len(r.Names) == 0:
		words := slices.Collect(scan.Line{Text: bytes.TrimRight(l.Text, ",; "), Number: l.Number}.Words)
		whole := len(words) == 3
		if len(words) == 4 {
			r.promised, whole = scan.ParseWhole(words[3].Text)
			r.promisedAt = l.Number
		}
		if whole {
			return r.declareItems(words[2])
		}
	}
	return first.Errorf(`this format has one line "p ec N", then lines such as "s 1 2", and comments that start with "c"`)
}

// An orLibReader knows what the next number is.
type orLibReader struct {
	reader
	costed bool   // the option has had its cost
	left   uint64 // items of the option, once it has had its length
}

// ReadORLib reads a stream of numbers, in lines of any length: the numbers of
// items and of options, then for each option its cost, its length and its items.
func ReadORLib(lines *scan.Lines, d *draft.Draft) error {
	r := &orLibReader{reader: reader{Draft: d}}
	if err := lines.Each(r.readLine); err != nil {
		return err
	}
	if !lines.Partial && (r.costed || r.promisedAt == 0) {
		return lines.End().Errorf("the file is cut short: it ends where a number is due")
	}
	return r.checkPromise(lines)
}

func (r *orLibReader) readLine(l scan.Line) (err error) {
	for start, end := l.Word(0); start < end && err == nil; start, end = l.Word(end) {
		err = r.readNumber(l.Span(start, end))
	}
	return err
}

func (r *orLibReader) readNumber(word scan.Field) error {
	switch n, ok := scan.ParseWhole(word.Text); {
	case !ok:
		return word.Errorf("%s is not a whole number", scan.Quote(word.Text))
	case len(r.Names) == 0:
		return r.declareItems(word)
	case r.promisedAt == 0:
		if r.promised, r.promisedAt = n, word.Line; n > draft.MaxEntries {
			return draft.TooManyEntries(word)
		}
	case !r.costed:
		r.costed = true
		return r.AddCost(word, n)
	case r.left == 0:
		if r.left = n; n < 1 || n > uint64(len(r.Names)) {
			return word.Errorf("an option cannot hold %s of %d items", word.Text, len(r.Names))
		}
	default:
		r.left--
		if err := r.addItem(word); err != nil || r.left > 0 {
			return err
		}
		r.costed = false
		return r.EndOption(word, nil, "")
	}
	return nil
}
