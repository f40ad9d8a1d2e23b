package format

import (
	"slices"
	"strings"
	"unicode"

	"example.com/exactcover/sudoku"
)

// readLine returns the puzzle on a line, with the rest as its label, or nil if there is none.
func (d *decoder) readLine(line textLine) *draft {
	text, comment := cutComment(line.text)
	g, label := d.readWords(line.number, text)
	if g == nil || !d.isWhole(g) {
		if list, listLabel := d.readLabeledList(line.number, text); list != nil && (g == nil || d.isWhole(list)) {
			g, label = list, listLabel
		}
	}
	if g != nil {
		g.label = strings.TrimSpace(label + " " + comment)
	}
	return g
}

// cutComment cuts at a "#" or "//" that starts a word, but for one that starts the line.
func cutComment(text string) (before, comment string) {
	for i := 1; i < len(text); i++ {
		if (text[i] == '#' || text[i] == '/' && strings.HasPrefix(text[i:], "//")) && (text[i-1] == ' ' || text[i-1] == '\t') {
			if text[i] == '#' && i+1 < len(text) && isDigit(rune(text[i+1])) && i < minCells {
				continue // as in "Puzzle #12"
			}
			return text[:i], strings.TrimLeft(text[i:], "#/ \t")
		}
	}
	return text, ""
}

func separatesWords(r rune) bool {
	if isDigit(r) || r == '.' {
		return false
	}
	return unicode.IsSpace(r) || isWrapper(r) || strings.ContainsRune(",;:|=/&#", r)
}

// readWords looks for a puzzle that is written as one word.
func (d *decoder) readWords(line int, text string) (g *draft, label string) {
	var fields []field
	for word := range strings.FieldsFuncSeq(text, separatesWords) {
		f := field{text: word, line: line, grid: d.readWord(line, word)}
		if f.grid != nil && isDecoration(word) {
			f.grid = nil
		}
		if f.grid != nil || d.column != "" && len(fields) < maxFields {
			fields = append(fields, f)
		}
	}
	if g = d.record(line, fields); g == nil {
		return nil, ""
	}
	if strings.HasPrefix(text, ":") {
		return g, "" // the other fields of a HoDoKu library are a solving step
	}
	var parts []string
	for _, f := range fields {
		if f.grid != nil && (f.grid == g || f.grid == g.stated) {
			var before string
			before, text, _ = strings.Cut(text, f.text)
			parts = append(parts, trimLabel(before))
		}
	}
	return g, strings.Join(append(parts, trimLabel(text)), " ")
}

func trimLabel(text string) string { return strings.Trim(text, " \t,;:|=\"'`") }

func longestWord(text string) int {
	longest := 0
	for word := range strings.FieldsFuncSeq(text, func(r rune) bool { return separatesWords(r) || r > unicode.MaxASCII && isBar(r) || r == '!' }) {
		longest = max(longest, length(word))
	}
	return longest
}

// isDecoration reports whether a word is a rule or a row of dots rather than an empty puzzle.
func isDecoration(word string) bool {
	if strings.ContainsFunc(word, func(r rune) bool { return unicode.IsLetter(r) || unicode.IsNumber(r) }) {
		return false
	}
	cells := length(word)
	return !isSquare(cells) && cubeSide(cells) == 0 && (word[0] != '.' || cells <= sudoku.MaxSize)
}

// readLabeledList looks for a puzzle with separators in it: in brackets or
// quotes, after a colon, or between words that are not cells.
func (d *decoder) readLabeledList(line int, text string) (g *draft, label string) {
	if end := strings.LastIndexAny(text, `]})"`); end > 0 {
		if start := strings.LastIndexAny(text[:end], `[{("`); start >= 0 {
			if g = d.readList(line, text[start+1:end]); g != nil && d.isWhole(g) {
				return g, variableName([]byte(text[:start]))
			}
		}
	}
	if name, rest, ok := strings.Cut(text, ":"); ok {
		if g = d.readList(line, rest); g != nil && d.isWhole(g) {
			return g, name
		}
	}
	if g = d.readList(line, text); g == nil || d.isWhole(g) {
		return g, ""
	}
	first, end := max(0, slices.IndexFunc(g.cells, d.isCell)), len(g.cells)
	for end > first && !d.isCell(g.cells[end-1]) {
		end--
	}
	label = strings.Join(slices.Concat(g.cells[:first], g.cells[end:]), " ")
	g.cells = g.cells[first:end]
	return g, label
}
