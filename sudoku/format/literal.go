package format

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"strings"
)

// literalStart returns where on a line a literal opens, or -1.
func literalStart(line []byte, anyBracket bool) int {
	const searched = 256
	for i, c := range line[:min(len(line), searched)] {
		if c != '[' && c != '{' && c != '(' {
			continue
		}
		code, rest := bytes.TrimSpace(line[:i]), bytes.TrimLeft(line[i+1:], " \t")
		if len(code) == 0 && (anyBracket || opensAlone(c, rest)) || len(code) > 0 && leadsToValue().Match(code) && opensAfterCode(c, rest) {
			return i
		}
	}
	return -1
}

// opensAlone judges a bracket that starts its line. A flat array that ends on
// its line does not count: it may be one row of several.
func opensAlone(bracket byte, rest []byte) bool {
	if bracket == '(' {
		return bytes.HasPrefix(rest, []byte("("))
	}
	const longestCell = len(`'16'`)
	if bracket == '[' && len(rest) > 0 && isQuote(rest[0]) && bytes.IndexByte(rest[1:min(len(rest), longestCell+1)], rest[0]) >= 0 {
		return goesPastLine(rest)
	}
	return opensAfterCode(bracket, rest)
}

func opensAfterCode(bracket byte, rest []byte) bool {
	switch {
	case len(rest) == 0 || strings.IndexByte(`[{(#/|"'`, rest[0]) >= 0:
		return true
	case bracket == '{' && isLetter(rune(rest[0])):
		return bytes.HasPrefix(bytes.TrimLeftFunc(rest, isLetter), []byte(":"))
	}
	return bracket != '(' && (isDigit(rune(rest[0])) || rest[0] == '-') && goesPastLine(rest)
}

// goesPastLine reports whether an array has more lines, or rows on this one.
func goesPastLine(rest []byte) bool {
	end := bytes.IndexAny(rest, "]});")
	return end < 0 || rest[end] == ';'
}

var (
	leadsToValue = pattern(`^[\pL_$][^,;"=]*(=|:=|<-)[\w\s.<>\[\]&!]*$|^[\w.]+:?$|^,$|^\w+\(\w+,$`)
	assigned     = pattern(`([\pL_][\pL\w]*)\s*(\[[^\]]*\]\s*)*(:[^=]*)?(=|<-|:$)`)
)

func isQuote(c byte) bool { return c == '"' || c == '\'' }

// variableName returns the name that code assigns to.
func variableName(code []byte) string {
	if match := assigned().FindSubmatch(code); match != nil {
		return string(match[1])
	}
	return ""
}

// A literalParser reads JSON, and the arrays of Python, C and their like. It
// cares only for brackets, names and values, and lets other code pass.
type literalParser struct {
	src     *source
	tree    *tree
	closers []byte
	name    string // of the next value
	pending *field // a value, unless ":" or "=" makes it a name
	word    string // the latest identifier
	token   []byte
}

func (p *literalParser) abandon() { p.tree.abandon() }

func (p *literalParser) step() (done bool, err error) {
	c, err := p.src.peekByte()
	if err == io.EOF {
		return false, fmt.Errorf("the file ends before the bracket of line %d is closed", p.tree.top().line)
	}
	if err != nil {
		return false, err
	}
	line := p.src.line
	switch {
	case c == 0:
		return false, refuseZeros([]byte{c})
	case isQuote(c):
		err = p.value(line, p.readString)
	case isWordByte(c):
		err = p.value(line, p.readWord)
	case c == '#' || c == '/':
		err = p.skipComment()
	default:
		err = p.punctuation(p.src.consume(), line)
	}
	if len(p.closers) > 0 || err != nil {
		return false, err
	}
	// What follows at once is another value: going on here spares a search for the line's end.
	rest := p.src.buffered()
	return len(rest) == 0 || rest[0] != '{', nil
}

func isWordByte(c byte) bool {
	return isDigit(rune(c)) || isLetter(rune(c)) || c >= 0x80 || strings.IndexByte("._-+*?$", c) >= 0
}

func (p *literalParser) value(line int, read func() (string, error)) error {
	if err := p.flush(); err != nil {
		return err
	}
	text, err := read()
	p.pending = &field{name: p.name, text: text, line: line}
	if text != "" && isLetter(rune(text[0])) {
		p.word = text
	}
	return err
}

func (p *literalParser) flush() error {
	f := p.pending
	if p.pending = nil; f == nil {
		return nil
	}
	return p.tree.addText(f.name, f.text, f.line)
}

func (p *literalParser) punctuation(c byte, line int) error {
	switch c {
	case ':', '=':
		if p.name = p.word; p.pending != nil {
			p.name, p.pending = p.pending.text, nil
		}
	case '[', '{', '(':
		if p.pending != nil && p.pending.text == p.word {
			p.pending = nil // the name of a type or a function
		}
		if err := p.flush(); err != nil {
			return err
		}
		p.closers = append(p.closers, "]})"[strings.IndexByte("[{(", c)])
		name := p.name
		p.name = ""
		return p.tree.push(name, line)
	case ']', '}', ')':
		return p.close(c)
	case ',', ';', '|':
		err := p.flush()
		if p.name = ""; err == nil && c != ',' && p.closers[len(p.closers)-1] == ']' {
			err = p.tree.endRow()
		}
		return err
	}
	return nil
}

func (p *literalParser) close(c byte) error {
	last := len(p.closers) - 1
	if p.closers[last] != c {
		return fmt.Errorf("%q does not close the bracket of line %d", c, p.tree.top().line)
	}
	if err := p.flush(); err != nil {
		return err
	}
	if len(p.tree.top().rows) > 0 {
		if err := p.tree.endRow(); err != nil {
			return err
		}
	}
	if top := p.tree.top(); c == '}' && top.name == "" && len(top.fields) == 0 {
		top.fields = append(top.fields, field{name: elementText, line: top.line}) // among cells, {} is a blank
	}
	// After the "[9][9]" of a type, the name still waits for its value.
	p.closers, p.name = p.closers[:last], p.tree.top().name
	return p.tree.pop()
}

// readWhile collects bytes for as long as more says.
func (p *literalParser) readWhile(more func(c byte) bool) error {
	for {
		c, err := p.src.peekByte()
		switch {
		case err == io.EOF || err == nil && !more(c):
			return nil
		case err != nil:
			return err
		case len(p.token) > maxRecordBytes:
			return errTooLong
		}
		p.token = append(p.token, p.src.consume())
	}
}

func (p *literalParser) readWord() (string, error) {
	p.token = p.token[:0]
	err := p.readWhile(isWordByte)
	return string(p.token), err
}

// readString reads up to the closing quote, or to the end of the line: code has apostrophes too.
func (p *literalParser) readString() (string, error) {
	quote, escaped := p.src.consume(), false
	p.token = p.token[:0]
	err := p.readWhile(func(c byte) bool {
		goesOn := c != '\n' && c != '\r' && (escaped || c != quote)
		escaped = !escaped && c == '\\'
		return goesOn
	})
	if rest := p.src.buffered(); len(rest) > 0 && rest[0] == quote {
		p.src.consume()
	}
	text := string(p.token)
	if strings.Contains(text, `\`) {
		// Where JSON does not know an escape, the text stays as it is written.
		_ = json.Unmarshal([]byte(`"`+text+`"`), &text)
	}
	return text, err
}

func (p *literalParser) skipComment() error {
	p.token = append(p.token[:0], p.src.consume())
	next, _ := p.src.peekByte() // an error comes again with the next byte
	switch {
	case p.token[0] == '#' || next == '/':
		return p.readWhile(func(c byte) bool { return c != '\n' && c != '\r' })
	case next == '*':
		return p.readWhile(func(byte) bool { return len(p.token) < 4 || !bytes.HasSuffix(p.token, []byte("*/")) })
	}
	return nil
}
