// Package matrix reads rows of 0 and 1, with or without names for the columns and
// labels for the rows, as a table or as the array literal of a program.
package matrix

import (
	"bytes"
	"slices"
	"strconv"

	"example.com/exactcover/cover/internal/draft"
	"example.com/exactcover/cover/internal/scan"
)

type reader struct {
	*draft.Draft
	cellSplitter
	separator  byte         // 0 for white space
	stated     bool         // a line "sep=;" gave the separator
	marksLabel bool         // a label may start with the mark of a comment
	width      int          // of a row, with its label
	names      []scan.Field // the first row, if it names the columns
	labeled    bool         // each row starts with a label
	anyLabel   bool         // even 0 or 1, as an empty cell before the names announced them
	firstLabel scan.Field
	cells      []scan.Field
}

// Read reads a matrix.
func Read(lines *scan.Lines, d *draft.Draft) error {
	m := &reader{Draft: d}
	if start := slices.IndexFunc(lines.Sample, func(l scan.Line) bool { return !l.IsCodeComment() }); start >= 0 && isLiteral(lines.Sample[start:]) {
		return (&literalReader{matrix: m}).read(lines)
	}
	lines.Sample = m.withoutPreamble(lines.Sample)
	if err := lines.Each(m.readLine); err != nil {
		return err
	}
	return m.finish()
}

func (m *reader) finish() error {
	if m.names != nil && m.columns() == 0 {
		return m.names[0].Errorf("no row of 0 and 1 follows these names")
	}
	return nil
}

func (m *reader) columns() int { return len(m.Names) }

// atTop reports whether neither names nor a row have been read.
func (m *reader) atTop() bool { return m.names == nil && m.columns() == 0 }

func (m *reader) readLine(l scan.Line) error {
	if m.isComment(l) {
		return nil
	}
	if m.atTop() {
		m.separator = m.separatorOf(l)
	}
	m.cells = m.appendCells(m.cells[:0], l, m.separator)
	return m.readCells(l.Trimmed())
}

// readCells reads m.cells, which were written as text.
func (m *reader) readCells(text []byte) error {
	switch {
	case len(m.cells) == 0:
		return nil
	case len(m.cells) > draft.MaxColumns:
		return m.cells[draft.MaxColumns].Errorf("the row has more than %d cells, which is the limit", draft.MaxColumns)
	case m.columns() > 0:
	case m.names == nil && namesColumns(m.cells):
		m.names = keep(m.cells)
		return nil
	default:
		if err := m.declareColumns(); err != nil {
			return err
		}
	}
	return m.readRow(text)
}

// keep copies cells so that they outlive their lines.
func keep(cells []scan.Field) []scan.Field {
	kept := slices.Clone(cells)
	var whole []byte // the line of a cell, up to the end of its last cell
	for i, cell := range slices.Backward(cells) {
		if i == len(cells)-1 || cell.Line != cells[i+1].Line {
			whole = append(bytes.Clone(cell.Before), cell.Text...)
		}
		kept[i] = scan.Field{Text: whole[len(cell.Before):][:len(cell.Text)], Before: whole[:len(cell.Before)], Line: cell.Line}
	}
	return kept
}

// namesColumns tells a row of names from a row of the matrix, even a mistyped one.
func namesColumns(cells []scan.Field) bool {
	if len(cells[0].Text) == 0 || !slices.ContainsFunc(cells, isBit) {
		return true
	}
	start, _ := strconv.Atoi(string(cells[0].Text))
	for i, cell := range cells {
		if !cell.Is(strconv.Itoa(start + i)) {
			return false
		}
	}
	return !isBit(cells[len(cells)-1])
}

// declareColumns settles the layout from the names and the first row.
func (m *reader) declareColumns() error {
	names := m.names
	m.anyLabel = names != nil && isCorner(names[0])
	m.labeled = m.anyLabel || len(m.cells) > 1 && isLabel(m.cells[0])
	columns := len(m.cells)
	if m.labeled {
		columns--
		m.firstLabel = keep(m.cells[:1])[0]
	}
	if names == nil {
		for column := range columns {
			_ = m.Declare(m.cells[0], "c"+strconv.Itoa(column+1), draft.Once) // the names differ
		}
		return nil
	}
	if m.anyLabel || m.labeled && len(names) > columns {
		names = names[1:]
	}
	if !m.anyLabel && slices.ContainsFunc(names, isBit) {
		m.Warn(names[0], "this row is taken to number the columns")
	}
	for _, name := range names {
		if len(name.Text) == 0 {
			return name.Errorf("the column has no name")
		}
		if err := m.Declare(name, string(name.Text), draft.Once); err != nil {
			return err
		}
	}
	return nil
}

func (m *reader) readRow(text []byte) error {
	cells := m.cells
	if m.labeled {
		if !m.anyLabel && !isLabel(cells[0]) {
			return m.firstLabel.Errorf("%s is neither 0 nor 1, nor a label, as line %d has none", scan.Quote(m.firstLabel.Text), cells[0].Line)
		}
		cells = cells[1:]
	}
	for column, cell := range cells {
		one, ok := ParseBit(cell.Text)
		if !ok {
			return cell.Errorf("%s is neither 0 nor 1", scan.Quote(cell.Text))
		}
		if one && column < m.columns() {
			m.Add(draft.Entry{Item: draft.Item(column)})
		}
	}
	if len(cells) != m.columns() {
		return m.cells[0].Errorf("the row has %d cells, but the matrix has %d columns", len(cells), m.columns())
	}
	return m.EndOption(m.cells[0], text, "the row holds no 1")
}

// ParseBit reads 0 or 1, also as the floating-point numbers that NumPy saves,
// and as the truth values of spreadsheets and programs.
func ParseBit(text []byte) (one, ok bool) {
	if len(text) == 1 {
		return text[0] == '1', text[0] == '0' || text[0] == '1'
	}
	if one = bytes.EqualFold(text, []byte("true")); one || bytes.EqualFold(text, []byte("false")) {
		return one, true
	}
	if len(text) == 0 || text[1] != '.' && text[1] != 'e' && text[1] != 'E' {
		return false, false
	}
	value, err := strconv.ParseFloat(string(text), 64)
	return value == 1, err == nil && (value == 0 || value == 1)
}

func isBit(cell scan.Field) bool {
	_, ok := ParseBit(cell.Text)
	return ok
}

// isCorner reports whether the first of the names stands above the rows' labels.
func isCorner(name scan.Field) bool { return len(name.Text) == 0 || name.Is("#") }

// isLabel reports whether cell is text. A number may be a mistyped entry.
func isLabel(cell scan.Field) bool {
	return len(bytes.Trim(cell.Text, "0123456789.+- ")) > 0 && !isBit(cell)
}
