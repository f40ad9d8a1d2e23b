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

// isRow reports whether text could be a line of a grid.
func (d *decoder) isRow(text string) bool {
	text, _ = cutComment(text)
	if isRule(text) {
		return true
	}
	if match := rowName().FindString(text); len(match) > 3 && isLetter(rune(strings.TrimSpace(match)[0])) {
		text = text[len(match)-1:] // as after "Row 1"
	}
	tokens := words(text)
	if isBanner(tokens) {
		return false
	}
	isCell := func(token string) bool { return d.isCell(wholeNumber(token)) }
	// Between bars or delimiters, even all the cells may be empty.
	isRuled := strings.ContainsFunc(text, isBar) && len(text) >= sudoku.MinSize || isDelimited(text, commonestDelimiter(text))
	if isRuled && all(tokens, isCell) || len(tokens) >= sudoku.MinSize && mostly(tokens, isCell) {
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
	rows = withoutRules(withDrawnBars(withDrawnBars(lines, "*"), "-"))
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
		rows = slices.DeleteFunc(rows, isDoubtful)
		d.cutByPosition(rows)
	default:
		d.cutWords(rows)
	}
	return dropFalseRows(rows), false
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

func isDelimited(text, delimiter string) bool {
	return strings.Count(text, delimiter) >= sudoku.MinSize-1
}

func sheetDelimiter(rows []row) string {
	var text strings.Builder
	for _, r := range rows {
		text.WriteString(r.text)
	}
	delimiter := commonestDelimiter(text.String())
	if !slices.ContainsFunc(rows, func(r row) bool { return isDelimited(r.text, delimiter) }) {
		return ""
	}
	// Tabs may also just indent a row, or part its boxes.
	holdsSeveral := func(r row) bool {
		cells := slices.DeleteFunc(splitCells(r.text, delimiter), func(cell string) bool { return cell == "" })
		return len(cells) == 1 && length(cells[0]) >= sudoku.MinSize || strings.Contains(strings.Join(cells, ""), " ")
	}
	if mostly(rows, holdsSeveral) {
		return ""
	}
	return delimiter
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
	const mostStacks, widestCell = 8, 5
	return mostly(segments(sureRows(rows)), func(parts []string) bool {
		isOneCell := func(part string) bool {
			text := strings.TrimSpace(part)
			if len(parts) == len(rows) {
				return length(text) <= 1 || isCandidates(text, len(parts))
			}
			return length(text) <= 1 && length(part) <= widestCell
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
	mayBeNumbers := width == 2 && len(words) > 5
	if width == 1 || width*len(words) > maxSymbolSize || mayBeNumbers {
		return false
	}
	return all(words, func(word string) bool { return length(word) == width }) &&
		!all(words, func(word string) bool { return isCandidates(word, len(words)) })
}
