package grid

import (
	"slices"
	"strings"

	"example.com/exactcover/sudoku/format/internal/draft"
	"example.com/exactcover/sudoku/format/internal/token"
)

// This file tells the frame of a grid from its cells. The same "-" or "*" is
// frame in one file and a blank in the next.

// IsRule reports whether text could be a horizontal line of a frame.
func IsRule(text string) bool {
	return token.Only(text, func(r rune) bool { return token.IsBar(r) || strings.ContainsRune("-_*=~–—.,'`/\\ \t", r) }) &&
		strings.ContainsAny(text, "-_*=~+–—─━═┄┈╌")
}

// hasCells is false of blank lines and of all that could be rules.
func hasCells(l draft.Line) bool { return l.Text != "" && !IsRule(l.Text) }

// withoutRules drops the lines that can only be rules, and marks those that may be.
func withoutRules(lines []draft.Line) []row {
	uses := func(chars string) bool {
		return slices.ContainsFunc(lines, func(line draft.Line) bool { return strings.ContainsAny(line.Text, chars) && hasCells(line) })
	}
	usesUsualBlank := uses(".0")
	mayBeBlanks := func(text string) bool {
		kinds := slices.Compact([]rune(strings.Join(token.Words(text), "")))
		return len(kinds) == 1 && token.IsBlankRune(kinds[0]) && !strings.ContainsAny(text, "+─━═") && (!usesUsualBlank || uses(string(kinds)))
	}
	rows := make([]row, 0, len(lines))
	afterRule := false
	for _, line := range lines {
		r := row{Row: draft.Row{Line: line.Number}, text: line.Text, afterRule: afterRule, doubtful: !hasCells(line)}
		if afterRule = r.doubtful && !mayBeBlanks(line.Text); !afterRule {
			rows = append(rows, r)
		}
	}
	return rows
}

// dropFalseRows drops the doubtful rows that have the wrong width, and a frame's empty lines.
func dropFalseRows(rows []row) []row {
	width := commonWidth(rows)
	return dropRows(rows, func(r row) bool { return len(r.Cells) == 0 || r.doubtful && len(r.Cells) != width })
}

// dropRows takes some rows for rules.
func dropRows(rows []row, isRule func(row) bool) []row {
	kept := make([]row, 0, len(rows))
	afterRule := false
	for _, r := range rows {
		r.afterRule = r.afterRule || afterRule
		if afterRule = isRule(r); !afterRule {
			kept = append(kept, r)
		}
	}
	return kept
}

func isDoubtful(r row) bool { return r.doubtful }

// sureRows returns the rows that are not doubtful, unless all are.
func sureRows(rows []row) []row {
	if doubtful := token.Count(rows, isDoubtful); doubtful == 0 || doubtful == len(rows) {
		return rows
	}
	return slices.DeleteFunc(slices.Clone(rows), isDoubtful)
}

// withDrawnBars turns mark into "|" if it parts every row alike into equal
// boxes, and the rows make squares without it.
func withDrawnBars(lines []draft.Line, mark string) []draft.Line {
	cellsBetween := func(line draft.Line) []int {
		var counts []int
		for part := range strings.SplitSeq(strings.Trim(line.Text, " "+mark), mark) {
			counts = append(counts, token.Length(strings.Join(token.Words(part), "")))
		}
		return counts
	}
	first := slices.IndexFunc(lines, hasCells)
	if first < 0 || !strings.Contains(lines[first].Text, mark) {
		return lines
	}
	stacks := cellsBetween(lines[first])
	isDrawn := func(line draft.Line) bool { return slices.Equal(cellsBetween(line), stacks) }
	if len(stacks) < 2 || stacks[0] < 2 || !isEven(stacks) || token.Count(lines, isDrawn)%(len(stacks)*stacks[0]) != 0 ||
		slices.ContainsFunc(lines, func(line draft.Line) bool { return hasCells(line) && !isDrawn(line) }) {
		return lines
	}
	lines = slices.Clone(lines)
	for i, line := range lines {
		if isDrawn(line) {
			lines[i].Text = strings.ReplaceAll(line.Text, mark, "|")
		}
	}
	return lines
}
