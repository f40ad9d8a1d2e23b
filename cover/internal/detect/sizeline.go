package detect

import (
	"bytes"
	"math"
	"slices"

	"example.com/exactcover/cover/internal/draft"
	"example.com/exactcover/cover/internal/matrix"
	"example.com/exactcover/cover/internal/scan"
)

// A line above a problem may state its numbers of items and of options, in either order, or just one of them.

// sizeOf returns the numbers of l, if it is one or two and nothing else.
func sizeOf(l scan.Line) (numbers []uint64) {
	if len(l.Text) > 100 || bytes.ContainsAny(l.Text, "[]{}") {
		return nil
	}
	for _, cell := range matrix.Cells(l) {
		n, ok := scan.ParseWhole(cell.Text)
		if !ok || n == 0 || len(numbers) == 2 {
			return nil
		}
		numbers = append(numbers, n)
	}
	return numbers
}

// firstContent returns the index of the first line that is no comment, or -1.
func firstContent(sample []scan.Line) int {
	return slices.IndexFunc(sample, func(l scan.Line) bool { return !l.StartsWith("|") && !l.IsCodeComment() })
}

func startsWithSize(sample []scan.Line) bool {
	i := firstContent(sample)
	return i >= 0 && sizeOf(sample[i]) != nil
}

// isOversizedORLib reports whether a text is all numbers, and starts with a size that OR-Library's
// reader refuses at once. Under a size line, the other formats would have a cell for each item.
func isOversizedORLib(sample []scan.Line) bool {
	stated := sizeOf(sample[0])
	isPastLimit := stated != nil && (stated[0] > draft.MaxColumns || stated[len(stated)-1] > draft.MaxEntries)
	if !isPastLimit || stated[0] > math.MaxInt64 || // so many digits are no size
		slices.ContainsFunc(sample, func(l scan.Line) bool { return len(bytes.Trim(l.Text, "0123456789 \t")) > 0 }) {
		return false
	}
	return len(sample) == 1 || !slices.Contains(stated, uint64(len(matrix.Cells(sample[1]))))
}

// A miscount is the fault of a size that has the items right, but not the options.
type miscount struct{ error }

// checkSize makes a file that was cut short an error, not a smaller problem.
func checkSize(size scan.Line, d *draft.Draft, partial bool) error {
	stated, items, options := sizeOf(size), uint64(len(d.Names)), uint64(d.NumRead())
	fits := func(n uint64) bool { return n == options || partial && n > options }
	first, last := stated[0], stated[len(stated)-1]
	switch {
	case len(stated) == 1 && (first == items || first > 1 && fits(first)):
		return nil
	case len(stated) == 2 && (first == items && fits(last) || last == items && fits(first)):
		return nil
	}
	found := "the file has"
	if partial {
		found = "the first lines have"
	}
	fault := size.First().Errorf("the size is given as %s, but %s %d items and %d options", scan.Quote(size.Trimmed()), found, items, options)
	if slices.Contains(stated, items) {
		fault.Cause = miscount{fault.Cause}
	}
	return fault
}
