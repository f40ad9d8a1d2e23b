package document

import (
	"cmp"
	"fmt"
	"strings"

	"example.com/exactcover/sudoku/format/internal/doubt"
	"example.com/exactcover/sudoku/format/internal/draft"
	"example.com/exactcover/sudoku/format/internal/grid"
	"example.com/exactcover/sudoku/format/internal/table"
	"example.com/exactcover/sudoku/format/internal/token"
)

// confirmsHeader settles whether the line before was a header or a title. Blank lines and comments leave that open.
func (s *Scanner) confirmsHeader(line draft.Line) bool {
	header, text := s.header, strings.TrimSpace(line.Text)
	if text == "" && !strings.Contains(line.Text, "\t\t\t") || isComment(text) && len(header.Split(text)) != max(header.Width(), 2) {
		return false
	}
	if !s.isRowOf(header, line) {
		s.dropHeader()
		return false
	}
	s.titles.skipTitle()
	s.table, s.header = header, nil
	for _, name := range header.Split(header.Header.Text) {
		if doubt.InProse(name) && !header.HasCellColumns() {
			s.titles.remark(header.Header.Number, name)
		}
	}
	return true
}

func (s *Scanner) isRowOf(header *table.Table, line draft.Line) bool {
	d, _ := header.Read(line, new(draft.Columns))
	fields := header.Split(line.Text)
	fits := len(fields) > 1 && len(fields) == header.Width()
	switch {
	case header.HasCellColumns():
		return d != nil
	case d != nil && header.Width() > 1 && len(fields) == 1 && strings.Contains(header.Header.Text, ", "):
		return false // a sentence
	case d != nil:
		return !s.isRow(line.Text, readLine(s.hints, line, new(draft.Columns))) || fits && !token.Most(fields, token.IsCell)
	case header.EndsInQuotes(line.Text, false):
		return !strings.HasPrefix(line.Text, `"""`)
	case header.Delimiter == '|' && grid.IsRule(line.Text): // as in Markdown
		return header.NamesPuzzle()
	}
	return header.NamesPuzzle() && fits && (!grid.IsRow(s.hints, line.Text) || len(fields) < 4) && token.TrimLabel(line.Text) != ""
}

// feedTable takes every line for a row, but for blanks, rules, copies of the header, and remarks.
func (s *Scanner) feedTable(line draft.Line) error {
	t := s.table
	if s.records == 0 && t.Lacks(s.hints.AnswerColumn) {
		return fmt.Errorf("no column %s in the header %q", token.Quote(s.hints.AnswerColumn), t.Header.Text)
	}
	if goesOn := t.EndsInQuotes(line.Text, s.partial != nil); goesOn || s.partial != nil {
		s.partial = append(s.partial, line)
		if len(s.partial) > draft.MaxLines || s.src.Offset()-s.partialStart > draft.MaxBytes && len(s.partial) > 1 {
			return fmt.Errorf("%w: the quotation that starts on line %d does not end within %d lines and %d MiB",
				draft.ErrLimit, s.partial[0].Number, draft.MaxLines, draft.MaxBytes>>20)
		}
		if len(s.partial) == 1 {
			s.partialStart = s.src.Offset()
		}
		if goesOn {
			return nil
		}
		line, s.partial = join(s.partial), nil
	}
	text, hasFields := strings.TrimSpace(line.Text), strings.IndexByte(line.Text, t.Delimiter) >= 0
	if token.TrimLabel(text) == "" || line.Text == t.Header.Text || t.Delimiter == '|' && grid.IsRule(text) {
		return nil
	}
	isProse := strings.HasPrefix(text, "# ") && strings.Contains(text, ", ") && len(t.Split(text)) != t.Width() && !strings.Contains(text, "..")
	if isProse || isComment(text) && !hasFields && (t.Width() > 1 || strings.Contains(text, " ")) {
		s.titles.skip(line.Number)
		s.titles.remark(line.Number, text)
		return nil
	}
	d, fields := t.Read(line, &s.columns)
	if d == nil || !hasFields && !s.hints.IsWhole(d) {
		if bare := readLine(s.hints, line, new(draft.Columns)); bare != nil && (!hasFields || s.hints.IsWhole(bare)) {
			d = bare // a line of another file that was joined to the table
		}
	}
	if d == nil {
		d = cmp.Or(s.hints.Missing(fields, s.columns), s.hints.NoPuzzle(line.Number, text, s.columns.Cells))
	}
	d.Raw, s.titles.comment = line.Raw, ""
	s.emit(d, max(d.Count(), 1))
	return nil
}

func join(lines []draft.Line) draft.Line {
	var texts, raws []string
	for _, line := range lines {
		texts, raws = append(texts, line.Text), append(raws, line.Raw)
	}
	return draft.Line{Number: lines[0].Number, Text: strings.Join(texts, "\n"), Raw: strings.Join(raws, "\n")}
}
