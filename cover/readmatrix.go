package cover

import (
	"bytes"
	"cmp"
	"slices"
	"strconv"
)

// A matrixReader reads rows of 0 and 1, with or without names for the columns
// and labels for the rows.
type matrixReader struct {
	*draft
	separator  byte    // 0 for white space
	stated     bool    // a line "sep=;" gave the separator
	marksLabel bool    // a label may start with the mark of a comment
	width      int     // of a row, with its label
	names      []field // the first row, if it names the columns
	labeled    bool    // each row starts with a label
	anyLabel   bool    // even 0 or 1, as an empty cell before the names announced them
	firstLabel field
	cells      []field
	entries    []Entry
}

func readMatrix(d *draft) error {
	m := &matrixReader{draft: d}
	d.countEntries = m.countOnes
	if start := slices.IndexFunc(d.lines.ahead, func(l line) bool { return !isCodeComment(l) }); start >= 0 && isLiteral(d.lines.ahead[start:]) {
		literal := &literalReader{matrix: m}
		if err := d.each(literal.readLine); err != nil || d.partial {
			return err
		}
		return literal.finish()
	}
	m.skipPreamble()
	if err := d.each(m.readLine); err != nil {
		return err
	}
	return m.finish()
}

func (m *matrixReader) finish() error {
	if m.names != nil && m.columns() == 0 {
		return m.lines.errorAt(m.names[0], "no row of 0 and 1 follows these names")
	}
	return nil
}

func (m *matrixReader) columns() int { return m.builder.problem.NumItems() }

func (m *matrixReader) countOnes(l line) int {
	if _, rest, found := bytes.Cut(l.trimmed(), []byte{cmp.Or(m.separator, ' ')}); found && m.labeled {
		l.text = rest
	}
	return bytes.Count(l.text, []byte("1"))
}

func (m *matrixReader) readLine(l line) error {
	if m.isComment(l) {
		return nil
	}
	if m.names == nil && m.columns() == 0 {
		m.separator = m.separatorOf(l)
	}
	m.cells = appendCells(m.cells[:0], l, m.separator)
	return m.readCells(l.trimmed())
}

// readCells reads m.cells, which were written as text.
func (m *matrixReader) readCells(text []byte) error {
	switch {
	case len(m.cells) == 0:
		return nil
	case len(m.cells) > maxColumns:
		return m.lines.errorAt(m.cells[maxColumns], "the row has more than %d cells, which is the limit", maxColumns)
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
func keep(cells []field) []field {
	kept := slices.Clone(cells)
	var whole []byte // the line of a cell, up to the end of its last cell
	for i, cell := range slices.Backward(cells) {
		if i == len(cells)-1 || cell.line != cells[i+1].line {
			whole = append(bytes.Clone(cell.before), cell.text...)
		}
		kept[i] = field{whole[len(cell.before):][:len(cell.text)], whole[:len(cell.before)], cell.line}
	}
	return kept
}

// namesColumns tells a row of names from a row of the matrix, even a mistyped one.
func namesColumns(cells []field) bool {
	if len(cells[0].text) == 0 {
		return true
	}
	if !slices.ContainsFunc(cells, isBit) {
		return true
	}
	start, _ := strconv.Atoi(string(cells[0].text))
	for i, cell := range cells {
		if !cell.is(strconv.Itoa(start + i)) {
			return false
		}
	}
	return !isBit(cells[len(cells)-1])
}

// declareColumns settles the layout from the names and the first row.
func (m *matrixReader) declareColumns() error {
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
			m.builder.Primary("c" + strconv.Itoa(column+1))
		}
		return nil
	}
	if m.anyLabel || m.labeled && len(names) > columns {
		names = names[1:]
	}
	if !m.anyLabel && slices.ContainsFunc(names, isBit) {
		m.warn(names[0], "this row is taken to number the columns")
	}
	for _, name := range names {
		if len(name.text) == 0 {
			return m.lines.errorAt(name, "the column has no name")
		}
		if err := m.declarable(name, name.text); err != nil {
			return err
		}
		m.builder.Primary(string(name.text))
	}
	return nil
}

func (m *matrixReader) readRow(text []byte) error {
	cells := m.cells
	if m.labeled {
		if !m.anyLabel && !isLabel(cells[0]) {
			return m.lines.errorAt(m.firstLabel, "%s is neither 0 nor 1, nor a label, as line %d has none", quote(m.firstLabel.text), cells[0].line)
		}
		cells = cells[1:]
	}
	m.entries = m.entries[:0]
	for column, cell := range cells {
		one, ok := parseBit(cell.text)
		if !ok {
			return m.lines.errorAt(cell, "%s is neither 0 nor 1", quote(cell.text))
		}
		if one {
			m.entries = append(m.entries, Item(column).Plain())
		}
	}
	if len(cells) != m.columns() {
		return m.lines.errorAt(m.cells[0], "the row has %d cells, but the matrix has %d columns", len(cells), m.columns())
	}
	if len(m.entries) == 0 {
		m.drop(m.cells[0], "the row holds no 1")
		return nil
	}
	_, err := m.addOption(m.cells[0], text, m.entries)
	return err
}

// parseBit reads 0 or 1, also as the floating-point numbers that NumPy saves,
// and as the truth values of spreadsheets and programs.
func parseBit(text []byte) (one, ok bool) {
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

func isBit(cell field) bool {
	_, ok := parseBit(cell.text)
	return ok
}

// isCorner reports whether the first of the names stands above the rows' labels.
func isCorner(name field) bool { return len(name.text) == 0 || name.is("#") }

// isLabel reports whether cell is text. A number may be a mistyped entry.
func isLabel(cell field) bool {
	return len(bytes.Trim(cell.text, "0123456789.+- ")) > 0 && !isBit(cell)
}
