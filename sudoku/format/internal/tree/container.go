package tree

import (
	"fmt"
	"slices"
	"strings"

	"example.com/exactcover/sudoku/format/internal/doubt"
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
	isBlank  bool // it is an object that gives a place and nothing more
}

// A container is an array, an object or an element, as far as it has been read.
type container struct {
	draft.Field // as its parent sees it
	hints       *draft.Hints
	depth       int

	members   []member
	inherited []draft.Field // shapes from inner containers, and what their cells held beside a value
	tally
	scratch []draft.Field

	written   []byte // its text once it has ended, until the next token; nil in XML
	variant   string // of an object in a notation with rules
	gridName  string // of its latest member with a whole grid
	isRecord  bool
	isList    bool // it has too many grids to hold, so they go as they come
	passedOn  bool // puzzles inside it have gone before its end
	described int  // descriptions, when they went
}

// A tally counts the members of each kind, and about what they hold.
type tally struct{ grids, rows, named, records, bytes int }

func (c *container) add(m *member) {
	c.members, c.bytes = append(c.members, *m), c.bytes+len(m.Text)+2*len(m.row)+1
	if m.Grid != nil {
		c.grids++
	}
	if m.row != nil {
		c.rows++
	}
	if m.Name != "" {
		c.named++
	}
	if m.isRecord {
		c.records++
	}
}

func (c *container) clear() {
	c.inherited = c.descriptions()
	c.members, c.tally = c.members[:0], tally{}
}

// takeText gives c its text, once it has ended.
func (c *container) takeText(text []byte) {
	c.written = text
	has := func(name string) bool {
		return slices.ContainsFunc(c.members, func(m member) bool { return m.Name == name })
	}
	if text[0] == '{' && !c.passedOn && (has("size") && has("grid") || has("formatVersion")) && variant.StartsJSON(text) {
		c.variant, c.grids = string(text), 1
	}
}

func (c *container) rawIf(isNeeded bool) string {
	if !isNeeded && !(c.hints.KeepRows && c.Name != "") {
		return ""
	}
	return string(c.written)
}

// asField returns a container without puzzles as its parent sees it.
func (c *container) asField() draft.Field {
	f := c.Field
	f.IsNested, f.Text = true, c.summary()
	for _, m := range c.fields() {
		switch {
		case m.Role == draft.Shape && !doubt.NamesCells(m.Text): // the parent inherits it
		case m.Grid != nil:
			f.Content = max(f.Content, m.Heading.OfList(doubt.Numbers))
		case m.Name == "" && m.IsNested:
			f.Content = max(f.Content, m.Content)
		case m.Name == "" && m.Text == "0":
			f.Content = max(f.Content, doubt.Numbers) // in a list it may be a clue
		default:
			f.Content = max(f.Content, m.Judge())
		}
	}
	f.Raw = c.rawIf(f.Content >= doubt.Label || f.IsUnread())
	return f
}

func (c *container) hasPuzzles() bool {
	return c.passedOn || slices.ContainsFunc(c.members, func(m member) bool { return m.Grid != nil && m.Role >= draft.None })
}

// fields returns the members and what was inherited. They are valid until the next call.
func (c *container) fields() []draft.Field {
	c.scratch = c.scratch[:0]
	for i := range c.members {
		c.scratch = append(c.scratch, c.members[i].Field)
	}
	c.scratch = append(c.scratch, c.inherited...)
	return c.scratch
}

// descriptions returns the fields that may give a shape or a rule.
func (c *container) descriptions() []draft.Field {
	unread := 0
	return slices.DeleteFunc(slices.Clone(c.fields()), func(f draft.Field) bool {
		if f.Role == draft.Shape || f.Role == draft.Regions {
			return false
		}
		// Each puzzle of a list looks at them all, and needs no more than it can keep.
		if !f.Describes() || unread > doubt.MaxParts {
			return true
		}
		unread++
		return false
	})
}

// shapes returns the fields of a container such as "options" that give a shape.
func (c *container) shapes() []draft.Field {
	fields := c.fields()
	for i, f := range fields {
		if c.Role == draft.Shape && f.Name != "" {
			fields[i].Name, fields[i].Role, fields[i].LabelRank = "box "+f.Name, draft.Shape, 0 // as in "box": {"width": 2}
		}
	}
	return slices.DeleteFunc(fields, func(f draft.Field) bool { return f.Role != draft.Shape && f.Role != draft.Regions })
}

// inherit takes over some fields of an inner container.
func (c *container) inherit(fields []draft.Field) {
	for _, f := range fields {
		if len(c.inherited) < maxHeld && !slices.ContainsFunc(c.inherited, func(g draft.Field) bool { return g.Name == f.Name && g.Text == f.Text }) {
			c.inherited = append(c.inherited, f)
		}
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
		return fmt.Errorf("a rule or shape follows a long list of puzzles (over %d, or %d KiB), which were answered without it: put %s first",
			maxHeld, maxHeldBytes>>10, token.Quote(about[len(about)-1].Name))
	}
	return nil
}

// summary stands for the contents of a container without puzzles. It is empty if they are.
func (c *container) summary() string {
	const enough = 8
	texts := make([]string, 0, enough)
	for _, m := range c.members[:min(len(c.members), enough)] {
		if c.Role != draft.Shape || m.Name == "" {
			texts = append(texts, m.Text+strings.Join(m.row, " "))
		}
	}
	if c.grids+c.rows > 0 {
		return "…"
	}
	return strings.TrimSpace(strings.Join(texts, " "))
}
