package matrix

import (
	"bytes"
	"encoding/csv"
	"fmt"
	"regexp"
	"slices"
	"sync"
	"unicode"

	"example.com/exactcover/cover/internal/draft"
	"example.com/exactcover/cover/internal/scan"
)

// separatorOf returns what separates the cells of a matrix with that first
// line, or 0 for white space.
func separatorOf(l scan.Line) byte {
	quoted := false
	for _, b := range bytes.TrimRight(l.Text, ",; ") {
		if b == '"' {
			quoted = !quoted
		} else if !quoted && (b == ',' || b == ';') {
			return b
		}
	}
	// Tabs among spaces merely line up the columns, unless they part names.
	if bytes.IndexByte(l.Text, '\t') >= 0 && bytes.ContainsFunc(l.Text, unicode.IsLetter) {
		return '\t'
	}
	return 0
}

// Cells returns those of a line by itself, and leaves a lone number such as 10 whole.
func Cells(l scan.Line) []scan.Field { return new(cellSplitter).split(nil, l, separatorOf(l)) }

// A cellSplitter cuts lines into cells. The zero value is ready.
type cellSplitter struct {
	line  bytes.Reader
	table *csv.Reader // reads line
}

// appendCells appends the cells of a row, less any empty ones at its end. It
// gives up once there are more than the limit.
func (s *cellSplitter) appendCells(cells []scan.Field, l scan.Line, separator byte) []scan.Field {
	cells = s.split(cells, l, separator)
	if len(cells) != 1 || len(bytes.Trim(cells[0].Text, "01")) > 0 {
		return cells
	}
	// The row has no separators, as in 0110.
	start, length := len(cells[0].Before), min(len(cells[0].Text), draft.MaxColumns+1)
	for cells = cells[:0]; len(cells) < length; start++ {
		cells = appendCell(cells, l, start, start+1)
	}
	return cells
}

func (s *cellSplitter) split(cells []scan.Field, l scan.Line, separator byte) []scan.Field {
	// The brackets and comma round a row of an array literal are no part of it.
	opening, closing := "[ ", "],; "
	if text := bytes.TrimRight(l.Text, ",; "); l.StartsWith("{") && bytes.HasSuffix(text, []byte("}")) {
		opening, closing = "{ ", "},; "
	}
	l.Text = bytes.TrimRight(l.Text, closing)
	start := len(l.Text) - len(bytes.TrimLeft(l.Text, opening))
	if separator == 0 {
		for from, to := l.Word(start); from < to && len(cells) <= draft.MaxColumns; from, to = l.Word(to) {
			cells = appendCell(cells, l, from, to)
		}
	} else {
		cells = s.appendSeparated(cells, l, start, separator)
	}
	for len(cells) > 0 && len(cells) <= draft.MaxColumns && len(cells[len(cells)-1].Text) == 0 {
		cells = cells[:len(cells)-1]
	}
	return cells
}

// appendSeparated leaves quoting to encoding/csv. After the last quote, which in
// most rows ends the label if there is one, every separator ends a cell.
func (s *cellSplitter) appendSeparated(cells []scan.Field, l scan.Line, start int, separator byte) []scan.Field {
	end := start
	if last := bytes.LastIndexByte(l.Text, '"'); last >= 0 {
		for i, n := 1, s.readCSV(l.Text[start:last+1], separator); i < n; i++ {
			_, column := s.table.FieldPos(i)
			cells, start = appendCell(cells, l, start, end+column-2), end+column-1
		}
		if end = last; bytes.Count(l.Text, []byte(`"`))%2 == 1 {
			end = len(l.Text) // the quote is never closed
		}
	}
	for ; end <= len(l.Text) && len(cells) <= draft.MaxColumns; end++ {
		if end == len(l.Text) || l.Text[end] == separator {
			cells, start = appendCell(cells, l, start, end), end+1
		}
	}
	return cells
}

// readCSV reads text as a record of s.table, and returns its number of cells.
func (s *cellSplitter) readCSV(text []byte, separator byte) int {
	if s.table == nil {
		s.table = csv.NewReader(&s.line)
		s.table.FieldsPerRecord, s.table.ReuseRecord = -1, true
	}
	// A record of nothing but separators takes forty times their size.
	for bytes.Count(text, []byte{separator}) > 16*draft.MaxColumns {
		text = text[:len(text)/2]
	}
	s.line.Reset(text)
	s.table.Comma, s.table.LazyQuotes = rune(separator), false
	record, err := s.table.Read()
	if err != nil {
		// People type blanks or words beside the quotes, as in `"a, b" , c`. Quoting the whole cell moves no separator.
		s.line.Reset(besideQuotes()[separator].ReplaceAll(text, []byte(`"$1$2$3"`)))
		s.table.LazyQuotes = true
		record, _ = s.table.Read() // with lazy quotes, any line is a record
	}
	return len(record)
}

var besideQuotes = sync.OnceValue(func() map[byte]*regexp.Regexp {
	patterns := map[byte]*regexp.Regexp{}
	for _, separator := range []byte(",;|\t") {
		patterns[separator] = regexp.MustCompile(fmt.Sprintf(`([^"%c]*)"([^"]*)"([^"%[1]c]*)`, separator))
	}
	return patterns
})

// appendCell appends a span of l without the blanks and quotes round it.
func appendCell(cells []scan.Field, l scan.Line, start, end int) []scan.Field {
	if start < end && !(scan.IsVisibleASCII(l.Text[start]) && scan.IsVisibleASCII(l.Text[end-1])) {
		start = end - len(bytes.TrimLeftFunc(l.Text[start:end], unicode.IsSpace))
		end = start + len(bytes.TrimSpace(l.Text[start:end]))
	}
	if end-start > 1 && l.Text[start] == '"' && l.Text[end-1] == '"' {
		start, end = start+1, end-1
	}
	// To fill it in place is twice as quick as to copy it there.
	cells = slices.Grow(cells, 1)[:len(cells)+1]
	cell := &cells[len(cells)-1]
	cell.Text, cell.Before, cell.Line = l.Text[start:end], l.Text[:start], l.Number
	return cells
}
