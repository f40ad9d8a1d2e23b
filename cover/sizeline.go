package cover

import (
	"bytes"
	"slices"
)

// A sizeLine stands above a problem and states its numbers of items and of
// options, in either order, or just one of them.
type sizeLine struct {
	line
	numbers      []uint64
	isMiscounted bool // it has the items right, but not the options
}

// sizeOf returns the numbers of l, if it is one or two and nothing else.
func sizeOf(l line) (numbers []uint64) {
	if len(l.text) > 100 || bytes.ContainsAny(l.text, "[]{}") {
		return nil
	}
	for _, cell := range splitCells(nil, l, separatorOf(l)) {
		n, ok := parseWhole(cell.text)
		if !ok || n == 0 || len(numbers) == 2 {
			return nil
		}
		numbers = append(numbers, n)
	}
	return numbers
}

// firstContent returns the index of the first line that is no comment, or -1.
func firstContent(sample []line) int {
	return slices.IndexFunc(sample, func(l line) bool { return !l.startsWith("|") && !isCodeComment(l) })
}

func startsWithSize(sample []line) bool {
	i := firstContent(sample)
	return i >= 0 && sizeOf(sample[i]) != nil
}

// readSizeLine takes the size out of a sample that starts with one.
func readSizeLine(lines *lineReader) *sizeLine {
	i := firstContent(lines.ahead)
	size := &sizeLine{line: lines.ahead[i], numbers: sizeOf(lines.ahead[i])}
	lines.ahead = slices.Concat(lines.ahead[:i], lines.ahead[i+1:])
	return size
}

// checkSize makes a file that was cut short an error, not a smaller problem.
func (d *draft) checkSize() error {
	p, stated := &d.builder.problem, d.size.numbers
	items, options := uint64(p.NumItems()), uint64(p.NumOptions()+d.dropped)
	fits := func(n uint64) bool { return n == options || d.partial && n > options }
	first, last := stated[0], stated[len(stated)-1]
	switch {
	case len(stated) == 1 && (first == items || first > 1 && fits(first)):
		return nil
	case len(stated) == 2 && (first == items && fits(last) || last == items && fits(first)):
		return nil
	}
	d.size.isMiscounted = slices.Contains(stated, items)
	found := "the file has"
	if d.partial {
		found = "the first lines have"
	}
	return d.lines.errorAt(d.size.first(), "the size is given as %s, but %s %d items and %d options", quote(d.size.trimmed()), found, items, options)
}
