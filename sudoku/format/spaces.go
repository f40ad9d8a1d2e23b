package format

import (
	"cmp"
	"slices"
	"strings"
)

// This file reads frames in which a blank is a space, so that only its place tells a value's column.

func hasSpaceBlanks(rows []row) bool {
	rows = sureRows(rows)
	if len(rows) == 0 || !all(rows, func(r row) bool { return strings.Contains(r.text, "|") }) {
		return false
	}
	var wordCounts, runeCounts []int
	for _, parts := range segments(rows) {
		for _, part := range parts {
			tokens := strings.Fields(part)
			if strings.ContainsAny(part, ".-_*") || slices.Contains(tokens, "0") && len(parts) != 4 || len(parts) < 4 && strings.Contains(part, "0") && len(rows) < 10 {
				return false
			}
			wordCounts, runeCounts = append(wordCounts, len(tokens)), append(runeCounts, length(strings.Join(tokens, "")))
		}
	}
	isEven := func(counts []int) bool {
		return len(counts) == 0 || slices.Min(counts) == slices.Max(counts) && counts[0] > 0
	}
	return !isEven(wordCounts) && !isEven(runeCounts)
}

// cutByPosition divides each stretch between bars evenly among its cells. A row
// whose values do not fall one to a cell gets none, but for a mark of its failure.
func (d *decoder) cutByPosition(rows []row) {
	cut := segments(rows)
	stacks := len(cut[0])
	if stacks == 0 {
		return
	}
	// The first and last stretch may lack their border and their outer spaces.
	width := length(cut[0][min(1, stacks-1)])
	if stacks == 2 && !strings.HasSuffix(strings.TrimSpace(rows[0].text), "|") {
		width = length(cut[0][0])
		width += 1 - width%2
	}
	perStack := stacks
	if size := cmp.Or(d.size, len(rows)); size%stacks == 0 && size/stacks <= width && (d.size != 0 || size%(stacks*stacks) != 0 && d.isSize(size) && size/stacks > 1 || stacks == 1) {
		perStack = size / stacks
	} else if stacks == 2 && len(rows) == 8 && width >= 7 {
		perStack = 4
	}
	numbers := perStack*stacks > classicSize && width >= 3*perStack
	for i, parts := range cut {
		for j, part := range parts {
			runes := []rune(part)
			shift, aligned := 0, len(runes) == width || j == 0 || j == stacks-1 && len(runes) <= width+1
			if j == 0 {
				shift = width - len(runes)
			}
			cells, ok := placeValues(runes, shift, width, perStack, numbers)
			if !ok || !aligned || len(parts) != stacks || length(parts[0]) != length(cut[0][0]) {
				rows[i].cells, rows[i].stacks = []string{misaligned}, nil
				break
			}
			rows[i].cells, rows[i].stacks = append(rows[i].cells, cells...), append(rows[i].stacks, perStack)
		}
	}
}

// misaligned is the only cell of a row whose values are not under those of the others.
const misaligned = "|"

func placeValues(text []rune, shift, width, count int, numbers bool) (cells []string, ok bool) {
	cells = make([]string, count)
	for start := 0; start < len(text); start++ {
		if text[start] == ' ' {
			continue
		}
		end := start + 1
		for numbers && end < len(text) && text[end] != ' ' {
			end++
		}
		middle := start + end + 2*shift // in half characters
		slot := middle * count / (2 * max(width, 1))
		if middle < 0 || slot >= count || cells[slot] != "" {
			return nil, false
		}
		cells[slot], start = string(text[start:end]), end-1
	}
	return cells, true
}
