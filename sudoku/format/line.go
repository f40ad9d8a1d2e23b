package format

import (
	"slices"
	"strings"
	"unicode"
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
	if r > '0' && r <= '9' || r == '.' || r == '0' {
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
		fields = append(fields, f)
	}
	if g = d.pick(line, fields); g == nil {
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

// pick returns the puzzle among fields, which must be in the column that the settings name.
func (d *decoder) pick(line int, fields []field) *draft {
	g := d.record(fields)
	if g == nil || d.column == "" {
		return g
	}
	for i, f := range fields {
		if f.grid == g && d.isColumn(fields, i) {
			return g
		}
	}
	return faultyDraft(line, "no puzzle in column %s", quote(d.column))
}

// isDecoration reports whether a word is a rule or a leader rather than an empty puzzle.
func isDecoration(word string) bool {
	return !strings.ContainsFunc(word, func(r rune) bool { return isDigit(r) || unicode.IsLetter(r) || r > unicode.MaxASCII && !isBlankRune(r) }) &&
		!(isSquare(length(word)) || cubeSide(length(word)) != 0 || len(word) > 64 && word[0] == '.')
}

// readLabeledList looks for a puzzle with separators in it, between words that are not cells.
func (d *decoder) readLabeledList(line int, text string) (g *draft, label string) {
	if g = d.readList(line, text); g != nil && d.isWhole(g) {
		return g, ""
	}
	// A quoted or bracketed list, or one after "name =" or "name:".
	if open := strings.IndexAny(text, `[{("`); open >= 0 {
		if end := strings.LastIndexAny(text, `]})"`); end > open {
			for _, start := range []int{open, strings.LastIndexAny(text[:end], `[{("`)} {
				if inner := d.readList(line, text[start+1:end]); inner != nil && d.isWhole(inner) {
					return inner, variableName([]byte(text[:start]))
				}
			}
		}
	}
	if name, rest, ok := strings.Cut(text, ":"); ok {
		if inner := d.readList(line, rest); inner != nil && d.isWhole(inner) {
			return inner, name
		}
	}
	if g == nil || g.cells == nil {
		return g, ""
	}
	first := slices.IndexFunc(g.cells, d.isCell)
	last := len(g.cells)
	for last > first && !d.isCell(g.cells[last-1]) {
		last--
	}
	label = strings.Join(slices.Concat(g.cells[:first], g.cells[last:]), " ")
	g.cells = g.cells[first:last]
	return g, label
}
