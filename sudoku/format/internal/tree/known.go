package tree

import (
	"bytes"
	"slices"

	"example.com/exactcover/internal/textio"
	"example.com/exactcover/sudoku"
	"example.com/exactcover/sudoku/format/internal/doubt"
	"example.com/exactcover/sudoku/format/internal/draft"
	"example.com/exactcover/sudoku/format/internal/plain"
	"example.com/exactcover/sudoku/format/internal/stencil"
)

// known is what the tree has decided about a list whose records came to plain puzzles: which
// members hold the grids, and how. Of the next record it remains to ask whether each other member is harmless.
type known struct {
	tree    *Tree
	depth   int
	columns draft.Columns

	puzzle, solution       *stencil.Stencil
	lines                  int // of the puzzle's member, before its grid starts
	puzzleKey, solutionKey keySet

	keys     map[string]key  // by name as written
	harmless map[string]bool // some whole members that are no labels
}

// A key is what is known of a name.
type key struct {
	// longest is how long a plain value may be, and surely be a label. It is 0 if the name could give it a meaning.
	longest int
	rank    draft.LabelRank
	bit     keySet
}

// A keySet shows a name that comes twice in a record. Past 64 names, some share a bit.
type keySet uint64

// Known returns a reader for the objects that may come next, or nil unless all round them is settled.
func (t *Tree) Known(inLiteral bool) stencil.Repeater {
	isOpen := func(c *container) bool { return !c.passedOn || len(c.members)+len(c.inherited) > 0 }
	if inLiteral && !(len(t.open) > 0 && t.top().isList && !slices.ContainsFunc(t.open, isOpen) && t.literal.isAfterItem()) {
		return nil
	}
	if l := t.lists[listKey{depth: len(t.open)}]; l != nil && l.known.puzzle != nil {
		return &l.known
	}
	return nil
}

// learn takes the members of a record that has come to d.
func (k *known) learn(t *Tree, c *container, d *draft.Draft, columns draft.Columns) {
	if k.tree == nil || len(columns.Answers) > len(k.columns.Answers) {
		*k = known{tree: t, depth: c.depth, columns: columns, keys: map[string]key{}, harmless: map[string]bool{}}
	}
	text := c.written
	if !d.IsPlain() || c.grids != 1+len(d.Stated) || len(text) == 0 || text[0] != '{' {
		return
	}
	var cells plain.Grid
	at := 0
	for _, m := range c.members {
		at = skipSpace(text, at+1)
		name, _, length := cutMember(text[at:])
		if length == 0 || textOf(name) != m.Name || len(k.keys) >= maxNames || len(name) >= maxNames {
			return
		}
		if _, isKnown := k.keys[string(name)]; !isKnown {
			k.keys[string(name)] = key{k.longestLabel(m.Field), m.LabelRank, 1 << (len(k.keys) % 64)}
		}
		switch member, bit := text[at:at+length], k.keys[string(name)].bit; {
		case m.Grid == nil, bytes.Contains(member, []byte("{")): // objects for cells may be those of f-puzzles
		case m.Grid == d && m.Name == columns.Puzzle:
			if !k.puzzle.ReadClues(cells[:], member) {
				k.puzzle, k.puzzleKey, k.lines = stencil.New(member, d.Tokens()), bit, d.Line-c.Line-newlines(text[:at])
			}
		case m.Grid != d && slices.Contains(d.Stated, m.Grid) && !k.solution.ReadSolution(cells[:], member):
			k.solution, k.solutionKey = stencil.New(member, m.Grid.Tokens()), bit
		}
		at = skipSpace(text, at+length)
	}
}

func (k *known) mayAnswer(f draft.Field) bool {
	return k.tree.hints.OneAnswer && k.columns.MayAnswer(f)
}

func (k *known) longestLabel(f draft.Field) int {
	const longestID = 40 // beside a classic puzzle, a smaller grid is an id
	switch {
	case f.Role < draft.Progress || f.Heading > doubt.Facts || placeIn(f.Name) != place{} || keyOfLeaf(f.Name) == "value" || k.mayAnswer(f):
		return 0
	case f.Role == draft.None:
		return longestID
	}
	return draft.MinCells - 1
}

func (k *known) Read(cells []sudoku.Value, text []byte) stencil.Match {
	var m stencil.Match
	var best draft.LabelRank
	var seen keySet
	at, hasPuzzle := skipSpace(text, 0), false
	next := func(c byte) bool { return at < len(text) && text[at] == c }
	if isItem := k.depth > 0; isItem != next(',') {
		return m
	} else if isItem {
		at = skipSpace(text, at+1)
	}
	for opener := byte('{'); next(opener); at, opener = skipSpace(text, at), ',' {
		var key key
		switch at = skipSpace(text, at+1); {
		case seen&k.puzzleKey == 0 && k.puzzle.ReadClues(cells, text[at:]):
			hasPuzzle, key.bit, m.Grids, m.Lines, at = true, k.puzzleKey, m.Grids+1, newlines(text[:at])+k.lines, at+k.puzzle.Len()
		case seen&k.solutionKey == 0 && k.solution.ReadSolution(cells[plain.Cells:], text[at:]):
			key.bit, m.Grids, at = k.solutionKey, m.Grids+1, at+k.solution.Len()
		default:
			name, value, length := cutMember(text[at:])
			key = k.keys[string(name)]
			if key.bit&^seen == 0 {
				return stencil.Match{}
			}
			label, isHarmless := k.pass(text[at:at+length], value, key)
			if !isHarmless {
				return stencil.Match{}
			}
			if at += length; label != nil && key.rank > best {
				best, m.Label = key.rank, label
			}
		}
		seen |= key.bit
	}
	if m.Length = at + 1; !hasPuzzle || !next('}') {
		return stencil.Match{}
	}
	return m
}

// pass reports whether a member is harmless, and returns its text if that could name the record.
func (k *known) pass(member, value []byte, key key) (label []byte, isHarmless bool) {
	const longestKept = 256
	label = unquoted(value)
	if len(label) <= key.longest && doubt.IsPlain(label) && (len(label) >= draft.MinCells || !doubt.IsUnset(string(label))) {
		return label, true
	} else if k.harmless[string(member)] {
		return nil, true
	}
	f, isHarmless := k.judge(member)
	if f.IsLabel() {
		return []byte(f.Text), isHarmless
	} else if isHarmless && len(k.harmless) < maxNames && len(member) <= longestKept {
		k.harmless[string(member)] = true
	}
	return nil, isHarmless
}

// judge parses one member, in a tree of its own, and reports whether it would leave a plain puzzle as it is.
func (k *known) judge(text []byte) (f draft.Field, isHarmless bool) {
	if k.tree.aside == nil {
		k.tree.aside = New(k.tree.hints)
	}
	t := k.tree.aside
	t.open, t.Drafts = t.open[:0], nil
	_, err := t.Literal(textio.FromString("{"+string(text)+","), true).Step()
	c := &t.containers[0]
	if err != nil || len(t.open) != 1 || c.passedOn || len(c.members) != 1 || c.grids+c.rows > 0 {
		clear(t.lists)
		return f, false
	}
	m := &c.members[0]
	mayLackPuzzle := k.tree.deepestRecord > k.depth && bytes.ContainsAny(text, "[{(")
	mayBeSolution := m.Role == draft.Solution && len(m.Text) >= draft.MinCells || k.mayAnswer(m.Field)
	var d draft.Draft
	t.hints.Describe(&d, c.fields())
	return m.Field, !mayLackPuzzle && !mayBeSolution && m.place == place{} && d.IsUndescribed()
}

// cutMember returns the name and the value of the member that text starts with. Its length is 0 unless it is whole, and shallow.
func cutMember(text []byte) (name, value []byte, length int) {
	const deepest = 8
	colon := bytes.IndexByte(text, ':')
	if colon <= 0 {
		return nil, nil, 0
	}
	start := skipSpace(text, colon+1)
	for at, depth := start, 0; at < len(text) && depth <= deepest; {
		kind, n := scan(text[at:])
		switch at += n; {
		case kind == '[' || kind == '{':
			depth++
		case depth == 0 && kind != scalar:
			return nil, nil, 0
		case kind == ']' || kind == '}':
			depth--
		}
		if depth == 0 && at < len(text) {
			return text[:colon], text[start:at], at
		}
	}
	return nil, nil, 0
}

func skipSpace(text []byte, at int) int {
	for at < len(text) && (text[at] == ' ' || text[at] == '\n' || text[at] == '\t') {
		at++
	}
	return min(at, len(text))
}

func newlines(text []byte) int { return bytes.Count(text, []byte("\n")) }
