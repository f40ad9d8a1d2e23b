// Package tree reads JSON, array literals and XML. A puzzle is a string, or the
// leaves of a container in order.
package tree

import (
	"bytes"
	"fmt"
	"slices"

	"example.com/exactcover/sudoku/format/internal/doubt"
	"example.com/exactcover/sudoku/format/internal/draft"
	"example.com/exactcover/sudoku/format/internal/token"
)

const (
	// maxDepth bounds the nesting of brackets and of elements.
	maxDepth = 32
	// maxHeld is how many grids wait for a container's end, which may name or pair them.
	maxHeld = 64
	// maxHeldBytes is how much text may wait with them.
	maxHeldBytes = draft.MaxBytes / 2
	// maxHeldRows is a multiple of the usual sizes.
	maxHeldRows = 3600
)

// noteUnmatchedSolutions is for those that come when their puzzles have been answered.
const noteUnmatchedSolutions = "a long list of solutions apart from its puzzles was not compared"

// A Parser reads one literal or document into a [Tree].
type Parser interface {
	// Step consumes some tokens, and reports whether they were the last.
	Step() (done bool, err error)
}

// A Tree finds the puzzles in nested containers from the inside out: leaves make
// a row, rows a grid, and a grid with its neighbours a record. It holds only the
// containers that are open, and serves all the literals of a file.
type Tree struct {
	// Drafts and Notes are what has been found, for the caller to take.
	Drafts []*draft.Draft
	Notes  []string
	// Loose is a whole literal without a puzzle, which may be the rules of one near it.
	Loose *draft.Field

	hints      *draft.Hints
	open       []*container
	containers [maxDepth]container
	literal    literal
	names      map[string]*draft.Field
	lists      map[listKey]*list

	deepestRecord int   // the depth of a list that has held a puzzle
	aside         *Tree // reads single members for the known lists
}

// New returns an empty tree.
func New(h *draft.Hints) *Tree {
	return &Tree{hints: h, names: map[string]*draft.Field{}, lists: map[listKey]*list{}}
}

func (t *Tree) top() *container { return t.open[len(t.open)-1] }

func (t *Tree) field(name string, line int) (f draft.Field) {
	if known := t.names[name]; known != nil {
		f = *known
	} else if f = draft.Named(name); len(t.names) < maxNames && len(name) < maxNames {
		t.names[name] = new(f)
	}
	// The items of a list are judged under its name. Under any, one may name a variant.
	if f.Line = line; (name == "" || name == elementText) && len(t.open) > 0 {
		if f.Heading = t.top().Heading; name == "" && f.Heading == doubt.Plain {
			f.Heading = doubt.Kind
		}
	}
	return f
}

func (t *Tree) push(name string, line int) error {
	if len(t.open) == maxDepth {
		return fmt.Errorf("%w: nested more than %d deep", draft.ErrLimit, maxDepth)
	}
	// The one that was last at this depth has ended, and leaves its memory.
	depth := len(t.open)
	c := &t.containers[depth]
	*c = container{Field: t.field(name, line), hints: t.hints, depth: depth, members: c.members[:0], scratch: c.scratch}
	t.open = append(t.open, c)
	return nil
}

// pop closes the innermost container, and gives the one round it a leaf, a row, grids or a mere field.
func (t *Tree) pop() error {
	c := t.top()
	t.open = t.open[:len(t.open)-1]
	if c.depth == 0 {
		return t.finish(c)
	}
	f, parent := c.Field, t.top()
	if m, ok := c.asMessage(); ok {
		return t.addMessage(m)
	}
	if c.HasCages() && c.variant == "" && !c.passedOn && len(c.written) > 0 {
		return t.add(member{Field: c.asField()})
	}
	if c.grids+c.rows == 0 && !c.passedOn {
		if text, ok := c.asLeaf(); ok {
			parent.inherit(c.besideLeaf())
			return t.addText(c.Name, text, c.Line, c.place())
		}
		if cells := c.asRow(); cells != nil {
			if parent.inherit(c.inherited); len(cells) < len(c.members) {
				parent.inherit(slices.DeleteFunc(c.besideCells(), func(f draft.Field) bool { return !f.IsUnread() }))
			}
			f.Raw = c.rawIf(c.Name != "")
			return t.addRow(f, cells, c.place())
		}
	}
	if c.isList && !c.passedOn {
		return nil // the rest of a list that is being skipped
	}
	drafts := t.drafts(c)
	if drafts == nil && !c.passedOn {
		if c.Name != "" {
			parent.inherit(c.shapes())
		}
		return t.add(member{Field: c.asField(), isBlank: c.isBlankCell()})
	}
	f.IsNested, f.Raw = true, c.rawIf(f.Role <= draft.None && f.Role != draft.Solution && f.Name != "")
	for _, f.Grid = range drafts {
		if err := t.add(member{Field: f, isRecord: c.isRecord}); err != nil {
			return err
		}
	}
	return c.lateRule()
}

// finish passes on the puzzles of an outermost container.
func (t *Tree) finish(c *container) error {
	drafts := t.drafts(c)
	if drafts == nil && !c.passedOn {
		t.Loose = new(c.asField())
		t.Loose.Raw = string(c.written)
	}
	if last := len(drafts) - 1; last == 0 || last > 0 && c.grids <= 1 {
		drafts[last].Raw = c.rawIf(c.hints.KeepRows && bytes.HasPrefix(c.written, []byte("{")) && bytes.IndexByte(c.written, '\n') < 0)
	}
	t.Drafts = append(t.Drafts, drafts...)
	return c.lateRule()
}

// addText adds a string, a number or a word to the innermost container.
func (t *Tree) addText(name, text string, line int, at place) error {
	m := member{Field: t.field(name, line), place: at}
	if m.Text = token.Normalize(text); at == (place{}) {
		m.place = placeIn(name)
	}
	if len(text) <= 2 {
		return t.add(m)
	}
	if m.Grid = t.hints.ReadField(line, m.Text); m.Grid != nil && m.Role == draft.None && (t.hints.IsStray(m.Grid) || t.top().Heading == doubt.Facts && isShortID(m.Grid)) {
		m.Grid = nil
	}
	return t.add(m)
}

// isShortID reports whether a small grid is one number, which under a name like "meta" is a seed or an id.
func isShortID(d *draft.Draft) bool { return d.Count() < draft.ClassicCells && token.IsNumber(d.Run) }

func (t *Tree) add(m member) error {
	c := t.top()
	c.add(&m)
	if c.grids > maxHeld || c.rows >= maxHeldRows || c.grids > 0 && (c.isList || c.bytes > maxHeldBytes) {
		t.spill()
	}
	switch {
	case len(c.members) > draft.MaxFields:
		return draft.ErrTooMany
	case c.bytes > draft.MaxBytes:
		return draft.ErrTooLong
	}
	return nil
}

// addRow adds a list of cells, which mostly is the row of a grid.
func (t *Tree) addRow(f draft.Field, cells []string, at place) error {
	f.IsNested, f.Content = true, doubt.Numbers
	return t.add(member{Field: f, row: cells, place: at})
}

// endRow makes a row of the leaves so far, as at the ";" of a MATLAB matrix.
func (t *Tree) endRow() error {
	c := t.top()
	rest := container{members: c.members[c.rows:]}
	cells := rest.leaves(repeated(rest.members))
	if cells == nil || c.grids > 0 || slices.ContainsFunc(rest.members, func(m member) bool { return m.isPlaced() }) {
		return nil
	}
	c.members, c.named = c.members[:c.rows], c.named-token.Count(rest.members, func(m member) bool { return m.Name != "" })
	return t.addRow(draft.Field{Line: rest.members[0].Line}, cells, place{})
}

// spill empties an innermost container that is too long to hold. Its puzzles
// are passed on after the earlier ones, unless they are the moves or the
// solutions of those.
func (t *Tree) spill() {
	top := t.top()
	top.isList = true
	for i, c := range t.open[1:] {
		if c.Role < draft.None && !c.passedOn && t.open[i].hasPuzzles() {
			if c.Role == draft.Solution && t.Notes == nil {
				t.Notes = []string{noteUnmatchedSolutions}
			}
			top.clear()
			return
		}
	}
	var about []draft.Field // what the containers so far say of the puzzles inside them
	for _, c := range t.open {
		c.passedOn = true
		if c.grids > 0 || c == top {
			for _, d := range t.drafts(c) {
				t.hints.Describe(d, about)
				t.Drafts = append(t.Drafts, d)
			}
		}
		c.clear()
		about, c.described = append(about, c.inherited...), len(c.inherited)
	}
}

// Abandon passes on the puzzles of the containers that had ended before an error.
func (t *Tree) Abandon() {
	var about []draft.Field
	for _, c := range t.open {
		about = append(about, c.descriptions()...)
		for _, m := range slices.DeleteFunc(c.members, func(m member) bool { return m.Grid == nil || m.Role < draft.None }) {
			if m.isRecord || m.Name == "" {
				t.hints.Describe(m.Grid, about)
				t.Drafts = append(t.Drafts, m.Grid)
			}
		}
	}
	t.open = nil
}
