// Package knuth reads Knuth's format and the aaw dialect. Both are a list of
// statements, the first declaring the items and each later one an option.
package knuth

import (
	"bytes"

	"example.com/exactcover/cover/internal/draft"
	"example.com/exactcover/cover/internal/scan"
)

type reader struct {
	*draft.Draft
	aaw       bool
	continued bool // the statement goes on in the next line
	length    int  // of the statement so far, in bytes

	declaredAt int  // the line of the first item
	pastBar    bool // items are now secondary
	pastItems  bool
	known      wordTable
	text       []byte // of the option so far

	suspects   []suspect
	escaped    bool // the names are percent-encoded
	symmetries []declaration
}

// Read reads Knuth's format.
func Read(lines *scan.Lines, d *draft.Draft) error { return (&reader{Draft: d}).read(lines) }

// ReadAAW reads the aaw dialect.
func ReadAAW(lines *scan.Lines, d *draft.Draft) error {
	return (&reader{Draft: d, aaw: true}).read(lines)
}

func (r *reader) read(lines *scan.Lines) error {
	if err := lines.Each(r.readLine); err != nil || lines.Partial {
		return err
	}
	if r.continued {
		return lines.End().Errorf(`the file ends after "\", which promises another line`)
	}
	r.warnOfDialect()
	r.declareSymmetries()
	return r.unescapeNames()
}

func (r *reader) readLine(l scan.Line) (err error) {
	indent := len(l.Text) - len(l.Trimmed())
	if !r.continued && l.Text[indent] == '|' {
		r.readComment(l, indent)
		return nil
	}
	if r.aaw {
		if l = r.withoutAAWMarks(l); len(l.Text) == 0 && r.length == 0 {
			return nil
		}
	}
	if r.length += len(l.Text); r.length > scan.MaxLineBytes {
		return scan.TooLong(l.Number)
	}
	if r.pastItems {
		err = r.readEntries(l)
	} else {
		err = r.readItems(l)
	}
	if err != nil || r.continued {
		return err
	}
	text := r.text
	r.length, r.text = 0, text[:0]
	if !r.pastItems {
		r.pastItems, r.known = true, newWordTable(len(r.Names))
		return nil
	}
	return r.EndOption(l.Span(indent, indent), text, "the option holds no primary item")
}

// withoutAAWMarks cuts off a comment, and then a mark of continuation.
func (r *reader) withoutAAWMarks(l scan.Line) scan.Line {
	end, previousEnd := 0, 0
	r.continued = false
	for word := range l.Words {
		if bytes.HasPrefix(word.Text, []byte("//")) {
			r.readComment(l, len(word.Before))
			break
		}
		previousEnd, end = end, len(word.Before)+len(word.Text)
		r.continued = word.Is(`\`)
	}
	if r.continued {
		end = previousEnd
	}
	l.Text = l.Text[:end]
	return l
}

func (r *reader) readEntries(l scan.Line) error {
	// A line that is just as its option would be written need not be kept.
	isPlain := !r.aaw && !r.escaped
	for at := 0; at < len(l.Text); {
		// Nearly every word has been met before.
		key, length := keyOf(l.Text[at:])
		slot := r.known.find(key)
		if slot != nil && slot.key == key && r.Add(slot.entry) {
			at += length + 1
			continue
		}
		start, end := l.Word(at)
		entry, err := r.readWord(l.Span(start, end))
		if err != nil {
			return err
		}
		if entry == noEntry || start != at {
			isPlain = false
		} else if end == at+length {
			r.known.add(slot, knownWord{key, entry})
		}
		if at = end; at < len(l.Text) && l.Text[at] == ' ' {
			at++
		}
	}
	if r.KeepText && !isPlain && len(l.Text) > 0 {
		if len(r.text) > 0 {
			r.text = append(r.text, ' ')
		}
		r.text = append(r.text, l.Trimmed()...)
	}
	return nil
}

var noEntry = draft.Entry{Item: -1}

// readWord adds an entry to the option and returns it, or adds a cost.
func (r *reader) readWord(word scan.Field) (draft.Entry, error) {
	if word.Text[0] == '|' {
		return noEntry, r.readCost(word)
	}
	name, color, isColored := bytes.Cut(word.Text, []byte(":"))
	item, declared := r.Named[string(name)]
	entry := draft.Entry{Item: item}
	switch {
	case !declared:
		return noEntry, r.undeclared(word, name)
	case !isColored:
	case r.IsPrimary(item):
		return noEntry, word.Errorf("primary item %s cannot have a colour", scan.Quote(name))
	case len(color) == 0:
		return noEntry, word.Errorf(`no colour follows the ":" of %s`, scan.Quote(word.Text))
	default:
		entry.Color = r.Color(color)
	}
	if !r.Add(entry) {
		return noEntry, word.Errorf("item %s is in this option twice", scan.Quote(name))
	}
	return entry, nil
}

func (r *reader) readCost(word scan.Field) error {
	cost, ok := scan.ParseWhole(word.Text[1:])
	if !ok {
		return word.Errorf(`%s is not a cost, which is a whole number such as "|5"; a comment needs a line of its own`, scan.Quote(word.Text))
	}
	return r.AddCost(word, cost)
}
