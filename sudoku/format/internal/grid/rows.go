package grid

import (
	"slices"
	"strings"
	"unicode"

	"example.com/exactcover/sudoku"
	"example.com/exactcover/sudoku/format/internal/draft"
	"example.com/exactcover/sudoku/format/internal/token"
)

// This file cuts lines into cells. The lines of a block are cut together, since
// one alone does not show whether "-" is a blank or "12" one cell.

// A row is a line that was cut into cells.
type row struct {
	draft.Row
	text string
	// stacks is the number of cells in each stretch between bars.
	stacks []int
	// afterRule says that a rule or a blank line comes before the row.
	afterRule bool
	// doubtful says that the row is only blanks, of a kind that also draws rules.
	doubtful bool
	// isAskew says that its values are not under those of the other rows.
	isAskew bool
}

// cutRows cuts lines into rows, and drops the rules. A sheet is rows with a
// delimiter between cells, which may have spare rows and columns.
func (h reader) cutRows(lines []draft.Line) (rows []row, isSheet bool) {
	rows = withoutRules(withDrawnBars(withDrawnBars(lines, "*"), "-"))
	if delimiter := sheetDelimiter(rows); delimiter != "" {
		for i := range rows {
			rows[i].Cells = token.Split(rows[i].text, delimiter)
		}
		return dropFalseRows(rows), true
	}
	unifyBars(rows)
	switch {
	case barsEveryCell(rows):
		cutAtBars(rows)
	case hasSpaceBlanks(rows):
		rows = slices.DeleteFunc(rows, isDoubtful)
		h.cutByPosition(rows)
	default:
		h.cutWords(rows)
	}
	return dropFalseRows(rows), false
}

func bare(rows []row) []draft.Row {
	cells := make([]draft.Row, len(rows))
	for i, r := range rows {
		cells[i] = r.Row
	}
	return cells
}

func commonWidth(rows []row) int { return draft.Width(bare(sureRows(rows))) }

func sheetDelimiter(rows []row) string {
	var text strings.Builder
	for _, r := range rows {
		text.WriteString(r.text)
	}
	delimiter, _ := token.Delimiter(text.String())
	if !slices.ContainsFunc(rows, func(r row) bool { return strings.Count(r.text, delimiter) >= sudoku.MinSize-1 }) {
		return ""
	}
	// Tabs may also just indent a row, or part its boxes.
	holdsSeveral := func(r row) bool {
		cells := slices.DeleteFunc(token.Split(r.text, delimiter), func(cell string) bool { return cell == "" })
		return len(cells) == 1 && token.Length(cells[0]) >= sudoku.MinSize || strings.Contains(strings.Join(cells, ""), " ")
	}
	if token.Most(rows, holdsSeveral) {
		return ""
	}
	return delimiter
}

// unifyBars writes every vertical line as "|", and brackets and quotes as spaces.
func unifyBars(rows []row) {
	for i := range rows {
		rows[i].text = strings.Map(func(r rune) rune {
			switch {
			case token.IsBar(r):
				return '|'
			case token.IsWrapper(r) || unicode.IsSpace(r):
				return ' '
			}
			return r
		}, rows[i].text)
	}
}

// segments returns the stretches between the bars of each row, without the outer border.
func segments(rows []row) [][]string {
	left := token.All(rows, func(r row) bool { return strings.HasPrefix(strings.TrimSpace(r.text), "|") })
	right := token.All(rows, func(r row) bool { return strings.HasSuffix(strings.TrimSpace(r.text), "|") })
	doubled := token.All(rows, func(r row) bool { return strings.Count(r.text, "||") == strings.Count(rows[0].text, "||") })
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
	return slices.ContainsFunc(rows, hasBar) && token.Most(segments(sureRows(rows)), func(parts []string) bool {
		isOneCell := func(part string) bool {
			text := strings.TrimSpace(part)
			if len(parts) == len(rows) {
				return token.Length(text) <= 1 || token.IsCandidates(text, len(parts))
			}
			return token.Length(text) <= 1 && token.Length(part) <= widestCell
		}
		isOneWord := func(part string) bool { return !strings.Contains(strings.TrimSpace(part), " ") }
		return len(parts) > mostStacks && token.Most(parts, isOneWord) || len(parts) >= sudoku.MinSize && token.All(parts, isOneCell)
	})
}

func hasBar(r row) bool { return strings.Contains(r.text, "|") }

func cutAtBars(rows []row) {
	for i, parts := range segments(rows) {
		rows[i].Cells = token.Split(strings.Join(parts, "|"), "|")
		if rows[i].doubtful && slices.ContainsFunc(rows[i].Cells, func(cell string) bool { return token.Length(cell) > 1 }) {
			rows[i].Cells = nil
		}
	}
}

// cutWords cuts at white space, or between characters if most rows are written in groups.
func (h reader) cutWords(rows []row) {
	sure := sureRows(rows)
	byCharacter := h.Notation != draft.Pencilmarks && h.Notation != draft.SDX && h.Alphabet != draft.Numbers &&
		2*token.Count(sure, func(r row) bool { return isGrouped(token.Words(r.text)) }) > len(sure)
	for i := range rows {
		r := &rows[i]
		stacks := strings.Split(r.text, "|")
		if len(stacks) == 1 && byCharacter {
			stacks = token.Words(r.text)
		} else if len(stacks) == 1 && token.All(token.Words(r.text), func(word string) bool { return len(word) == 1 }) {
			stacks = strings.Split(r.text, "  ")
		}
		for _, stack := range stacks {
			cells := token.Words(stack)
			if byCharacter {
				cells = token.Characters(strings.Join(cells, ""))
			}
			if len(cells) > 0 {
				r.Cells, r.stacks = append(r.Cells, cells...), append(r.stacks, len(cells))
			}
		}
		for j, cell := range r.Cells {
			r.Cells[j] = token.WholeNumber(cell)
		}
		if !hasBar(*r) && !isEven(r.stacks) {
			r.stacks = nil // uneven spaces draw nothing
		}
	}
}

// isGrouped reports whether each word of a row is several cells.
func isGrouped(groups []string) bool {
	if len(groups) < sudoku.MinSize {
		return true
	}
	width := token.Length(groups[0])
	mayBeNumbers := width == 2 && len(groups) > 5
	if width == 1 || width*len(groups) > draft.MaxSymbolSize || mayBeNumbers {
		return false
	}
	return token.All(groups, func(word string) bool { return token.Length(word) == width }) &&
		!token.All(groups, func(word string) bool { return token.IsCandidates(word, len(groups)) })
}
