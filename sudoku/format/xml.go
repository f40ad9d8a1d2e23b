package format

import (
	"bytes"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"strings"
)

// elementText names the field that holds an element's own text.
const elementText = "#text"

func startsXML(line []byte) bool {
	line = bytes.TrimSpace(line)
	if len(line) < 2 || line[0] != '<' || markup().Match(line[:min(len(line), 6)]) {
		return false
	}
	return line[1] == '?' || line[1] == '!' || isLetter(rune(line[1]))
}

// An xmlParser takes attributes and child elements for the fields of an element.
type xmlParser struct {
	input   xmlInput
	decoder *xml.Decoder
	tree    *tree
	text    []byte // since the latest tag
	isLeaf  bool   // the latest tag opened an element
}

// An xmlInput bounds a token, which the decoder would collect without end.
type xmlInput struct {
	*source
	tokenStart int64
}

func (in *xmlInput) ReadByte() (byte, error) {
	if _, err := in.peekByte(); err != nil {
		return 0, err
	}
	if in.offset()-in.tokenStart > maxRecordBytes {
		return 0, errTooLong
	}
	return in.consume(), nil
}

func (in *xmlInput) Read(p []byte) (n int, err error) {
	if len(p) == 0 {
		return 0, nil
	}
	if p[0], err = in.ReadByte(); err != nil {
		return 0, err
	}
	return 1, nil
}

func newXMLParser(src *source, tree *tree) *xmlParser {
	p := &xmlParser{input: xmlInput{source: src}, tree: tree}
	p.decoder = xml.NewDecoder(&p.input)
	p.decoder.Strict, p.decoder.AutoClose, p.decoder.Entity = false, xml.HTMLAutoClose, xml.HTMLEntity
	// Wide encodings are undone already, whatever the declaration says.
	p.decoder.CharsetReader = func(charset string, input io.Reader) (io.Reader, error) {
		if name := strings.ToLower(charset); strings.HasPrefix(name, "iso-8859") || strings.HasPrefix(name, "windows") {
			return &latin1Input{input: &p.input}, nil
		}
		return input, nil
	}
	return p
}

// A latin1Input gives UTF-8 byte by byte, so that the source's line stays true.
type latin1Input struct {
	input   *xmlInput
	pending []byte
}

func (in *latin1Input) Read(p []byte) (int, error) {
	if len(in.pending) == 0 {
		c, err := in.input.ReadByte()
		if err != nil {
			return 0, err
		}
		in.pending = []byte(string(rune(c)))
	}
	n := copy(p, in.pending)
	in.pending = in.pending[n:]
	return n, nil
}

func (p *xmlParser) abandon() { p.tree.abandon() }

func (p *xmlParser) step() (done bool, err error) {
	line := p.input.line
	p.input.tokenStart = p.input.offset()
	token, err := p.decoder.Token()
	if syntax, ok := errors.AsType[*xml.SyntaxError](err); ok {
		return false, fmt.Errorf("broken XML: %s", cleanLabel(syntax.Msg))
	}
	switch token := token.(type) {
	case xml.StartElement:
		err = p.start(token, line)
	case xml.CharData:
		if p.text = append(p.text, token...); len(p.text) > maxRecordBytes {
			err = errTooLong
		}
	case xml.EndElement:
		if p.isLeaf && (len(bytes.TrimSpace(p.text)) > 0 || !p.hasValue()) {
			err = p.tree.addText(elementText, string(bytes.Trim(p.text, "\n")), p.tree.top().line)
		}
		if p.text, p.isLeaf = p.text[:0], false; err == nil {
			err = p.tree.pop()
		}
	}
	return false, err
}

// hasValue reports whether an attribute gave the open element its content.
func (p *xmlParser) hasValue() bool {
	_, ok := p.tree.top().asCell()
	return ok || p.tree.top().grids > 0
}

func (p *xmlParser) start(element xml.StartElement, line int) error {
	p.text, p.isLeaf = p.text[:0], true
	if err := p.tree.push(element.Name.Local, line); err != nil {
		return err
	}
	for _, attribute := range element.Attr {
		if err := p.tree.addText(attribute.Name.Local, givensOfOpenSudoku(attribute.Value), line); err != nil {
			return err
		}
	}
	return nil
}

// givensOfOpenSudoku reads a game that the app saved: a version, then a value,
// notes and whether it is editable for each cell. Other text stays as it is.
func givensOfOpenSudoku(text string) string {
	const partsPerCell = 3
	rest, ok := strings.CutPrefix(text, "version: ")
	if !ok {
		return text
	}
	_, cells, _ := strings.Cut(strings.Replace(rest, "\n", " ", 1), " ")
	parts := strings.Split(strings.TrimSpace(cells), "|")
	var givens strings.Builder
	for i := 0; i+partsPerCell <= len(parts); i += partsPerCell {
		if parts[i+2] == "0" {
			givens.WriteString(parts[i])
		} else {
			givens.WriteByte('.')
		}
	}
	return givens.String()
}
