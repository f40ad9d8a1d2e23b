package tree

import (
	"bytes"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"golang.org/x/text/encoding/htmlindex"

	"example.com/exactcover/internal/textio"
	"example.com/exactcover/sudoku/format/internal/doubt"
	"example.com/exactcover/sudoku/format/internal/draft"
	"example.com/exactcover/sudoku/format/internal/token"
)

// An xmlParser takes attributes and child elements for the members of an element.
type xmlParser struct {
	input   trickle
	decoder *xml.Decoder
	tree    *Tree
	text    []byte // since the latest tag
	isLeaf  bool   // the latest tag opened an element
}

// A trickle gives a decoder a byte at a time, so that it reads no further than it
// must. It also bounds a token, which the decoder would collect without end.
type trickle struct {
	src        *textio.Reader
	tokenStart int64
}

func (in *trickle) Read(p []byte) (int, error) {
	if in.src.Offset()-in.tokenStart > draft.MaxBytes {
		return 0, draft.ErrTooLong
	}
	return in.src.Read(p[:min(len(p), 1)])
}

// XML returns a parser of the document that has some start, and then the rest of src.
func (t *Tree) XML(start string, src *textio.Reader) Parser {
	p := &xmlParser{input: trickle{src: src}, tree: t}
	p.decoder = xml.NewDecoder(io.MultiReader(strings.NewReader(start), &p.input))
	p.decoder.Strict, p.decoder.AutoClose, p.decoder.Entity = false, xml.HTMLAutoClose, xml.HTMLEntity
	p.decoder.CharsetReader = func(charset string, input io.Reader) (io.Reader, error) {
		declared, err := htmlindex.Get(charset)
		if err != nil || t.hints.IsDecoded || strings.HasPrefix(strings.ToLower(charset), "u") {
			return input, nil // the wide forms of Unicode are undone already
		}
		return declared.NewDecoder().Reader(input), nil
	}
	return p
}

func (p *xmlParser) Step() (done bool, err error) {
	line := p.input.src.Line()
	p.input.tokenStart = p.input.src.Offset()
	next, err := p.decoder.Token()
	if syntax, ok := errors.AsType[*xml.SyntaxError](err); ok {
		return false, fmt.Errorf("broken XML: %s", strings.Replace(token.CleanLabel(syntax.Msg), "invalid UTF-8", "not UTF-8 (see --encoding)", 1))
	}
	switch next := next.(type) {
	case xml.StartElement:
		p.text, p.isLeaf = p.text[:0], true
		err = p.tree.push(next.Name.Local, line)
		for _, attribute := range next.Attr {
			if err == nil {
				err = p.tree.addText(attribute.Name.Local, givensOfOpenSudoku(attribute.Value), line, place{})
			}
		}
	case xml.CharData:
		if p.text = append(p.text, next...); len(p.text) > draft.MaxBytes {
			err = draft.ErrTooLong
		}
	case xml.EndElement:
		top := p.tree.top()
		if p.isLeaf && len(p.text)+len(top.members) == 0 && (top.Role == draft.Shape || top.Heading >= doubt.Rules) && !strings.HasSuffix(top.Name, "s") {
			p.text = append(p.text, "true"...) // <antiknight/> is a switch, but <cages/> an empty list
		}
		if p.isLeaf && (len(bytes.TrimSpace(p.text)) > 0 || isEmptyCell(top)) {
			err = p.tree.addText(elementText, string(bytes.Trim(p.text, "\n")), top.Line, place{})
		}
		if p.text, p.isLeaf = p.text[:0], false; err == nil {
			err = p.tree.pop()
		}
	}
	return false, err
}

// isEmptyCell reports whether an element without text has no attribute that is its content.
func isEmptyCell(c *container) bool {
	_, hasValue := c.asLeaf()
	isContent := func(m member) bool {
		return m.Grid != nil || m.Describes() || m.Heading >= doubt.Rules || len(m.Text) > len("r9c9") && m.Name != "class" && m.Name != "style"
	}
	return !hasValue && (c.Name == "td" || len(c.members) == 0 || c.Role == draft.None && !slices.ContainsFunc(c.members, isContent))
}

// givensOfOpenSudoku reads a game that the app saved: a version, and for each cell its
// value, one or two sets of notes, and whether it is editable. Other text stays as it is.
func givensOfOpenSudoku(text string) string {
	rest, ok := strings.CutPrefix(text, "version: ")
	if !ok {
		return text
	}
	_, cells, _ := strings.Cut(strings.Replace(rest, "\n", " ", 1), " ")
	parts := strings.Split(strings.TrimSpace(cells), "|")
	perCell := 3
	if strings.HasPrefix(rest, "4") || len(parts)/draft.ClassicCells == 4 {
		perCell = 4
	}
	var givens strings.Builder
	for i := 0; i+perCell <= len(parts); i += perCell {
		if parts[i+perCell-1] == "0" {
			givens.WriteString(parts[i])
		} else {
			givens.WriteByte('.')
		}
	}
	return givens.String()
}
