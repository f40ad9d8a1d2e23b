package cover

import (
	"bytes"
	"unicode"
)

// maxColumns is the greatest number of cells in a row of a matrix.
const maxColumns = 1 << 18

// separatorOf returns what separates the cells of a matrix with that first
// line, or 0 for white space.
func separatorOf(l line) byte {
	quoted := false
	for _, b := range bytes.TrimRight(l.text, ",; ") {
		if b == '"' {
			quoted = !quoted
		} else if !quoted && (b == ',' || b == ';') {
			return b
		}
	}
	// Tabs among spaces merely line up the columns, unless they part names.
	if bytes.IndexByte(l.text, '\t') >= 0 && bytes.ContainsFunc(l.text, unicode.IsLetter) {
		return '\t'
	}
	return 0
}

// appendCells appends the cells of a row, less any empty ones at its end. It
// gives up once there are more than maxColumns.
func appendCells(cells []field, l line, separator byte) []field {
	cells = splitCells(cells, l, separator)
	if len(cells) == 1 && len(bytes.Trim(cells[0].text, "01")) == 0 {
		return appendDigits(cells[:0], cells[0])
	}
	return cells
}

// splitCells is like appendCells, but leaves a lone number such as 10 whole.
func splitCells(cells []field, l line, separator byte) []field {
	// The brackets and comma round a row of an array literal are no part of it.
	opening, closing := "[ ", "],; "
	if text := bytes.TrimRight(l.text, ",; "); l.startsWith("{") && bytes.HasSuffix(text, []byte("}")) {
		opening, closing = "{ ", "},; "
	}
	l.text = bytes.TrimRight(l.text, closing)
	start := len(l.text) - len(bytes.TrimLeft(l.text, opening))
	if separator != 0 {
		cells = appendSeparated(cells, l, start, separator)
	} else {
		for from, to := l.word(start); from < to && len(cells) <= maxColumns; from, to = l.word(to) {
			cells = append(cells, unquoted(l.span(from, to)))
		}
	}
	for len(cells) > 0 && len(cells) <= maxColumns && len(cells[len(cells)-1].text) == 0 {
		cells = cells[:len(cells)-1]
	}
	return cells
}

// appendSeparated does the work of encoding/csv, which would allocate for every
// row and cannot tell the line's bytes that a cell came from.
func appendSeparated(cells []field, l line, start int, separator byte) []field {
	quoted := false
	for i := start; i <= len(l.text) && len(cells) <= maxColumns; i++ {
		if i == len(l.text) || l.text[i] == separator && !quoted {
			cells = append(cells, unquoted(l.span(start, i)))
			start = i + 1
		} else if l.text[i] == '"' {
			quoted = !quoted
		}
	}
	return cells
}

// appendDigits splits a row written without separators, such as 0110.
func appendDigits(cells []field, row field) []field {
	for i := range min(len(row.text), maxColumns+1) {
		cell := row.from(i)
		cell.text = cell.text[:1]
		cells = append(cells, cell)
	}
	return cells
}

func unquoted(cell field) field {
	if len(cell.text) == 1 && isVisibleASCII(cell.text[0]) {
		return cell
	}
	cell = cell.from(len(cell.text) - len(bytes.TrimLeftFunc(cell.text, unicode.IsSpace)))
	cell.text = bytes.TrimSpace(cell.text)
	if last := len(cell.text) - 1; last > 0 && cell.text[0] == '"' && cell.text[last] == '"' {
		cell = cell.from(1)
		cell.text = cell.text[:last-1]
	}
	return cell
}
