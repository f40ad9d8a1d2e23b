package format

import (
	"slices"
	"strings"
	"unicode"

	"example.com/exactcover/sudoku"
)

// This file cuts lines into cells. The lines of a block are cut together, since
// one alone does not show whether "-" is a blank or "12" one cell.

// A row is a line that was cut into cells.
type row struct {
	line  int
	text  string
	cells []string
	// stacks is the number of cells in each stretch between bars.
	stacks []int
	// afterRule says that a rule or a blank line comes before the row.
	afterRule bool
	// doubtful says that the row is only blanks, of a kind that also draws rules.
	doubtful bool
}

func isBoxDrawing(r rune) bool { return '─' <= r && r <= '╿' }

func isBar(r rune) bool {
	return r == '|' || r == '!' || r == ':' || r == '+' || r == '¦' || isBoxDrawing(r)
}

// isRule reports whether text could be a horizontal line of a frame.
func isRule(text string) bool {
	return strings.ContainsAny(text, "-_*=~+–—─━═┄┈╌") &&
		allRunes(text, func(r rune) bool { return isBar(r) || strings.ContainsRune("-_*=~–—.,'`/\\ \t", r) })
}

// isRow reports whether text could be a line of a grid.
func (d *decoder) isRow(text string) bool {
	text, _ = cutComment(text)
	if isRule(text) {
		return true
	}
	if match := rowName().FindString(text); len(match) > 3 && isLetter(rune(strings.TrimSpace(match)[0])) {
		text = text[len(match)-1:]
	}
	tokens := words(text)
	separators := strings.Count(text, commonestDelimiter(text))
	bars := countFunc([]rune(text), isBar)
	if separators >= sudoku.MinSize-1 || bars > 0 {
		if all(tokens, func(token string) bool { return d.isCell(wholeNumber(token)) }) && (len(tokens) > 0 || separators > 0 || bars > 1 || len(text) > 3) {
			return true
		}
	}
	if len(tokens) >= sudoku.MinSize && mostly(tokens, func(token string) bool { return d.isCell(wholeNumber(token)) }) {
		return true
	}
	run := strings.Join(tokens, "")
	if length(run) < sudoku.MinSize || !d.looksLikeCells(run) {
		return false
	}
	// Words in capitals are prose, unless they are equally long or in order like candidates.
	isWord := func(token string) bool {
		return len(token) > 1 && allRunes(token, isLetter) && !isAscending(token) && !allRunes(token, d.alphabet.has)
	}
	return !slices.ContainsFunc(tokens, isWord) || all(tokens, func(token string) bool { return len(token) == len(tokens[0]) })
}

// cutRows cuts lines into rows, and drops the rules. A sheet is rows with a
// delimiter between cells, which may have spare rows and columns.
func (d *decoder) cutRows(lines []textLine) (rows []row, isSheet bool) {
	rows = withoutRules(withDrawnBars(lines))
	if delimiter := sheetDelimiter(rows); delimiter != "" {
		for i := range rows {
			rows[i].cells = splitCells(rows[i].text, delimiter)
		}
		return dropFalseRows(rows), true
	}
	unifyBars(rows)
	switch {
	case barsEveryCell(rows):
		cutAtBars(rows)
	case hasSpaceBlanks(rows):
		rows = slices.DeleteFunc(rows, func(r row) bool { return r.doubtful })
		d.cutByPosition(rows)
	default:
		d.cutWords(rows)
	}
	return dropFalseRows(rows), false
}

// withoutRules drops the lines that can only be rules.
func withoutRules(lines []textLine) []row {
	var rows []row
	blanks := map[rune]bool{} // the kinds that are in use beside values
	filled := false
	for _, line := range lines {
		if !isRule(line.text) && line.text != "" {
			filled = true
			for _, r := range line.text {
				blanks[r] = true
			}
		}
	}
	afterRule := false
	for _, line := range lines {
		r := row{line: line.number, text: line.text, afterRule: afterRule}
		if isRule(line.text) {
			kinds := slices.Compact([]rune(strings.Join(words(line.text), "")))
			r.doubtful = len(kinds) == 1 && isBlankRune(kinds[0]) && (blanks[kinds[0]] || !filled || !blanks['.'] && !blanks['0']) &&
				!strings.ContainsAny(line.text, "+─━═")
			if !r.doubtful {
				afterRule = true
				continue
			}
		}
		if afterRule = line.text == ""; !afterRule {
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

func sureRows(rows []row) []row {
	if sure := slices.DeleteFunc(slices.Clone(rows), func(r row) bool { return r.doubtful }); len(sure) > 0 {
		return sure
	}
	return rows
}

func commonWidth(rows []row) int {
	counts, best := map[int]int{}, 0
	for _, r := range sureRows(rows) {
		if width := len(r.cells); width > 0 {
			if counts[width]++; counts[width] > counts[best] || counts[width] == counts[best] && width > best {
				best = width
			}
		}
	}
	return best
}

func sheetDelimiter(rows []row) string {
	var text strings.Builder
	for _, r := range rows {
		text.WriteString(r.text)
	}
	delimiter := commonestDelimiter(text.String())
	if !slices.ContainsFunc(rows, func(r row) bool { return strings.Count(r.text, delimiter) >= sudoku.MinSize-1 }) {
		return ""
	}
	// Tabs may also just indent a row, or part its boxes.
	holdsSeveral := func(r row) bool {
		cells := slices.DeleteFunc(splitCells(r.text, delimiter), func(cell string) bool { return cell == "" })
		return len(cells) == 1 && length(cells[0]) >= sudoku.MinSize || slices.ContainsFunc(cells, func(cell string) bool { return strings.Contains(cell, " ") })
	}
	if mostly(rows, holdsSeveral) {
		return ""
	}
	return delimiter
}

// withDrawnBars turns "*" or "-" into "|" if it parts every row alike into
// equal boxes, and the rows would not make a square with it.
func withDrawnBars(lines []textLine) []textLine {
	for _, mark := range []string{"*", "-"} {
		var pattern []int
		cellsBetween := func(text string) []int {
			var counts []int
			for part := range strings.SplitSeq(strings.Trim(text, " "+mark), mark) {
				counts = append(counts, length(strings.Join(words(part), "")))
			}
			return counts
		}
		first := slices.IndexFunc(lines, func(line textLine) bool { return line.text != "" && !isRule(line.text) })
		if first >= 0 && strings.Contains(lines[first].text, mark) {
			pattern = cellsBetween(lines[first].text)
		}
		if len(pattern) < 2 || pattern[0] < 2 || !isEven(pattern) {
			continue
		}
		isDrawn := func(line textLine) bool { return slices.Equal(cellsBetween(line.text), pattern) }
		if !all(lines, func(line textLine) bool { return line.text == "" || isRule(line.text) || isDrawn(line) }) ||
			countFunc(lines, isDrawn)%(len(pattern)*pattern[0]) != 0 {
			continue
		}
		lines = slices.Clone(lines)
		for i, line := range lines {
			if isDrawn(line) {
				lines[i].text = strings.ReplaceAll(line.text, mark, "|")
			}
		}
	}
	return lines
}

// unifyBars writes every vertical line as "|", and brackets and quotes as spaces.
func unifyBars(rows []row) {
	for i := range rows {
		rows[i].text = strings.Map(func(r rune) rune {
			switch {
			case isBar(r):
				return '|'
			case isWrapper(r) || unicode.IsSpace(r):
				return ' '
			}
			return r
		}, rows[i].text)
	}
}

// segments returns the stretches between the bars of each row, without the outer border.
func segments(rows []row) [][]string {
	left := all(rows, func(r row) bool { return strings.HasPrefix(strings.TrimSpace(r.text), "|") })
	right := all(rows, func(r row) bool { return strings.HasSuffix(strings.TrimSpace(r.text), "|") })
	doubled := all(rows, func(r row) bool { return strings.Count(r.text, "||") == strings.Count(rows[0].text, "||") })
	cut := make([][]string, len(rows))
	for i, r := range rows {
		if doubled {
			r.text = strings.ReplaceAll(r.text, "||", "|")
		}
		cut[i] = strings.Split(r.text, "|")
		if left {
			cut[i] = cut[i][1:]
		}
		if right && len(cut[i]) > 0 {
			cut[i] = cut[i][:len(cut[i])-1]
		}
	}
	return cut
}

// barsEveryCell tells bars round each cell from bars round each box.
func barsEveryCell(rows []row) bool {
	const mostStacks = 8
	return mostly(segments(sureRows(rows)), func(parts []string) bool {
		isOneCell := func(part string) bool {
			text := strings.TrimSpace(part)
			return length(text) <= 1 && (length(part) <= 5 || len(parts) == len(rows)) || len(parts) == len(rows) && isCandidates(text, len(parts))
		}
		return len(parts) > mostStacks || len(parts) >= sudoku.MinSize && all(parts, isOneCell)
	})
}

func cutAtBars(rows []row) {
	for i, parts := range segments(rows) {
		rows[i].cells = splitCells(strings.Join(parts, "|"), "|")
		if rows[i].doubtful && slices.ContainsFunc(rows[i].cells, func(cell string) bool { return length(cell) > 1 }) {
			rows[i].cells = nil
		}
	}
}

// cutWords cuts at white space, or between characters if most rows are written in groups.
func (d *decoder) cutWords(rows []row) {
	sure := sureRows(rows)
	byCharacter := d.format != Pencilmarks && d.format != SDX && d.alphabet != Numbers &&
		2*countFunc(sure, func(r row) bool { return isGrouped(words(r.text)) }) > len(sure)
	for i := range rows {
		r := &rows[i]
		stacks := strings.Split(r.text, "|")
		if len(stacks) == 1 && byCharacter {
			stacks = words(r.text)
		} else if len(stacks) == 1 && all(words(r.text), func(word string) bool { return len(word) == 1 }) {
			stacks = strings.Split(r.text, "  ")
		}
		for _, stack := range stacks {
			cells := words(stack)
			if byCharacter {
				cells = characters(strings.Join(cells, ""))
			}
			if len(cells) > 0 {
				r.cells, r.stacks = append(r.cells, cells...), append(r.stacks, len(cells))
			}
		}
		for j, cell := range r.cells {
			r.cells[j] = wholeNumber(cell)
		}
		if !strings.Contains(r.text, "|") && !isEven(r.stacks) {
			r.stacks = nil // uneven spaces draw nothing
		}
	}
}

// isGrouped reports whether each word of a row is several cells.
func isGrouped(words []string) bool {
	if len(words) < sudoku.MinSize {
		return true
	}
	width := length(words[0])
	if width == 1 || width*len(words) > maxSymbolSize || width == 2 && len(words) > 5 {
		return false
	}
	return all(words, func(word string) bool { return length(word) == width }) && !all(words, func(word string) bool { return isCandidates(word, len(words)) })
}
