package tree

import (
	"bytes"
	"fmt"
	"io"
	"strings"

	"example.com/exactcover/internal/textio"
	"example.com/exactcover/sudoku"
	"example.com/exactcover/sudoku/format/internal/draft"
	"example.com/exactcover/sudoku/format/internal/token"
)

// A literal reads JSON, and the arrays of Python, C and their like. It cares
// only for brackets, names and values, and lets other code pass.
type literal struct {
	src      *textio.Reader
	tree     *Tree
	inList   bool
	brackets []bracket
	name     string // of the next value
	pending  value  // unless ":" or "=" makes it a name
	word     string // the latest identifier
	last     byte   // the latest punctuation, or 0 after a value
	recent   []byte // the latest text, as written

	atLineStart bool
	hasKey      bool // so it is an object, not an array of C
}

// A value is a string, a number or a word. Its line is 0 if there is none.
type value struct {
	name, text string
	line       int
}

type bracket struct {
	closer   byte
	hasHoles bool
	start    int64
}

// Literal returns a parser of the literal whose bracket comes next in src.
// InList says that it follows a record of one line, as in JSON Lines.
func (t *Tree) Literal(src *textio.Reader, inList bool) Parser {
	t.literal = literal{src: src, tree: t, inList: inList, brackets: t.literal.brackets[:0], recent: t.literal.recent[:0]}
	return &t.literal
}

// Step goes on until there are puzzles to take, or the text at hand is used up.
func (p *literal) Step() (done bool, err error) {
	for end := p.src.Offset() + int64(len(p.src.Buffered())); ; {
		if done, err = p.step(); done || err != nil || len(p.tree.Drafts) > 0 || p.src.Offset() >= end {
			return done, err
		}
	}
}

func (p *literal) step() (done bool, err error) {
	line := p.src.Line()
	text, err := p.src.Peek()
	if p.isCut(text, err, line) {
		first := p.tree.open[0].Line
		p.tree.open, p.tree.Drafts = nil, append(p.tree.Drafts, draft.Faulty(first, "the record is cut short: its bracket is not closed"))
		return true, nil
	}
	if err == io.EOF {
		return false, fmt.Errorf("the file ends before the bracket of line %d is closed", p.tree.top().Line)
	} else if err != nil {
		return false, err
	}
	kind, text, err := p.take()
	switch p.atLineStart = kind == '\n'; {
	case err != nil, kind == space, kind == comment:
	case kind == scalar:
		err = p.flush()
		if p.pending, p.last = (value{p.name, textOf(text), line}), 0; p.pending.text != "" && token.IsLetter(rune(p.pending.text[0])) {
			p.word = p.pending.text
		}
	default:
		err = p.punctuation(byte(kind), line)
	}
	if len(p.brackets) > 0 || err != nil {
		return false, err
	}
	// What follows at once is another value: going on here spares a search for the line's end.
	p.hasKey = false
	return !bytes.HasPrefix(p.src.Buffered(), []byte("{")), nil
}

// take consumes a token, and reads on first if it may go on.
func (p *literal) take() (kind tokenKind, text []byte, err error) {
	kind, length := scan(p.src.Buffered())
	for (kind == scalar || kind == comment) && length == len(p.src.Buffered()) && length <= draft.MaxBytes && err == nil {
		err = p.src.ReadMore()
		kind, length = scan(p.src.Buffered())
	}
	if length > draft.MaxBytes {
		return kind, nil, draft.ErrTooLong
	} else if err != nil && err != io.EOF {
		return kind, nil, err
	}
	text = p.src.Buffered()[:length]
	if kind == '\n' || kind == comment {
		p.consume(text, newlines(text))
	} else {
		p.consume(text, 0)
	}
	return kind, text, nil
}

func (p *literal) consume(text []byte, lines int) {
	if len(p.recent) > 2*draft.MaxBytes {
		p.recent = append(p.recent[:0], p.recent[draft.MaxBytes:]...)
	}
	p.recent = append(p.recent, text...)
	p.src.DiscardLines(len(text), lines)
}

// takeRow consumes the rest of an inner array if that is only cells and commas, and returns the cells.
// Most tokens of a file of arrays are in such rows, and a container would make a member of each.
func (p *literal) takeRow() []string {
	if p.name != "" || len(p.brackets) == 0 || len(p.brackets) == maxDepth {
		return nil
	}
	text, cells := p.src.Buffered(), make([]string, 0, draft.ClassicSize)
	for at := 0; at < len(text) && len(cells) < draft.LongestRow; {
		kind, length := scan(text[at:])
		if kind != scalar || at+length == len(text) {
			break
		}
		cell := string(unquoted(text[at : at+length]))
		if cells = append(cells, cell); cell != "." && (len(cell) > 2 || !token.IsNumber(cell)) {
			break
		}
		kind, after := scan(text[at+length:])
		if at += length + after; kind == ']' && len(cells) >= sudoku.MinSize {
			p.consume(text[:at], 0)
			return cells
		} else if kind != ',' {
			break
		}
	}
	return nil
}

// isAfterItem reports whether an object has just ended, and nothing has come since.
func (p *literal) isAfterItem() bool { return p.last == '}' && p.name == "" && p.pending.line == 0 }

// isCut reports whether a record of JSON Lines broke off on the line before, since the next one starts.
func (p *literal) isCut(text []byte, err error, line int) bool {
	if len(p.brackets) == 0 || p.brackets[0].closer != '}' || p.tree.open[0].passedOn || line > p.tree.open[0].Line+1 {
		return false
	}
	if err != nil || line == p.tree.open[0].Line {
		return err == io.EOF && p.inList
	}
	awaitsValue := p.last == ':' || p.last == '[' || p.last == ',' && p.brackets[len(p.brackets)-1].closer != '}'
	return text[0] == '{' && p.atLineStart && (p.hasKey || p.last == 0 && len(p.brackets) == 1) && (p.inList || !awaitsValue)
}

func (p *literal) flush() error {
	f := p.pending
	if p.pending = (value{}); f.line == 0 {
		return nil
	}
	return p.tree.addText(f.name, f.text, f.line, place{})
}

func (p *literal) punctuation(c byte, line int) (err error) {
	switch c {
	case ':', '=':
		p.hasKey = true
		if p.name = p.word; p.pending.line != 0 {
			p.name, p.pending = p.pending.text, value{}
		}
	case '[', '{', '(':
		if p.pending.line != 0 && p.pending.text == p.word {
			p.pending = value{} // the name of a type or a function
		}
		if err = p.flush(); err == nil && c == '[' {
			if row := p.takeRow(); row != nil {
				p.last = ']'
				return p.tree.addRow(p.tree.field("", line), row, place{})
			}
		}
		if err == nil {
			err = p.tree.push(p.name, line)
		}
		p.brackets, p.name = append(p.brackets, bracket{closer: "]})"[strings.IndexByte("[{(", c)], start: p.src.Offset() - 1}), ""
	case ']', '}', ')':
		err = p.close(c, line)
	case ',', ';', '|':
		inner := &p.brackets[len(p.brackets)-1]
		if c == ',' && inner.closer == ']' && (p.last == ',' || p.last == '[') {
			p.pending, inner.hasHoles = value{line: line}, true
		}
		if err, p.name = p.flush(), ""; err == nil && c != ',' && inner.closer == ']' {
			err = p.tree.endRow()
		}
	default:
		return nil
	}
	p.last = c
	return err
}

func (p *literal) close(c byte, line int) error {
	inner, top := p.brackets[len(p.brackets)-1], p.tree.top()
	if inner.closer != c {
		return fmt.Errorf("%q does not close the bracket of line %d", c, top.Line)
	}
	// JavaScript has no hole after a last comma, but people leave one there.
	if n := len(top.members) + 1; inner.hasHoles && p.last == ',' && (n == draft.ClassicSize || n == draft.ClassicCells) {
		p.pending = value{line: line}
	}
	if c == '}' && p.last == '{' && top.Name == "" {
		p.pending = value{name: elementText, line: line} // among cells, {} is a blank
	}
	err := p.flush()
	if err == nil && top.rows > 0 {
		err = p.tree.endRow()
	}
	if err != nil {
		return err
	}
	if length := p.src.Offset() - inner.start; length <= int64(len(p.recent)) {
		top.takeText(p.recent[len(p.recent)-int(length):])
	}
	// After the "[9][9]" of a type, the name still waits for its value.
	p.brackets, p.name = p.brackets[:len(p.brackets)-1], top.Name
	return p.tree.pop()
}
