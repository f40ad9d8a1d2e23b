package tree

import (
	"bytes"
	"slices"

	"example.com/exactcover/sudoku"
	"example.com/exactcover/sudoku/format/internal/doubt"
	"example.com/exactcover/sudoku/format/internal/draft"
	"example.com/exactcover/sudoku/format/internal/plain"
	"example.com/exactcover/sudoku/format/internal/stencil"
	"example.com/exactcover/sudoku/format/internal/token"
)

// known is what the tree has decided about the members of a list's records, where they
// came to a plain puzzle. A record of known members, in any order, needs no deciding again.
//
// A member without a grid is known by its form, which is its text with each label
// replaced by what it holds, so that one form stands for "id": 7 and "id": 1234.
type known struct {
	hints  *draft.Hints
	isItem bool // so a comma comes first

	puzzle, solution *stencil.Stencil
	lines            int // of the puzzle's member, before its grid starts
	answers          int // how many names were known to hold them, and so no labels

	ranks map[string]draft.LabelRank // by form
	keys  map[string]*key            // by name as written
	form  []byte
}

// A key is what is known of a name.
type key struct {
	// longest is how long a plain value may be, and surely be a label. It is 0 if the name could give it a meaning.
	longest int
	// hasHeldLabel says that the form of a member with this name and a label is known.
	hasHeldLabel bool
	rank         draft.LabelRank
}

// These bound the memory of a list's forms.
const maxForms, maxFormBytes = 4096, 512

// Known returns a reader for the objects that may come next, or nil unless all round them is settled.
func (t *Tree) Known(inLiteral bool) stencil.Repeater {
	isSettled := func(c *container) bool { return c.passedOn && len(c.members)+len(c.inherited) == 0 }
	if p := &t.literal; inLiteral && !(len(t.open) > 0 && t.top().isList && token.All(t.open, isSettled) && p.last == '}' && p.name == "" && p.pending.line == 0) {
		return nil
	}
	if l := t.lists[listKey{depth: len(t.open)}]; l != nil && l.known.puzzle != nil {
		return &l.known
	}
	return nil
}

// learn takes the members of a record that has come to d.
func (k *known) learn(c *container, d *draft.Draft, columns *draft.Columns) {
	if k.hints == nil || len(k.ranks) > maxForms || len(columns.Answers) > k.answers {
		*k = known{hints: c.hints, isItem: c.depth > 0, answers: len(columns.Answers), ranks: map[string]draft.LabelRank{}, keys: map[string]*key{}}
	}
	text := c.written
	if !d.IsPlain() || c.grids != 1+len(d.Stated) || len(text) == 0 || text[0] != '{' {
		return
	}
	var cells plain.Grid
	at := 0
	for _, m := range c.members {
		at = skipSpace(text, at+1)
		length, name, value := k.cut(text[at:])
		if name == nil || value == nil && !m.IsNested || textOf(name) != m.Name {
			return
		}
		switch member := text[at : at+length]; {
		case m.Grid == nil && len(k.form) <= maxFormBytes && !(k.hints.OneAnswer && columns.MayAnswer(m.Field)):
			if !m.IsLabel() {
				k.ranks[string(k.form)] = 0
			} else if token.Normalize(textOf(value)) == m.Text {
				k.ranks[string(k.form)] = m.LabelRank
			}
			if string(k.form) == string(name)+"\n:\n"+anyLabel+"\n" {
				k.key(name).hasHeldLabel = true
			}
		case m.Grid == nil, bytes.Contains(member, []byte("{")): // objects for cells may be those of f-puzzles
		case m.Grid == d && m.Name == columns.Puzzle:
			if !k.puzzle.ReadClues(cells[:], member) {
				k.puzzle, k.lines = stencil.New(member, d.Tokens()), d.Line-c.Line-newlines(text[:at])
			}
		case m.Grid != d && slices.Contains(d.Stated, m.Grid) && !k.solution.ReadSolution(cells[:], member):
			k.solution = stencil.New(member, m.Grid.Tokens())
		}
		at = skipSpace(text, at+length)
	}
}

func (k *known) Read(cells []sudoku.Value, text []byte) stencil.Match {
	var m stencil.Match
	var label []byte
	var best draft.LabelRank
	hasPuzzle, hasSolution := false, false
	at := skipSpace(text, 0)
	next := func(c byte) bool { return at < len(text) && text[at] == c }
	if k.isItem != next(',') {
		return m
	} else if k.isItem {
		at = skipSpace(text, at+1)
	}
	for opener := byte('{'); next(opener); at, opener = skipSpace(text, at), ',' {
		switch at = skipSpace(text, at+1); {
		case !hasPuzzle && k.puzzle.ReadClues(cells, text[at:]):
			hasPuzzle, m.Grids, m.Lines, at = true, m.Grids+1, newlines(text[:at])+k.lines, at+k.puzzle.Len()
		case !hasSolution && k.solution.ReadSolution(cells[plain.Cells:], text[at:]):
			hasSolution, m.Grids, at = true, m.Grids+1, at+k.solution.Len()
		default:
			length, value, rank, isKnown := k.recall(text[at:min(at+maxFormBytes, len(text))])
			if !isKnown {
				return stencil.Match{}
			}
			if at += length; rank > best {
				best, label = rank, value
			}
		}
	}
	if !hasPuzzle || !next('}') {
		return stencil.Match{}
	}
	if m.Length = at + 1; label != nil {
		if m.Label = unquoted(label); bytes.IndexByte(label, '\\') >= 0 {
			m.Label = []byte(textOf(label))
		}
	}
	return m
}

// recall returns the length, the last scalar and the rank of the member that text starts with, if its form is known.
func (k *known) recall(text []byte) (length int, value []byte, rank draft.LabelRank, isKnown bool) {
	// Most are a name and a label, which one look at the name settles.
	if colon := bytes.IndexByte(text, ':'); colon > 0 {
		key, at := k.keys[string(text[:colon])], skipSpace(text, colon+1)
		if key != nil && key.hasHeldLabel && at < len(text) {
			if kind, n := scan(text[at:]); kind == scalar && at+n < len(text) && k.formOf(text[at:at+n], key.longest, 0) == anyLabel {
				return at + n, text[at : at+n], key.rank, true
			}
		}
	}
	length, _, value = k.cut(text)
	rank, isKnown = k.ranks[string(k.form)]
	return length, value, rank, isKnown
}

// cut returns the length of the member that text starts with, its name and its last scalar,
// and puts its form into k. The name is nil and the form empty unless it is written as JSON would be.
func (k *known) cut(text []byte) (length int, name, value []byte) {
	const nowhere = maxDepth
	k.form = k.form[:0]
	depth, longest := 0, 0
	shutAt := nowhere // the depth of a list or a name under which every value may matter
	for at, n := 0, 0; at < len(text); at += n {
		var kind tokenKind
		kind, n = scan(text[at:])
		written := text[at : at+n]
		switch {
		case kind == space || kind == '\n':
			continue
		case kind == scalar && at+n < len(text) && text[at+n] == ':':
			if name == nil {
				name = written
			}
			if depth <= shutAt {
				if longest, shutAt = k.key(written).longest, nowhere; longest == 0 {
					shutAt = depth
				}
			}
		case kind == scalar:
			if value = written; shutAt == nowhere {
				if form := k.formOf(value, longest, depth); form != "" {
					k.form, written = append(k.form, form...), nil
				}
			}
		case kind == '[':
			shutAt, depth = min(shutAt, depth), depth+1
		case kind == '{':
			depth++
		case (kind == ',' || kind == '}') && depth == 0:
			return length, name, value
		case kind == ']' || kind == '}':
			depth--
		case kind != ',' && kind != ':':
			at = len(text)
		}
		k.form, length = append(append(k.form, written...), '\n'), at+n
	}
	k.form = k.form[:0]
	return 0, nil, nil
}

func (k *known) key(written []byte) *key {
	const longestID = 40 // beside a classic puzzle, a smaller grid is an id
	if known := k.keys[string(written)]; known != nil {
		return known
	}
	f := draft.Named(textOf(written))
	key := &key{rank: f.LabelRank}
	switch {
	case f.Role < draft.Progress || f.Heading > doubt.Facts || placeIn(f.Name) != place{} || promisesPuzzle(f) || keyOfLeaf(f.Name) == "value":
	case f.Role == draft.None:
		key.longest = longestID
	default:
		key.longest = draft.MinCells - 1
	}
	if len(k.keys) < maxNames && len(written) < maxNames {
		k.keys[string(written)] = key
	}
	return key
}

// These stand in a form for what cannot be a token of a member.
const anyLabel, anyNumber = "<label>", "<number>"

// formOf returns what stands for a scalar in a form, or "" if it must stand for itself. Only in an inner object does a number differ from a label.
func (k *known) formOf(value []byte, longest, depth int) string {
	text := unquoted(value)
	isShort := len(text) < draft.MinCells || len(text) <= longest && depth == 0
	switch {
	case len(text) < draft.MinCells && doubt.IsUnset(string(text)):
		return ""
	case isShort && doubt.IsPlain(text) && (depth == 0 || token.IsLetter(rune(text[0]))):
		return anyLabel
	case isShort && doubt.IsDecimal(text):
		return anyNumber
	}
	if text := token.Normalize(textOf(value)); k.hints.ReadField(0, text) == nil {
		return [doubt.Unread + 1]string{doubt.Label: anyLabel, doubt.Numbers: anyNumber}[doubt.Plain.OfText(text)]
	}
	return ""
}

func skipSpace(text []byte, at int) int {
	for at < len(text) && (text[at] == ' ' || text[at] == '\n' || text[at] == '\t') {
		at++
	}
	return min(at, len(text))
}

func newlines(text []byte) int { return bytes.Count(text, []byte("\n")) }
