package matrix

import (
	"bytes"
	"slices"
	"unicode"
	"unicode/utf8"

	"example.com/exactcover/cover/internal/draft"
	"example.com/exactcover/cover/internal/scan"
)

// This file tells the rows of a matrix from the lines round them. What a line
// that starts with "#" or "|" is depends on whether rows have labels, and that is
// decided once, from the first lines.

var (
	separatorLine = scan.Pattern(`^"?(?i:sep)=([,;|\t])"?[,;]*$`) // as Excel has it
	prose         = scan.Pattern(`[A-Za-z]{4}|[^\x00-\x7f]{2}`)
)

func (m *reader) separatorOf(l scan.Line) byte {
	if m.stated {
		return m.separator
	}
	return separatorOf(l)
}

func (m *reader) cellsOf(l scan.Line) []scan.Field { return m.appendCells(nil, l, m.separatorOf(l)) }

func startsLikeComment(l scan.Line) bool { return l.StartsWith("#") || l.StartsWith("|") }

// isRow reports whether cells are bits, after a label if any.
func isRow(cells []scan.Field) bool {
	return len(cells) > 0 && !slices.ContainsFunc(cells[min(1, len(cells)-1):], func(cell scan.Field) bool { return !isBit(cell) })
}

// IsLabeledRow reports whether l is a label and bits, parted by other than blanks.
func IsLabeledRow(l scan.Line) bool {
	separator := separatorOf(l)
	cells := new(cellSplitter).appendCells(nil, l, separator)
	return separator != 0 && len(cells) > 1 && isRow(cells)
}

// MayBeRow is a quick test that spares most files a trial as a matrix.
func MayBeRow(l scan.Line) bool {
	text := bytes.TrimRight(l.Trimmed(), "\"]}),; \t")
	start := len(bytes.TrimRight(text, "01.eE+"))
	_, endsInBit := ParseBit(text[start:])
	if before, _ := utf8.DecodeLastRune(text[:start]); before == ':' || unicode.IsLetter(before) || unicode.IsDigit(before) {
		endsInBit = false // it ends a name such as r2c1
	}
	endsInBit = endsInBit || slices.ContainsFunc([]string{"true", "false"}, func(word string) bool {
		return len(text) >= len(word) && bytes.EqualFold(text[len(text)-len(word):], []byte(word))
	})
	return endsInBit || len(text) > 0 && len(bytes.Trim(text, `01"[`)) == 0
}

// IsTooWide reports whether l is a row of bits that is past the limit.
func IsTooWide(l scan.Line) bool {
	if len(l.Text) <= draft.MaxColumns {
		return false
	}
	cells := new(cellSplitter).appendCells(nil, l, separatorOf(l))
	return len(cells) > draft.MaxColumns && isRow(cells)
}

func (m *reader) isComment(l scan.Line) bool {
	if !startsLikeComment(l) {
		return false
	}
	separator := m.separator
	if m.atTop() {
		separator = m.separatorOf(l)
	}
	cells := m.appendCells(nil, l, separator)
	switch isSeparated := separator != 0 && len(cells) > 1; {
	case isSeparated && m.atTop() && isCorner(cells[0]): // the names of the columns
		return false
	case m.marksLabel && separator != 0:
		// A row that is cut short or mistyped is still a row.
		return len(cells) < 2 || !slices.ContainsFunc(cells[1:], isBit)
	case m.marksLabel:
		return len(cells) != m.width || !isRow(cells)
	}
	// A row that starts with a spreadsheet's #N/A is no comment.
	return l.StartsWith("|") || l.StartsWith("# ") || !MayBeRow(l)
}

// withoutPreamble takes out the line that names the separator, and any titles.
func (m *reader) withoutPreamble(sample []scan.Line) []scan.Line {
	if len(sample) > 0 {
		if match := separatorLine().FindSubmatch(bytes.TrimLeft(sample[0].Text, " ")); match != nil {
			m.separator, m.stated, sample = match[1][0], true, sample[1:]
		}
	}

	// A row that starts like a comment is a guide only if there is no other.
	plain := slices.IndexFunc(sample, func(l scan.Line) bool { return !startsLikeComment(l) && m.isFullRow(l) })
	guide := plain
	if plain < 0 {
		guide = slices.IndexFunc(sample, m.isFullRow)
	}
	if guide < 0 {
		return sample
	}
	row := m.cellsOf(sample[guide])
	m.width = len(row)
	m.marksLabel = len(row) > 1 && isLabel(row[0]) || slices.ContainsFunc(sample[:guide], func(l scan.Line) bool {
		cells := m.cellsOf(l)
		return len(cells) == m.width && m.separatorOf(l) != 0 && isCorner(cells[0])
	})

	var kept []scan.Line
	above := slices.DeleteFunc(slices.Clone(sample[:guide]), func(l scan.Line) bool { return m.isComment(l) || len(m.cellsOf(l)) == 0 })
	for i, l := range above {
		isLast := !slices.ContainsFunc(above[i+1:], func(l scan.Line) bool { return !isRow(m.cellsOf(l)) })
		if len(kept) == 0 && m.isTitle(l, isLast) {
			m.Warn(l.First(), "this line is taken for a title")
		} else {
			kept = append(kept, l)
		}
	}
	return append(kept, sample[guide:]...)
}

// isFullRow is like isRow, but leaves out a title such as "Problem 1".
func (m *reader) isFullRow(l scan.Line) bool {
	cells := m.cellsOf(l)
	return isRow(cells) && !(len(cells) == 2 && m.separatorOf(l) == 0 && prose().Match(cells[0].Text))
}

// isTitle reports whether a line above the rows is prose that can be neither a
// row nor, if it is the last such line, the names of the columns.
func (m *reader) isTitle(l scan.Line, isLast bool) bool {
	cells := m.cellsOf(l)
	bits := len(slices.DeleteFunc(slices.Clone(cells), func(cell scan.Field) bool { return !isBit(cell) }))
	separated := m.separatorOf(l) != 0
	mayBeRow := bits > 1 || bits == 1 && (separated || m.marksLabel && isLast)
	isNumbered := bits == 1 && len(cells) == 2 // as "Problem 1" is
	namesAllCells := len(cells) == m.width && (isLast || separated) && !isNumbered
	namesAllButLabel := len(cells) == m.width-1 && isLast && m.marksLabel
	namesMiscounted := len(cells) > 2 && isLast && separated
	mayBeNames := namesAllCells || namesAllButLabel || namesMiscounted
	return prose().Match(l.Text) && !mayBeRow && !mayBeNames
}
