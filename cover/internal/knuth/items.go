package knuth

import (
	"bytes"
	"cmp"
	"strconv"

	"example.com/exactcover/cover/internal/draft"
	"example.com/exactcover/cover/internal/scan"
)

func (r *reader) readItems(l scan.Line) error {
	r.declaredAt = cmp.Or(r.declaredAt, l.Number)
	r.Expect(min(bytes.Count(l.Text, []byte(" "))+1, draft.MaxColumns))
	for word := range l.Words {
		if word.Text[0] == '|' {
			if r.pastBar {
				return word.Errorf(`a second "|" among the items`)
			}
			if len(r.Names) == 0 {
				return word.Errorf(`no primary item comes before the "|"`)
			}
			r.pastBar = true
			if word = word.From(1); len(word.Text) == 0 {
				continue
			}
		}
		if err := r.declare(word); err != nil {
			return err
		}
	}
	return nil
}

func (r *reader) declare(word scan.Field) error {
	name, boundsText, hasBounds := r.cutBounds(word.Text)
	bounds := draft.Once
	switch {
	case len(name) == 0:
		return word.Errorf(`%s names no item: bounds go right before a name, as in "2|a", and the "|" before the secondary items needs a blank before it`, scan.Quote(word.Text))
	case bytes.ContainsAny(name, ":|"):
		return word.Errorf(`the name %s holds ":" or "|"`, scan.Quote(name))
	case hasBounds && r.pastBar:
		return word.Errorf("secondary item %s cannot have bounds", scan.Quote(name))
	case r.pastBar:
		bounds = draft.Bounds{}
	case hasBounds:
		var cause string
		if bounds, cause = parseBounds(boundsText); cause != "" {
			return word.Errorf("%s: %s", scan.Quote(word.Text), cause)
		}
	}
	r.noteDialect(word, draft.Item(len(r.Names)))
	return r.Declare(word, string(name), bounds)
}

func (r *reader) cutBounds(word []byte) (name, bounds []byte, found bool) {
	if bounds, name, found = bytes.Cut(word, []byte("|")); found {
		return name, bounds, true
	}
	if r.aaw && HasAAWBounds(word) {
		open := bytes.LastIndexByte(word, '[')
		return word[:open], word[open+1 : len(word)-1], true
	}
	return word, nil, false
}

// HasAAWBounds reports whether word is like name[u:v], which Knuth's format forbids.
func HasAAWBounds(word []byte) bool {
	open := bytes.LastIndexByte(word, '[')
	return open >= 0 && word[len(word)-1] == ']' && bytes.IndexByte(word[open:], ':') >= 0
}

// parseBounds reads "v", ":v" or "u:v", or says why it cannot.
func parseBounds(text []byte) (_ draft.Bounds, cause string) {
	lowerText, upperText, isRange := bytes.Cut(text, []byte(":"))
	if !isRange {
		upperText = lowerText
	} else if len(lowerText) == 0 {
		lowerText = []byte("0")
	}
	lower, lowerOK := scan.ParseWhole(lowerText)
	upper, upperOK := scan.ParseWhole(upperText)
	switch {
	case !lowerOK || !upperOK:
		cause = `bounds are a whole number, or two such as "1:3"`
	case max(lower, upper) > draft.MaxMultiplicity:
		cause = "a bound is above " + strconv.Itoa(draft.MaxMultiplicity) + ", which is the limit"
	case upper == 0:
		cause = "the upper bound must be at least 1"
	case lower > upper:
		cause = "the lower bound is above the upper bound"
	}
	return draft.Bounds{Min: int(lower), Max: int(upper)}, cause
}
