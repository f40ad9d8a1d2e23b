package grid

import (
	"slices"
	"strings"

	"example.com/exactcover/sudoku/format/internal/draft"
	"example.com/exactcover/sudoku/format/internal/token"
)

// This file reads frames in which a blank is a space, so that only its place tells a value's column.

// hasSpaceBlanks reports whether the stretches between bars hold different
// numbers of cells, and no other blank is in use.
func hasSpaceBlanks(rows []row) bool {
	rows = sureRows(rows)
	if len(rows) == 0 || !token.All(rows, hasBar) {
		return false
	}
	blanks := ".-_*"
	if len(rows) <= draft.ClassicSize {
		blanks += "0" // which in a larger grid may be a value, or part of one
	}
	var wordCounts, runeCounts []int
	for _, part := range slices.Concat(segments(rows)...) {
		if strings.ContainsAny(part, blanks) {
			return false
		}
		tokens := strings.Fields(part)
		wordCounts, runeCounts = append(wordCounts, len(tokens)), append(runeCounts, token.Length(strings.Join(tokens, "")))
	}
	return len(wordCounts) > 0 && (slices.Contains(wordCounts, 0) || !isEven(wordCounts) && !isEven(runeCounts))
}

// cutByPosition divides each stretch between bars evenly among its cells.
func (h reader) cutByPosition(rows []row) {
	if len(rows) == 0 {
		return
	}
	cut := segments(rows)
	stacks := len(cut[0])
	if stacks == 0 {
		return
	}
	// The first and the last stretch may lack their border and their outer spaces.
	width := token.Length(cut[0][min(1, stacks-1)])
	if stacks == 2 && !strings.HasSuffix(strings.TrimSpace(rows[0].text), "|") {
		width = token.Length(cut[0][0]) | 1
	}
	f := spacedFrame{stacks: stacks, width: width, firstWidth: token.Length(cut[0][0]), perStack: h.cellsPerStack(len(rows), stacks, width)}
	for i, parts := range cut {
		r := &rows[i]
		r.Cells, r.stacks = f.place(parts), slices.Repeat([]int{f.perStack}, stacks)
		if r.Cells == nil {
			r.Cells, r.isAskew = parts[:min(1, len(parts))], true
		}
	}
}

// cellsPerStack goes by the size that is given, or by the rows if they can be
// one grid. Otherwise boxes are square.
func (h reader) cellsPerStack(rows, stacks, width int) int {
	if h.Size != 0 {
		return max(1, h.Size/stacks)
	}
	perStack := rows / stacks
	couldBeSeveral := stacks > 1 && rows%(stacks*stacks) == 0 && (stacks > 2 || width <= 3*stacks)
	if rows%stacks == 0 && h.IsSize(rows) && 1 < perStack && perStack <= width && !couldBeSeveral {
		return perStack
	}
	return stacks
}

// A spacedFrame has stacks of one width, in characters, and one number of cells.
type spacedFrame struct {
	stacks, perStack  int
	width, firstWidth int
}

// place returns the cells of a row, or nil if its values do not fall one to a cell.
func (f spacedFrame) place(parts []string) []string {
	if len(parts) != f.stacks || token.Length(parts[0]) != f.firstWidth || f.width == 0 {
		return nil
	}
	cells := make([]string, f.stacks*f.perStack)
	hasNumbers := len(cells) > draft.ClassicSize && f.width >= 3*f.perStack
	for stack, part := range parts {
		text, shift := []rune(part), 0
		if stack == 0 {
			shift = f.width - len(text)
		} else if len(text) > f.width+1 || len(text) != f.width && stack < f.stacks-1 {
			return nil
		}
		for start := 0; start < len(text); start++ {
			if text[start] == ' ' {
				continue
			}
			end := start + 1
			for hasNumbers && end < len(text) && text[end] != ' ' {
				end++
			}
			middle := start + end + 2*shift // in half characters
			slot := middle * f.perStack / (2 * f.width)
			if middle < 0 || slot >= f.perStack || cells[stack*f.perStack+slot] != "" {
				return nil
			}
			cells[stack*f.perStack+slot], start = string(text[start:end]), end-1
		}
	}
	return cells
}
