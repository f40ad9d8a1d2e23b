package cover

import (
	"bytes"
	"regexp"
	"slices"
)

// This file tells the rows of a matrix from the lines round them. What a line
// that starts with "#" or "|" is depends on whether rows have labels, and that is
// decided once, from the first lines.

var (
	separatorLine = regexp.MustCompile(`^"?(?i:sep)=([,;|\t])"?[,;]*$`) // as Excel has it
	prose         = regexp.MustCompile(`[A-Za-z]{4}|[^\x00-\x7f]{2}`)
)

func (m *matrixReader) separatorOf(l line) byte {
	if m.stated {
		return m.separator
	}
	return separatorOf(l)
}

func (m *matrixReader) cellsOf(l line) []field { return appendCells(nil, l, m.separatorOf(l)) }

func startsLikeComment(l line) bool { return l.startsWith("#") || l.startsWith("|") }

// isRow reports whether cells are bits, after a label if any.
func isRow(cells []field) bool {
	return len(cells) > 0 && !slices.ContainsFunc(cells[min(1, len(cells)-1):], func(cell field) bool { return !isBit(cell) })
}

func isLabeledRow(l line) bool {
	separator := separatorOf(l)
	cells := appendCells(nil, l, separator)
	return separator != 0 && len(cells) > 1 && isRow(cells)
}

func (m *matrixReader) isComment(l line) bool {
	if !startsLikeComment(l) {
		return false
	}
	separator := m.separator
	if m.names == nil && m.columns() == 0 {
		separator = m.separatorOf(l)
	}
	cells := appendCells(nil, l, separator)
	switch {
	case separator != 0 && len(cells) > 1 && m.names == nil && m.columns() == 0 && isCorner(cells[0]):
		return false
	case m.marksLabel && separator != 0:
		// A row that is cut short or mistyped is still a row.
		return len(cells) < 2 || !slices.ContainsFunc(cells[1:], isBit)
	case m.marksLabel:
		return len(cells) != m.width || !isRow(cells)
	}
	// A row that starts with a spreadsheet's #N/A is no comment.
	return l.startsWith("|") || l.startsWith("# ") || !mayBeMatrixRow(l)
}

// skipPreamble consumes the line that names the separator, and any titles.
func (m *matrixReader) skipPreamble() {
	sample := m.lines.ahead
	if len(sample) > 0 {
		if match := separatorLine.FindSubmatch(bytes.TrimLeft(sample[0].text, " ")); match != nil {
			m.separator, m.stated, sample = match[1][0], true, sample[1:]
		}
	}
	m.lines.ahead = sample

	// A row that starts like a comment is a guide only if there is no other.
	plain := slices.IndexFunc(sample, func(l line) bool { return !startsLikeComment(l) && m.isFullRow(l) })
	guide := plain
	if plain < 0 {
		guide = slices.IndexFunc(sample, m.isFullRow)
	}
	if guide < 0 {
		return
	}
	row := m.cellsOf(sample[guide])
	m.width = len(row)
	m.marksLabel = len(row) > 1 && isLabel(row[0]) || slices.ContainsFunc(sample[:guide], func(l line) bool {
		cells := m.cellsOf(l)
		return len(cells) == m.width && m.separatorOf(l) != 0 && isCorner(cells[0])
	})

	var kept []line
	above := slices.DeleteFunc(slices.Clone(sample[:guide]), func(l line) bool { return m.isComment(l) || len(m.cellsOf(l)) == 0 })
	for i, l := range above {
		isLast := !slices.ContainsFunc(above[i+1:], func(l line) bool { return !isRow(m.cellsOf(l)) })
		if len(kept) == 0 && m.isTitle(l, isLast) {
			m.warn(l.first(), "this line is taken for a title")
		} else {
			kept = append(kept, l)
		}
	}
	m.lines.ahead = append(kept, sample[guide:]...)
}

// isFullRow is like isRow, but leaves out a title such as "Problem 1".
func (m *matrixReader) isFullRow(l line) bool {
	cells := m.cellsOf(l)
	return isRow(cells) && !(len(cells) == 2 && m.separatorOf(l) == 0 && prose.Match(cells[0].text))
}

// isTitle reports whether a line above the rows is prose that can be neither a
// row nor, if it is the last such line, the names of the columns.
func (m *matrixReader) isTitle(l line, isLast bool) bool {
	cells := m.cellsOf(l)
	bits := len(slices.DeleteFunc(slices.Clone(cells), func(cell field) bool { return !isBit(cell) }))
	separated := m.separatorOf(l) != 0
	switch {
	case !prose.Match(l.text), bits > 1, bits == 1 && (separated || m.marksLabel && isLast):
		return false
	case len(cells) == m.width:
		return !isLast && !separated || bits == 1 && len(cells) == 2
	case separated && len(cells) > 2 && isLast:
		return false // names, perhaps too few or too many
	}
	return !isLast || !m.marksLabel || len(cells) != m.width-1 || len(cells) == 1 && m.width > 2
}
