package cover

import (
	"bytes"
	"math"
	"strconv"
)

// A textReader reads Knuth's format and the aaw dialect. Both are a list of
// statements, the first declaring the items and each later one an option.
type textReader struct {
	*draft
	aaw       bool
	continued bool // the statement goes on in the next line
	length    int  // of the statement so far, in bytes

	declaredAt int  // the line of the first item
	pastBar    bool // items are now secondary
	usedIn     []int
	statement  int // numbers the statements, for usedIn
	option     pendingOption
	totalCost  Cost
	suspects   []suspect
	escaped    bool // the names are percent-encoded
	symmetries []line
}

type pendingOption struct {
	entries    []Entry
	text       []byte
	cost       Cost
	hasPrimary bool
}

func readText(d *draft) error {
	t := &textReader{draft: d, aaw: d.document.Format == FormatAAW}
	d.countEntries = t.countEntries
	if err := d.each(t.readLine); err != nil || d.partial {
		return err
	}
	if t.continued {
		return d.lines.errorAt(field{line: d.lines.number}, `the file ends after "\", which promises another line`)
	}
	t.warnOfDialect()
	t.declareSymmetries()
	return t.unescapeNames()
}

func (t *textReader) countEntries(l line) int {
	if t.aaw {
		l, _ = withoutAAWMarks(l)
	}
	if len(l.text) == 0 || l.startsWith("|") {
		return 0
	}
	return l.countWords()
}

// readComment keeps the comments that say something of the problem.
func (t *textReader) readComment(l line) {
	switch {
	case string(l.trimmed()) == escapedComment && t.statement == 0:
		t.escaped = true
	case l.startsWith(symmetryComment):
		t.symmetries = append(t.symmetries, line{bytes.Clone(l.text), l.number})
	}
}

func (t *textReader) readLine(l line) error {
	if !t.continued && l.startsWith("|") {
		t.readComment(l)
		return nil
	}
	if t.aaw {
		if l, t.continued = withoutAAWMarks(l); len(l.text) == 0 && t.length == 0 {
			return nil
		}
	}
	if t.length += len(l.text); t.length > maxLineBytes {
		return t.lines.tooLong(l.number)
	}
	read := t.readEntries
	if t.statement == 0 {
		read = t.readItems
	}
	if err := read(l); err != nil || t.continued {
		return err
	}
	t.length = 0
	if t.statement++; t.statement == 1 {
		t.usedIn = make([]int, t.builder.problem.NumItems())
		return nil
	}
	return t.endOption(l.first())
}

// withoutAAWMarks cuts off a comment, and then a mark of continuation.
func withoutAAWMarks(l line) (_ line, continued bool) {
	end, previousEnd := 0, 0
	for word := range l.words {
		if bytes.HasPrefix(word.text, []byte("//")) {
			break
		}
		previousEnd, end = end, len(word.before)+len(word.text)
		continued = word.is(`\`)
	}
	if continued {
		end = previousEnd
	}
	return line{l.text[:end], l.number}, continued
}

func (t *textReader) readItems(l line) error {
	if t.declaredAt == 0 {
		t.declaredAt = l.number
	}
	for word := range l.words {
		if word.text[0] == '|' {
			if t.pastBar {
				return t.lines.errorAt(word, `a second "|" among the items`)
			}
			if t.builder.problem.NumItems() == 0 {
				return t.lines.errorAt(word, `no primary item comes before the "|"`)
			}
			t.pastBar = true
			if word = word.from(1); len(word.text) == 0 {
				continue
			}
		}
		if err := t.declare(word); err != nil {
			return err
		}
	}
	return nil
}

func (t *textReader) declare(word field) error {
	name, boundsText, hasBounds := t.cutBounds(word.text)
	bounds := once
	switch {
	case len(name) == 0:
		return t.lines.errorAt(word, `%s names no item: bounds go right before a name, as in "2|a", and the "|" before the secondary items needs a blank before it`, quote(word.text))
	case bytes.ContainsAny(name, ":|"):
		return t.lines.errorAt(word, `the name %s holds ":" or "|"`, quote(name))
	case hasBounds && t.pastBar:
		return t.lines.errorAt(word, "secondary item %s cannot have bounds", quote(name))
	case hasBounds:
		var cause string
		if bounds, cause = parseBounds(boundsText); cause != "" {
			return t.lines.errorAt(word, "%s: %s", quote(word.text), cause)
		}
	}
	if err := t.declarable(word, name); err != nil {
		return err
	}
	if t.pastBar {
		t.noteDialect(word, t.builder.Secondary(string(name)))
	} else {
		t.noteDialect(word, t.builder.PrimaryWithin(string(name), bounds))
	}
	return nil
}

func (t *textReader) cutBounds(word []byte) (name, bounds []byte, found bool) {
	if bounds, name, found = bytes.Cut(word, []byte("|")); found {
		return name, bounds, true
	}
	if t.aaw {
		return cutAAWBounds(word)
	}
	return word, nil, false
}

// cutAAWBounds splits name[u:v].
func cutAAWBounds(word []byte) (name, bounds []byte, found bool) {
	open := bytes.LastIndexByte(word, '[')
	if open < 0 || word[len(word)-1] != ']' || bytes.IndexByte(word[open:], ':') < 0 {
		return word, nil, false
	}
	return word[:open], word[open+1 : len(word)-1], true
}

// parseBounds reads "v", ":v" or "u:v", or says why it cannot.
func parseBounds(text []byte) (_ Bounds, cause string) {
	lowerText, upperText, isRange := bytes.Cut(text, []byte(":"))
	if !isRange {
		upperText = lowerText
	} else if len(lowerText) == 0 {
		lowerText = []byte("0")
	}
	lower, lowerOK := parseWhole(lowerText)
	upper, upperOK := parseWhole(upperText)
	switch {
	case !lowerOK || !upperOK:
		cause = `bounds are a whole number, or two such as "1:3"`
	case max(lower, upper) > MaxMultiplicity:
		cause = "a bound is above " + strconv.Itoa(MaxMultiplicity) + ", which is the limit"
	case upper == 0:
		cause = "the upper bound must be at least 1"
	case lower > upper:
		cause = "the lower bound is above the upper bound"
	}
	return Bounds{Min: int(lower), Max: int(upper)}, cause
}

// parseWhole reads decimal digits. A number past 64 bits comes out as the largest uint64.
func parseWhole(text []byte) (n uint64, ok bool) {
	n, _ = strconv.ParseUint(string(text), 10, 64)
	return n, len(text) > 0 && len(bytes.Trim(text, "0123456789")) == 0
}

func (t *textReader) readEntries(l line) error {
	if t.keepText && len(l.text) > 0 {
		if len(t.option.text) > 0 {
			t.option.text = append(t.option.text, ' ')
		}
		t.option.text = append(t.option.text, l.trimmed()...)
	}
	for start, end := l.word(0); start < end; start, end = l.word(end) {
		// Nearly every word is a bare name, so that is tried first.
		item, isName := t.builder.problem.named[string(l.text[start:end])]
		if isName && t.usedIn[item] != t.statement {
			t.addEntry(item.Plain())
		} else if err := t.readOtherWord(l.span(start, end)); err != nil {
			return err
		}
	}
	return nil
}

func (t *textReader) addEntry(entry Entry) {
	t.usedIn[entry.Item] = t.statement
	t.option.entries = append(t.option.entries, entry)
	t.option.hasPrimary = t.option.hasPrimary || t.builder.problem.IsPrimary(entry.Item)
}

// readOtherWord reads a cost or a coloured item, or explains a fault.
func (t *textReader) readOtherWord(word field) error {
	if word.text[0] == '|' {
		return t.readCost(word)
	}
	name, colorName, _ := bytes.Cut(word.text, []byte(":"))
	item, declared := t.builder.problem.named[string(name)]
	switch {
	case !declared:
		return t.undeclared(word, name)
	case t.usedIn[item] == t.statement:
		return t.lines.errorAt(word, "item %s is in this option twice", quote(name))
	case t.builder.problem.IsPrimary(item):
		return t.lines.errorAt(word, "primary item %s cannot have a colour", quote(name))
	case len(colorName) == 0:
		return t.lines.errorAt(word, `no colour follows the ":" of %s`, quote(word.text))
	}
	color, known := t.builder.colors[string(colorName)]
	if !known {
		color = t.builder.Color(string(colorName))
	}
	t.addEntry(item.Colored(color))
	return nil
}

func (t *textReader) readCost(word field) error {
	cost, ok := parseWhole(word.text[1:])
	if !ok {
		return t.lines.errorAt(word, `%s is not a cost, which is a whole number such as "|5"; a comment needs a line of its own`, quote(word.text))
	}
	if cost > uint64(math.MaxInt64-t.totalCost) {
		return t.costsTooHigh(word)
	}
	t.totalCost += Cost(cost)
	t.option.cost += Cost(cost)
	return nil
}

func (t *textReader) endOption(at field) error {
	pending := t.option
	t.option = pendingOption{entries: pending.entries[:0], text: pending.text[:0]}
	if !pending.hasPrimary {
		t.drop(at, "the option holds no primary item")
		return nil
	}
	option, err := t.addOption(at, pending.text, pending.entries)
	if err == nil && pending.cost > 0 {
		t.builder.SetCost(option, pending.cost)
	}
	return err
}
