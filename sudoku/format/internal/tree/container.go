package tree

import (
	"bytes"
	"fmt"
	"slices"
	"strings"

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
