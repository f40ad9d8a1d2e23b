package matrix

import (
	"bytes"
	"slices"

	"example.com/exactcover/cover/internal/draft"
	"example.com/exactcover/cover/internal/scan"
)

// A literalReader reads a matrix as a program has it, such as [[1,0],[0,1]] or
// {{1, 0}, {0, 1}}. A row is an innermost pair of brackets, wherever the lines end.
type literalReader struct {
	matrix  *reader
	started bool
	depth   int
	inner   bool         // the open bracket has held no other
	row     []scan.Field // its cells so far
	kept    int          // how many of them are from earlier lines
}

// assignment matches what may come before the first bracket, such as
// "int m[6][5] = " or "A = np.array".
var assignment = scan.Pattern(`^\s*(?:[\w\s.:<>,\[\]*&]+(?:=|<-)\s*(?:[\w.\s\[\]]*?)?|(?:np\.|numpy\.)?array)(\{|\(\s*[\[({]|\[\s*(?:$|[\[(\d]))`)

// LiteralStart returns the offset of the bracket that opens a literal on l.
func LiteralStart(l scan.Line) (offset int, found bool) {
	if l.StartsWith("[") || l.StartsWith("{") || l.StartsWith("((") {
		return len(l.First().Before), true
	}
	head := l.Text[:min(len(l.Text), 300)]
	if !bytes.ContainsAny(head, "[{(") {
		return 0, false
	}
	if match := assignment().FindSubmatchIndex(head); match != nil {
		return match[2], true
	}
	return 0, false
}

// StartsLiteral reports whether l opens a literal, and is no row with brackets of its own.
func StartsLiteral(l scan.Line) bool { return isLiteral([]scan.Line{l, l}) }

// isLiteral tells a literal from rows that each have a line and brackets of their own.
func isLiteral(sample []scan.Line) bool {
	offset, found := LiteralStart(sample[0])
	if !found {
		return false
	}
	rest := sample[0].Text[offset+1:]
	next := bytes.IndexAny(rest, "[]{}()")
	return len(sample) == 1 || next < 0 || bytes.IndexByte([]byte("[{("), rest[next]) >= 0
}

func (r *literalReader) readLine(l scan.Line) (err error) {
	at := 0
	if !r.started {
		if l.IsCodeComment() {
			return nil
		}
		at, r.started = LiteralStart(l)
	}
	for at < len(l.Text) && err == nil {
		start := at
		switch at++; l.Text[start] {
		case ' ', '\t', ',':
		case ';': // MATLAB's end of a row
			if len(r.row) > 1 && r.depth == 1 {
				err = r.endRow()
			}
		case '[', '{', '(':
			err = r.open()
		case ']', '}', ')':
			err = r.close(l.Span(start, at))
		default:
			if (scan.Line{Text: l.Text[start:min(start+2, len(l.Text))]}).IsCodeComment() {
				at = len(l.Text)
				break
			}
			at = wordEnd(l.Text, start)
			r.row = appendCell(r.row, l, start, at)
			err = r.checkLastCell()
		}
	}
	if linesAreRows := r.depth == 1 && r.inner; err == nil && linesAreRows && len(r.row) > 0 && !isKey(r.row[0]) {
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
func isKey(word scan.Field) bool { return bytes.HasSuffix(word.Text, []byte(":")) }

func (r *literalReader) checkLastCell() error {
	last := len(r.row) - 1
	switch cell := &r.row[last]; {
	case r.inner && last > draft.MaxColumns:
		return r.endRow() // which refuses it
	case r.inner || isKey(*cell):
		return nil
	case !bytes.HasPrefix(cell.Text, []byte("dtype=")):
		return r.stray(*cell)
	}
	r.row = r.row[:last]
	return nil
}

func (r *literalReader) stray(cell scan.Field) error {
	return cell.Errorf("%s is in no row of the matrix", scan.Quote(cell.Text))
}

func (r *literalReader) open() error {
	if i := slices.IndexFunc(r.row, func(cell scan.Field) bool { return !isKey(cell) }); i >= 0 {
		return r.stray(r.row[i])
	}
	r.depth, r.inner, r.row, r.kept = r.depth+1, true, r.row[:0], 0
	return nil
}

func (r *literalReader) close(bracket scan.Field) error {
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
	for i := 0; m.KeepText && i < len(m.cells); i++ {
		text = append(append(text, m.cells[i].Text...), ", "...)
	}
	return m.readCells(append(append([]byte("["), bytes.TrimSuffix(text, []byte(", "))...), ']'))
}

func (r *literalReader) read(lines *scan.Lines) error {
	switch err := lines.Each(r.readLine); {
	case err != nil || lines.Partial:
		return err
	case r.depth > 0:
		return lines.End().Errorf("the matrix is cut short: a bracket is still open")
	case len(r.row) > 0:
		return r.stray(r.row[0])
	}
	return r.matrix.finish()
}
