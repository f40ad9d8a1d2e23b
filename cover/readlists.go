package cover

import (
	"math"
	"strconv"
)

// A listReader reads the formats whose items are the numbers 1 to N, and whose
// options are lists of them.
type listReader struct {
	*draft
	usedIn  []int // per item, the last list to hold it
	lists   int   // ended so far
	entries []Entry
}

func (r *listReader) declareItems(word field) error {
	n, ok := parseWhole(word.text)
	if !ok || n < 1 || n > maxColumns {
		return r.lines.errorAt(word, "%s is not a number of items from 1 to %d, which is the limit", quote(word.text), maxColumns)
	}
	r.usedIn = make([]int, n)
	for i := range r.usedIn {
		r.builder.Primary(strconv.Itoa(i + 1))
	}
	return nil
}

func (r *listReader) addItem(word field) error {
	n, ok := parseWhole(word.text)
	switch {
	case !ok || n < 1 || n > uint64(len(r.usedIn)):
		return r.lines.errorAt(word, "%s is not an item, which is a number from 1 to %d", quote(word.text), len(r.usedIn))
	case r.usedIn[n-1] == r.lists+1:
		return r.lines.errorAt(word, "item %d is in this option twice", n)
	}
	r.usedIn[n-1] = r.lists + 1
	r.entries = append(r.entries, Item(n-1).Plain())
	return nil
}

func (r *listReader) endList(at field, text []byte, cost Cost) error {
	entries := r.entries
	r.entries, r.lists = entries[:0], r.lists+1
	if len(entries) == 0 {
		r.drop(at, "the option holds no item")
		return nil
	}
	option, err := r.addOption(at, text, entries)
	if err == nil && cost > 0 {
		r.builder.SetCost(option, cost)
	}
	return err
}

// checkLists compares the options read with the number that a line promised.
func (r *listReader) checkLists(promised uint64, line int) error {
	if read := uint64(r.lists); read > promised || read < promised && !r.partial {
		return r.lines.errorAt(field{line: r.lines.number}, "line %d promises %d options, but the file has %d", line, promised, read)
	}
	return nil
}

func isProblemLine(l line) bool {
	_, end := l.word(0)
	return l.first().is("p") && l.span(l.word(end)).is("ec")
}

// readEC reads "p ec ITEMS [OPTIONS]", a line "s 1 4 7" for each option, and
// comments that start with "c".
func readEC(d *draft) error {
	r := &listReader{draft: d}
	d.countEntries = func(l line) int { return l.countWords() - 1 }
	var options uint64
	promisedAt := 0
	err := d.each(func(l line) (err error) {
		var words []field
		switch first := l.first(); {
		case first.is("c"):
			return nil
		case first.is("s") && r.usedIn != nil:
			for start, end := l.word(len(first.before) + 1); start < end && err == nil; start, end = l.word(end) {
				err = r.addItem(l.span(start, end))
			}
			if err != nil {
				return err
			}
			return r.endList(first, l.trimmed(), 0)
		case isProblemLine(l) && r.usedIn == nil:
			words = splitCells(nil, l, 0)
		}
		whole := len(words) == 3
		if len(words) == 4 {
			options, whole = parseWhole(words[3].text)
			promisedAt = l.number
		}
		if !whole {
			return d.lines.errorAt(l.first(), `this format has one line "p ec N", then lines such as "s 1 2", and comments that start with "c"`)
		}
		return r.declareItems(words[2])
	})
	if err == nil && promisedAt > 0 {
		err = r.checkLists(options, promisedAt)
	}
	return err
}

// An orLibReader reads a stream of numbers, in lines of any length: the numbers
// of items and of options, then for each option its cost, its length and its items.
type orLibReader struct {
	listReader
	take func(word field) error // reads the next number

	options   uint64
	optionsAt int
	cost      Cost
	totalCost Cost
	left      uint64 // items of this option
	inOption  bool
}

func readORLib(d *draft) error {
	r := &orLibReader{listReader: listReader{draft: d}}
	r.take = func(word field) error {
		r.take = r.takeOptions
		return r.declareItems(word)
	}
	err := d.each(func(l line) error {
		for word := range l.words {
			if _, ok := parseWhole(word.text); !ok {
				return d.lines.errorAt(word, "%s is not a whole number", quote(word.text))
			}
			if err := r.take(word); err != nil {
				return err
			}
		}
		return nil
	})
	if err == nil && !d.partial && (r.inOption || r.optionsAt == 0) {
		return d.lines.errorAt(field{line: max(d.lines.number, 1)}, "the file is cut short: it ends where a number is due")
	}
	if err == nil {
		err = r.checkLists(r.options, r.optionsAt)
	}
	return err
}

func (r *orLibReader) takeOptions(word field) error {
	r.options, _ = parseWhole(word.text)
	r.optionsAt, r.take = word.line, r.takeCost
	if r.options > MaxEntries {
		return r.tooManyEntries(word)
	}
	return nil
}

func (r *orLibReader) takeCost(word field) error {
	cost, _ := parseWhole(word.text)
	if cost > uint64(math.MaxInt64-r.totalCost) {
		return r.costsTooHigh(word)
	}
	r.cost, r.totalCost, r.inOption, r.take = Cost(cost), r.totalCost+Cost(cost), true, r.takeLength
	return nil
}

func (r *orLibReader) takeLength(word field) error {
	r.left, _ = parseWhole(word.text)
	if r.take = r.takeItem; r.left < 1 || r.left > uint64(len(r.usedIn)) {
		return r.lines.errorAt(word, "an option cannot hold %s of %d items", word.text, len(r.usedIn))
	}
	return nil
}

func (r *orLibReader) takeItem(word field) error {
	if err := r.addItem(word); err != nil {
		return err
	}
	if r.left--; r.left > 0 {
		return nil
	}
	r.inOption, r.take = false, r.takeCost
	return r.endList(word, nil, r.cost)
}
