package format

import (
	"slices"
	"strings"
)

// This file tells the frame of a grid from its cells. The same "-" or "*" is
// frame in one file and a blank in the next.

func isBar(r rune) bool {
	isBoxDrawing := '─' <= r && r <= '╿'
	return r == '|' || r == '!' || r == ':' || r == '+' || r == '¦' || isBoxDrawing
}

// isRule reports whether text could be a horizontal line of a frame.
func isRule(text string) bool {
	return strings.ContainsAny(text, "-_*=~+–—─━═┄┈╌") &&
		allRunes(text, func(r rune) bool { return isBar(r) || strings.ContainsRune("-_*=~–—.,'`/\\ \t", r) })
}

// bracketsAsBars redraws a row like "[5][ ][3][ ]" as a framed one.
func bracketsAsBars(text string) string {
	if !isDelimited(text, "][") || !strings.HasPrefix(strings.TrimSpace(text), "[") {
		return text
	}
	return strings.NewReplacer("][", "|", "[", "|", "]", "|").Replace(text)
}

// isBanner recognizes a title like "--- 12 ---", which is not three equal groups of cells.
func isBanner(words []string) bool {
	return len(words) == 3 && words[0] == words[2] && isRule(words[0]) && isNumber(words[1]) && length(words[0]) != len(words[1])
}

// hasCells is false of blank lines and of all that could be rules.
func (l textLine) hasCells() bool { return l.text != "" && !isRule(l.text) }

// withoutRules drops the lines that can only be rules, and marks those that may be.
func withoutRules(lines []textLine) []row {
	uses := func(chars string) bool {
		return slices.ContainsFunc(lines, func(line textLine) bool { return strings.ContainsAny(line.text, chars) && line.hasCells() })
	}
	usesUsualBlank := uses(".0")
	mayBeBlanks := func(text string) bool {
		kinds := slices.Compact([]rune(strings.Join(words(text), "")))
		return len(kinds) == 1 && isBlankRune(kinds[0]) && !strings.ContainsAny(text, "+─━═") && (!usesUsualBlank || uses(string(kinds)))
	}
	var rows []row
	afterRule := false
	for _, line := range lines {
		r := row{line: line.number, text: line.text, afterRule: afterRule, doubtful: !line.hasCells()}
		if afterRule = r.doubtful && !mayBeBlanks(line.text); !afterRule {
			rows = append(rows, r)
		}
	}
	return rows
}

// dropFalseRows drops the doubtful rows that have the wrong width, and a frame's empty lines.
func dropFalseRows(rows []row) []row {
	width := commonWidth(rows)
	return dropRows(rows, func(r row) bool { return len(r.cells) == 0 || r.doubtful && len(r.cells) != width })
}

// dropRows takes some rows for rules.
func dropRows(rows []row, isRule func(row) bool) []row {
	var kept []row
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
	if doubtful := countFunc(rows, isDoubtful); doubtful == 0 || doubtful == len(rows) {
		return rows
	}
	return slices.DeleteFunc(slices.Clone(rows), isDoubtful)
}

// withDrawnBars turns mark into "|" if it parts every row alike into equal
// boxes, and the rows make squares without it.
func withDrawnBars(lines []textLine, mark string) []textLine {
	cellsBetween := func(line textLine) []int {
		var counts []int
		for part := range strings.SplitSeq(strings.Trim(line.text, " "+mark), mark) {
			counts = append(counts, length(strings.Join(words(part), "")))
		}
		return counts
	}
	first := slices.IndexFunc(lines, textLine.hasCells)
	if first < 0 || !strings.Contains(lines[first].text, mark) {
		return lines
	}
	stacks := cellsBetween(lines[first])
	isDrawn := func(line textLine) bool { return slices.Equal(cellsBetween(line), stacks) }
	if len(stacks) < 2 || stacks[0] < 2 || !isEven(stacks) || countFunc(lines, isDrawn)%(len(stacks)*stacks[0]) != 0 ||
		slices.ContainsFunc(lines, func(line textLine) bool { return line.hasCells() && !isDrawn(line) }) {
		return lines
	}
	lines = slices.Clone(lines)
	for i, line := range lines {
		if isDrawn(line) {
			lines[i].text = strings.ReplaceAll(line.text, mark, "|")
		}
	}
	return lines
}
