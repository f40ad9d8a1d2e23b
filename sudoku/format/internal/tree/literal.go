package tree

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"strings"

	"example.com/exactcover/internal/textio"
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
	token    []byte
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
	return &literal{src: src, tree: t, inList: inList}
}

func (p *literal) Step() (done bool, err error) {
	line := p.src.Line()
	text, err := p.src.Peek()
	if p.isCut(text, err, line) {
		first := p.tree.open[0].Line
		p.tree.open, p.tree.Drafts = nil, append(p.tree.Drafts, draft.Faulty(first, "the record is cut short: its bracket is not closed"))
		return true, nil
	}
	p.atLineStart = err == nil && text[0] == '\n'
	switch {
	case err == io.EOF:
		return false, fmt.Errorf("the file ends before the bracket of line %d is closed", p.tree.top().Line)
	case err != nil:
		return false, err
	case isQuote(text[0]):
		err = p.value(line, p.readString)
	case isWordByte(text[0]):
		err = p.value(line, p.readWord)
	case text[0] == '#' || text[0] == '/':
		err = p.skipComment()
	case text[0] == ' ':
		p.discard(len(text) - len(bytes.TrimLeft(text, " ")))
	default:
		p.discard(1)
		err = p.punctuation(text[0], line)
	}
	if len(p.brackets) > 0 || err != nil {
		return false, err
	}
	// What follows at once is another value: going on here spares a search for the line's end.
	p.hasKey = false
	return !bytes.HasPrefix(p.src.Buffered(), []byte("{")), nil
}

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

func (p *literal) discard(n int) {
	if len(p.recent) > 2*draft.MaxBytes {
		p.recent = append(p.recent[:0], p.recent[draft.MaxBytes:]...)
	}
	p.recent = append(p.recent, p.src.Buffered()[:n]...)
	p.src.Discard(n)
}

func isWordByte(c byte) bool {
	return token.IsDigit(rune(c)) || token.IsLetter(rune(c)) || c >= 0x80 || strings.IndexByte("._-+*?$", c) >= 0
}

func (p *literal) value(line int, read func() (string, error)) error {
	if err := p.flush(); err != nil {
		return err
	}
	text, err := read()
	p.pending, p.last = value{p.name, text, line}, 0
	if text != "" && token.IsLetter(rune(text[0])) {
		p.word = text
	}
	return err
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
		if err = p.flush(); err == nil {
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

// readWhile collects bytes for as long as more says.
func (p *literal) readWhile(more func(c byte) bool) error {
	for {
		text, err := p.src.Peek()
		if err == io.EOF {
			return nil
		}
		n := 0
		for ; n < len(text) && more(text[n]); n++ {
			p.token = append(p.token, text[n])
		}
		if p.discard(n); len(p.token) > draft.MaxBytes {
			return draft.ErrTooLong
		}
		if n < len(text) || err != nil {
			return err
		}
	}
}

func (p *literal) readWord() (string, error) {
	p.token = p.token[:0]
	err := p.readWhile(isWordByte)
	return string(p.token), err
}

// readString reads up to the closing quote, or to the end of the line: code has apostrophes too.
func (p *literal) readString() (string, error) {
	quote, escaped := p.src.Buffered()[0], false
	p.discard(1)
	p.token = p.token[:0]
	err := p.readWhile(func(c byte) bool {
		goesOn := c != '\n' && (escaped || c != quote)
		escaped = !escaped && c == '\\'
		return goesOn
	})
	if rest := p.src.Buffered(); len(rest) > 0 && rest[0] == quote {
		p.discard(1)
	}
	text := string(p.token)
	if strings.Contains(text, `\`) {
		// Where JSON does not know an escape, the text stays as it is written.
		_ = json.Unmarshal([]byte(`"`+text+`"`), &text)
	}
	return text, err
}

func (p *literal) skipComment() error {
	p.token = append(p.token[:0], p.src.Buffered()[0])
	p.discard(1)
	next, _ := p.src.Peek() // an error comes again with the next byte
	switch {
	case p.token[0] == '#' || bytes.HasPrefix(next, []byte("/")):
		return p.readWhile(func(c byte) bool { return c != '\n' })
	case bytes.HasPrefix(next, []byte("*")):
		return p.readWhile(func(byte) bool { return len(p.token) < 4 || !bytes.HasSuffix(p.token, []byte("*/")) })
	}
	return nil
}

// IsBetweenItems reports whether p is a literal that has just read a comma and the end of its line.
func IsBetweenItems(p Parser) bool {
	l, ok := p.(*literal)
	return ok && l.atLineStart && l.last == ',' && l.pending.line == 0
}
