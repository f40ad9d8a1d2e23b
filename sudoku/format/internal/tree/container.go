package tree

import (
	"bytes"
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"example.com/exactcover/sudoku"
	"example.com/exactcover/sudoku/format/internal/draft"
	"example.com/exactcover/sudoku/format/internal/token"
	"example.com/exactcover/sudoku/format/internal/variant"
)

// elementText names the field that holds an element's own text.
const elementText = "#text"

// A member is a value in a container: text, a row, a grid, or a container that held none of these.
type member struct {
	draft.Field
	row      []string
	place    place
	isRecord bool // the grid came with fields of its own
}

// A place is the row and column that a key or an attribute gives, each plus one. Zero is none.
type place struct{ row, col int }

var cellName = token.Pattern(`^(?i)[r(]?(\d{1,2})[c,_] ?(\d{1,2})\)?$`)

func placeIn(name string) place {
	if name == "" || !token.IsDigit(rune(name[len(name)-1])) && name[0] != '(' {
		return place{}
	}
	if match := cellName().FindStringSubmatch(name); match != nil {
		return place{token.Value(match[1]) + 1, token.Value(match[2]) + 1}
	}
	if index, err := strconv.Atoi(name); err == nil {
		return place{col: index + 1}
	}
	return place{}
}

// A container is an array, an object or an element, as far as it has been read.
type container struct {
	draft.Field // as its parent sees it
	hints       *draft.Hints
	depth       int

	members     []member
	inherited   []draft.Field // rules and shapes from inner containers
	grids, rows int           // among the members
	bytes       int

	raw       string // of an object that is a line of JSON Lines
	variant   string // of an object in a notation with rules
	gridName  string // of its latest member with a whole grid
	isRecord  bool
	isList    bool // it has too many grids to hold, so they go as they come
	passedOn  bool // puzzles inside it have gone before its end
	described int  // descriptions, when they went
}

func (c *container) clear() {
	c.inherited = c.descriptions()
	c.members, c.grids, c.rows, c.bytes = c.members[:0], 0, 0, 0
}

// takeText keeps the text of an object that has ended, if it is needed whole.
func (c *container) takeText(text []byte) {
	if c.hints.KeepRows && c.depth == 0 && bytes.IndexByte(text, '\n') < 0 {
		c.raw = string(text)
	}
	has := func(name string) bool {
		return slices.ContainsFunc(c.members, func(m member) bool { return m.Name == name })
	}
	if has("size") && has("grid") && !c.passedOn && variant.StartsJSON(text) {
		c.variant, c.grids = string(text), 1
	}
}

func (c *container) hasPuzzles() bool {
	return c.passedOn || slices.ContainsFunc(c.members, func(m member) bool { return m.Grid != nil && m.Role >= draft.None })
}

func (c *container) fields() []draft.Field {
	fields := make([]draft.Field, 0, len(c.members)+len(c.inherited))
	for _, m := range c.members {
		fields = append(fields, m.Field)
	}
	return append(fields, c.inherited...)
}

// descriptions returns the fields that may give a shape or a rule.
func (c *container) descriptions() []draft.Field {
	return slices.DeleteFunc(c.fields(), func(f draft.Field) bool { return !f.Describes() })
}

// inherit takes over the rules of an inner container without puzzles, such as "options", and perhaps its shapes.
func (c *container) inherit(inner *container, shapes bool) {
	take := func(f draft.Field) {
		if shapes && inner.Role == draft.Shape && f.Name != "" {
			f.Name, f.Role = "box "+f.Name, draft.Shape // as in "box": {"width": 2}
		}
		isNew := !slices.ContainsFunc(c.inherited, func(g draft.Field) bool { return g.Name == f.Name && g.Text == f.Text })
		if (f.Role == draft.Rule || shapes && f.Describes()) && isNew && len(c.inherited) < maxHeld {
			c.inherited = append(c.inherited, f)
		}
	}
	for i := range inner.members {
		take(inner.members[i].Field)
	}
	for _, f := range inner.inherited {
		take(f)
	}
}

// lateRule reports a rule or a shape that came after the puzzles which it applies to were passed on.
func (c *container) lateRule() error {
	if !c.passedOn {
		return nil
	}
	var before, after draft.Draft
	about := c.descriptions()
	c.hints.Describe(&after, about)
	if c.hints.Describe(&before, about[:min(c.described, len(about))]); fmt.Sprint(before) != fmt.Sprint(after) {
		return fmt.Errorf("a rule or shape follows a long list of puzzles, which were answered without it: put %s first", token.Quote(about[len(about)-1].Name))
	}
	return nil
}

// summary stands for the contents of a container without puzzles. It is empty if they are.
func (c *container) summary() string {
	const enough = 8
	var texts []string
	for _, m := range c.members[:min(len(c.members), enough)] {
		if c.Role != draft.Shape || m.Name == "" {
			texts = append(texts, m.Text+strings.Join(m.row, " "))
		}
	}
	if c.grids > 0 {
		return "…"
	}
	return strings.TrimSpace(strings.Join(texts, " "))
}

// place reads the container's name, or members like "row" and "col".
func (c *container) place() place {
	at := placeIn(c.Name)
	for _, m := range c.members[:min(len(c.members), mostInLeaf)] {
		switch index, _ := strconv.Atoi(m.Text); strings.ToLower(m.Name) {
		case "row", "r", "y":
			at.row = index + 1
		case "col", "column", "c", "x", "index", "idx":
			at.col = index + 1
		}
	}
	return at
}

const mostInLeaf = 8

// asLeaf reads a container like {"value": 5, "given": true} or <td>5</td>.
func (c *container) asLeaf() (text string, at place, ok bool) {
	if len(c.members) > mostInLeaf {
		return "", at, false
	}
	isGiven := true
	for _, m := range c.members {
		isSet := m.Text == "true" || m.Text == "True" || m.Text == "1"
		switch strings.TrimLeft(strings.TrimPrefix(strings.ToLower(m.Name), "is"), "_") {
		case elementText, "value", "digit", "val":
			text, ok = m.Text, !m.IsNested
		case "given", "fixed", "clue", "locked", "readonly", "original", "initial":
			isGiven = isSet
		case "editable", "user":
			isGiven = !isSet
		}
	}
	if !isGiven {
		text = "."
	}
	return text, c.place(), ok
}

// repeated returns the members that are alike, if they are enough for a row: all of
// an array's, an element's children, or those whose keys are places. It puts them in
// order, and returns nil if their places leave gaps.
func repeated(members []member) []member {
	if len(members) < sudoku.MinSize {
		return nil
	}
	stem := func(m member) string {
		if name := strings.TrimRight(m.Name, "0123456789"); m.place == (place{}) && (len(name) > 1 || name == m.Name) {
			return name
		}
		return "#" // a place, or a name like A1
	}
	last := stem(members[len(members)-1])
	alike := slices.DeleteFunc(slices.Clone(members), func(m member) bool { return stem(m) != last })
	if len(alike) < sudoku.MinSize {
		return nil
	}
	slices.SortStableFunc(alike, func(a, b member) int { return cmp.Or(a.place.row-b.place.row, a.place.col-b.place.col) })
	first, end := alike[0].place, alike[len(alike)-1].place
	for i, m := range alike {
		if width := end.col - first.col + 1; first != end && (width < 1 || m.place != place{first.row + i/width, first.col + i%width}) {
			return nil
		}
	}
	return alike
}

// leaves returns the repeated members if they are cells or lists of candidates, and otherwise nil.
func (c *container) leaves() (cells []string) {
	for _, m := range repeated(c.members) {
		if m.Grid != nil || m.IsNested {
			return nil
		}
		cells = append(cells, cmp.Or(token.WholeNumber(strings.TrimSuffix(strings.TrimSpace(m.Text), ".")), "."))
	}
	if token.Most(cells, token.IsCell) || token.All(cells, func(cell string) bool { return token.IsCandidates(cell, len(cells)) }) {
		return cells
	}
	return nil
}
