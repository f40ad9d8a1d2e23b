package cover

import (
	"bytes"
	"regexp"
	"slices"
)

// A literalReader reads a matrix as a program has it, such as [[1,0],[0,1]] or
// {{1, 0}, {0, 1}}. A row is an innermost pair of brackets, wherever the lines end.
type literalReader struct {
	matrix  *matrixReader
	started bool
	depth   int
	inner   bool    // the open bracket has held no other
	row     []field // its cells so far
	kept    int     // how many of them are from earlier lines
}

// assignment matches what may come before the first bracket, such as
// "int m[6][5] = " or "A = np.array".
var assignment = regexp.MustCompile(`^\s*(?:[\w\s.:<>,\[\]*&]+(?:=|<-)\s*(?:[\w.\s\[\]]*?)?|(?:np\.|numpy\.)?array)(\{|\(\s*[\[({]|\[\s*(?:$|[\[(\d]))`)

// literalStart returns the offset of the bracket that opens a literal on l.
func literalStart(l line) (offset int, found bool) {
	if l.startsWith("[") || l.startsWith("{") || l.startsWith("((") {
		return len(l.first().before), true
	}
	if match := assignment.FindSubmatchIndex(l.text[:min(len(l.text), 300)]); match != nil {
		return match[2], true
	}
	return 0, false
}

func startsLiteral(l line) bool { return isLiteral([]line{l, l}) }

// isLiteral tells a literal from rows that each have a line and brackets of their own.
func isLiteral(sample []line) bool {
	offset, found := literalStart(sample[0])
	if !found {
		return false
	}
	rest := sample[0].text[offset+1:]
	next := bytes.IndexAny(rest, "[]{}()")
	return len(sample) == 1 || next < 0 || bytes.IndexByte([]byte("[{("), rest[next]) >= 0
}

func isCodeComment(l line) bool { return l.startsWith("#") || l.startsWith("//") }

func (r *literalReader) readLine(l line) (err error) {
	at := 0
	if !r.started {
		if isCodeComment(l) {
			return nil
		}
		at, r.started = literalStart(l)
	}
	for at < len(l.text) && err == nil {
		start := at
		switch at++; l.text[start] {
		case ' ', '\t', ',':
		case ';': // MATLAB's end of a row
			if len(r.row) > 1 && r.depth == 1 {
				err = r.endRow()
			}
		case '[', '{', '(':
			err = r.open()
		case ']', '}', ')':
			err = r.close(l.span(start, at))
		default:
			if isCodeComment(line{text: l.text[start:min(start+2, len(l.text))]}) {
				at = len(l.text)
				break
			}
			at = wordEnd(l.text, start)
			err = r.addCell(unquoted(l.span(start, at)))
		}
	}
	if err == nil && r.depth == 1 && r.inner && len(r.row) > 0 && !isKey(r.row[0]) {
		err = r.endRow()
	}
	r.row, r.kept = append(r.row[:r.kept], keep(r.row[r.kept:])...), len(r.row)
	return err
}

func wordEnd(text []byte, start int) int {
	if quote := text[start]; quote == '"' || quote == '\'' {
		start += bytes.IndexByte(text[start+1:], quote) + 1
	}
	if n := bytes.IndexAny(text[start+1:], " \t,;[]{}()"); n >= 0 {
		return start + 1 + n
	}
	return len(text)
}

// isKey reports whether a word names the bracket that follows, as in "rows": [.
func isKey(word field) bool { return bytes.HasSuffix(word.text, []byte(":")) }

func (r *literalReader) addCell(cell field) error {
	switch {
	case r.inner && len(r.row) <= maxColumns, !r.inner && isKey(cell):
		r.row = append(r.row, cell)
	case r.inner:
		return r.endRow() // which refuses it
	case !bytes.HasPrefix(cell.text, []byte("dtype=")):
		return r.stray(cell)
	}
	return nil
}

func (r *literalReader) stray(cell field) error {
	return r.matrix.lines.errorAt(cell, "%s is in no row of the matrix", quote(cell.text))
}

func (r *literalReader) open() error {
	if i := slices.IndexFunc(r.row, func(cell field) bool { return !isKey(cell) }); i >= 0 {
		return r.stray(r.row[i])
	}
	r.depth, r.inner, r.row, r.kept = r.depth+1, true, r.row[:0], 0
	return nil
}

func (r *literalReader) close(bracket field) error {
	if r.depth--; r.depth < 0 {
		return r.stray(bracket)
	}
	r.inner = false
	return r.endRow()
}

func (r *literalReader) endRow() error {
	m := r.matrix
	m.cells, r.row, r.kept = r.row, r.row[:0], 0
	var text []byte
	for i := 0; m.keepText && i < len(m.cells); i++ {
		text = append(append(text, m.cells[i].text...), ", "...)
	}
	return m.readCells(append(append([]byte("["), bytes.TrimSuffix(text, []byte(", "))...), ']'))
}

func (r *literalReader) finish() error {
	lines := r.matrix.lines
	switch {
	case r.depth > 0:
		return lines.errorAt(field{line: lines.number}, "the matrix is cut short: a bracket is still open")
	case len(r.row) > 0:
		return r.stray(r.row[0])
	}
	return r.matrix.finish()
}
