package tree

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"example.com/exactcover/sudoku"
	"example.com/exactcover/sudoku/format/internal/doubt"
	"example.com/exactcover/sudoku/format/internal/draft"
	"example.com/exactcover/sudoku/format/internal/token"
	"example.com/exactcover/sudoku/format/internal/variant"
)

// maxNames bounds what is remembered of names, since a file may have any number.
const maxNames = 1024

// A list is the containers of one name at one depth. Once one has held a puzzle, every other
// that shares a key with it is a record, and keeps its place even without a puzzle.
type list struct {
	columns draft.Columns
	keys    []string        // of the first record
	waiting [][]draft.Field // the containers without a puzzle that came before it
	known   known
}

type listKey struct {
	name  string
	depth int
}

// drafts returns the puzzles of a container that has ended.
func (t *Tree) drafts(c *container) []*draft.Draft {
	if c.variant != "" {
		c.isRecord = true
		return []*draft.Draft{{Line: c.Line, Variant: c.variant}}
	}
	own := c.ownGrids()
	c.markDamaged()
	if own != nil {
		fields := c.besideCells()
		for _, d := range own {
			t.hints.Describe(d, fields)
		}
		if len(own) == 1 {
			own[0].Label, _ = draft.LabelOf(fields)
		}
	}
	isArray := c.named == 0
	switch {
	case own != nil && (c.grids == 0 || len(own) == 1 && own[0].HasRows && isArray):
		return own
	case c.isList || c.passedOn || isArray && !c.isTuple():
		return append(t.listed(c, isArray), own...)
	}
	return append(t.record(c, c.fields(), isArray), own...)
}

// besideCells returns the fields of c that are not the leaves, rows or strings of its own grids.
// An item among cells that is none of them may be a clue that was mistyped, so it is unread unless it is empty.
func (c *container) besideCells() []draft.Field {
	var fields []draft.Field
	alike := repeated(c.members)
	hasLeaves := c.leaves(alike) != nil
	for i, m := range c.members {
		isCells := m.row != nil && !hasLeaves || alike == nil && hasLeaves && m.isPlaced() || alike != nil && stem(&m) == stem(&alike[0])
		switch isItem := m.Name == "" && m.Grid == nil; {
		case isCells && !(m.Name == "" && doubt.NamesCells(m.Text)):
		case isItem && m.isEmpty():
		case isItem && (hasLeaves || m.place != place{}):
			m.Name, m.Content = fmt.Sprintf("item %d", i+1), doubt.Unread
			fields = append(fields, m.Field)
		case m.place != (place{}) && token.IsCell(m.Text) && !m.isEmpty():
			m.Content = doubt.Unread
			fallthrough
		default:
			fields = append(fields, m.Field)
		}
	}
	return append(fields, c.inherited...)
}

// ownGrids returns the grids that the leaves, rows or strings of c make together.
func (c *container) ownGrids() []*draft.Draft {
	h := c.hints
	items := repeated(c.members)
	if cells := c.leaves(items); cells != nil {
		if d := draft.FromCells(c.Line, cells); h.IsWhole(d) || len(cells) > draft.MaxSymbolSize || c.Role >= draft.Puzzle && len(cells) >= draft.MinCells {
			return []*draft.Draft{d}
		}
		return nil
	}
	if c.rows > 0 {
		return c.gridsOfRows()
	}
	if items == nil {
		return nil
	}
	lines := make([]draft.Line, 0, len(items))
	for _, m := range items {
		if m.IsNested || m.Grid != nil && (m.Grid.Count() > sudoku.MaxSize || m.Grid.HasRows || m.Grid.Variant != "") {
			return nil
		}
		lines = append(lines, draft.Line{Number: m.Line, Text: m.Text})
	}
	isSmallPuzzle := func(m member) bool { return m.Grid != nil && h.IsWhole(m.Grid) }
	if c.isList || token.All(items, isSmallPuzzle) || 2*token.Count(items, isSmallPuzzle) > len(items) && len(items) != draft.HexSize {
		return nil
	}
	grids := h.Drawing(lines)
	for i, m := range c.members {
		if grids != nil && m.Grid != nil && slices.ContainsFunc(items, func(item member) bool { return item.Grid == m.Grid }) {
			c.members[i].Grid, c.grids = nil, c.grids-1
		}
	}
	return grids
}

func (c *container) gridsOfRows() (grids []*draft.Draft) {
	members := c.members
	if slices.ContainsFunc(members, func(m member) bool { return m.row == nil }) {
		members = slices.DeleteFunc(slices.Clone(members), func(m member) bool { return m.row == nil && !(m.IsNested && m.Grid == nil && m.Name == "") })
	}
	if ordered := repeated(members); len(ordered) == len(members) {
		members = ordered
	} else if members[0].place != (place{}) && len(members) >= sudoku.MinSize {
		return []*draft.Draft{draft.Faulty(c.Line, "the rows are not numbered one after another")}
	}
	rows := make([]draft.Row, 0, len(members))
	for _, m := range members {
		rows = append(rows, draft.Row{Line: m.Line, Cells: m.row})
	}
	if c.grids > 0 && members[0].Name == "" {
		return nil // they are damaged puzzles in a list of whole ones
	}
	width := draft.Width(rows)
	if puzzles := c.hints.RowsAsPuzzles(rows, width); puzzles != nil {
		return puzzles
	}
	rows, width = withoutNames(rows, width)
	if len(rows)%width == 0 {
		for square := range slices.Chunk(rows, width) {
			grids = append(grids, draft.Square(square, width))
		}
		return grids
	}
	// A few rows that make no grid are just some table.
	if len(rows) < sudoku.MinSize && (width <= draft.MaxSymbolSize && c.Role < draft.Board || c.grids > 0) {
		return nil
	}
	return []*draft.Draft{draft.Square(rows, width)}
}

// withoutNames drops a first row that numbers the columns, and a first column that numbers the rows.
func withoutNames(rows []draft.Row, width int) ([]draft.Row, int) {
	if len(rows) == width+1 && token.CountsUp(rows[0].Cells) {
		return rows[1:], width
	}
	isNamed := len(rows) == width && token.CountsUp(rows[0].Cells[min(1, len(rows[0].Cells)):]) && token.All(rows, func(r draft.Row) bool { return len(r.Cells) == width })
	var names []string
	var rest []draft.Row
	for i := 1; isNamed && i < width; i++ {
		names, rest = append(names, rows[i].Cells[0]), append(rest, draft.Row{Line: rows[i].Line, Cells: rows[i].Cells[1:]})
	}
	if token.CountsUp(names) && token.IsBlank(rows[0].Cells[0]) {
		return rest, width - 1
	}
	return rows, width
}

// isTuple reports whether an array is one record, such as [id, puzzle, solution].
func (c *container) isTuple() bool {
	full := token.Count(c.members, func(m member) bool { return m.Grid != nil && m.Grid.IsFull() })
	rules := token.Count(c.members, func(m member) bool { return m.Grid != nil && variant.IsISS(m.Grid.Variant) })
	grids := c.grids
	if rules == 1 && grids > full+1 {
		grids-- // they go with the clues
	}
	return c.depth > 0 && c.Name == "" && grids <= 2 && grids <= full+1 && c.records == 0
}

// listed takes every grid for a puzzle. In an array of them, a value of the same kind keeps its place.
func (t *Tree) listed(c *container, isArray bool) (drafts []*draft.Draft) {
	hasText := slices.ContainsFunc(c.members, func(m member) bool { return m.Grid != nil && !m.IsNested })
	hasArrays := slices.ContainsFunc(c.members, func(m member) bool { return m.Grid != nil && m.IsNested && !m.isRecord })
	for _, m := range c.members {
		switch {
		case m.Grid == nil:
			if isArray && (c.grids > 0 || c.isList && c.rows == 0) && (hasText || m.IsNull() || m.IsNested && hasArrays || c.isList && !m.IsNested) {
				drafts = append(drafts, t.hints.NoPuzzle(m.Line, m.Text+strings.Join(m.row, " "), 0))
			}
		case m.Role == draft.Solution && !c.isList:
			t.Notes = []string{noteUnmatchedSolutions}
		case m.Role >= draft.None || c.isList && m.Role >= draft.Solution:
			if !m.IsNested {
				m.Grid.Label = cmp.Or(m.Grid.Label, m.Name)
			}
			drafts = append(drafts, m.Grid)
		}
	}
	if c.isRecord = c.records > 0; drafts == nil {
		return nil
	}
	// An item that is no puzzle has kept its place, or is in doubt only for what it holds.
	about := slices.DeleteFunc(c.descriptions(), func(f draft.Field) bool {
		return f.Name == "" && (!f.IsNested && hasText || f.IsNested && f.Content != doubt.Unread)
	})
	for _, d := range drafts {
		t.hints.Describe(d, about)
	}
	return drafts
}

// record reads an object, an element or a tuple.
func (t *Tree) record(c *container, fields []draft.Field, isTuple bool) (drafts []*draft.Draft) {
	key := listKey{c.Name, c.depth}
	// A "meta" that once holds a grid does not owe one in every record.
	l, isAside := t.lists[key], c.Heading == doubt.Facts && c.Role == draft.None && c.depth > 0 && t.containers[c.depth-1].Name == "" && t.containers[c.depth-1].grids > 0
	if l == nil || isAside {
		if l = new(list); len(t.lists) < maxNames && len(c.Name) < maxNames && !isAside {
			t.lists[key] = l
		}
	}
	if !c.hasPuzzles() && slices.ContainsFunc(fields, promisesPuzzle) && !slices.ContainsFunc(fields, func(f draft.Field) bool { return f.HasCages() }) {
		promise := slices.IndexFunc(fields, promisesPuzzle)
		drafts = append(drafts, t.hints.NoPuzzle(fields[promise].Line, fields[promise].Text, l.columns.Cells))
	} else if !isTuple {
		drafts = t.hints.Members(fields, &l.columns)
	} else if d := t.hints.Record(c.Line, fields, &l.columns); d != nil {
		if i := slices.IndexFunc(fields, func(f draft.Field) bool { return f.Grid == nil }); i >= 0 {
			d.Label = cmp.Or(d.Label, fields[i].Text)
		}
		drafts = append(drafts, d)
	}
	switch {
	case drafts == nil && l.keys == nil && len(l.waiting) < maxHeld && len(fields) <= maxHeld && c.bytes < maxNames:
		l.waiting = append(l.waiting, slices.Clone(fields))
	case drafts == nil:
		drafts = t.missing(l, fields)
	case l.keys == nil && l.columns.Puzzle != "" && len(drafts) == 1 && c.records == 0 && len(fields) <= maxNames:
		for _, f := range fields {
			l.keys = append(l.keys, f.Name)
		}
		var earlier []*draft.Draft
		for _, fields := range l.waiting {
			earlier = append(earlier, t.missing(l, fields)...)
		}
		drafts, l.waiting = append(earlier, drafts...), nil
		t.deepestRecord = max(t.deepestRecord, c.depth)
		for _, outer := range t.lists {
			outer.known = known{} // a member like c is no longer harmless
		}
	}
	for i := 0; i < len(c.members) && len(t.lists) > 1 && drafts != nil; i++ {
		if inner := t.lists[listKey{c.members[i].Name, c.depth + 1}]; inner != nil && c.members[i].Grid == nil {
			inner.waiting = nil // it stood beside a puzzle, and so has no place to keep
		}
	}
	if len(drafts) == 1 && c.Name == "" && !t.hints.KeepRows {
		l.known.learn(t, c, drafts[0], l.columns)
	}
	c.isRecord = drafts != nil && (c.records > 0 || !isTuple || !token.All(fields, func(f draft.Field) bool { return f.IsNested }))
	return drafts
}

// htmlBlocks are often empty for the sake of layout.
var htmlBlocks = []string{"td", "p", "div", "span"}

// markDamaged gives a faulty grid to the repeated elements, such as <puzzle>, that lack the one which the others have.
func (c *container) markDamaged() {
	h := c.hints
	if i := slices.IndexFunc(c.members, func(m member) bool { return m.Grid != nil && h.IsWhole(m.Grid) }); i >= 0 {
		c.gridName = c.members[i].Name
	}
	for i, m := range c.members {
		if m.Name == c.gridName && m.Name != "" && !m.IsNested && (m.Grid == nil || !h.IsWhole(m.Grid)) &&
			(m.Role >= draft.Board || m.Text == "" && !slices.Contains(htmlBlocks, m.Name) || len(m.Text) >= sudoku.MinSize && h.LooksLikeCells(m.Text)) {
			c.members[i].Grid = h.NoPuzzle(m.Line, m.Text, 0)
		}
	}
}

// missing returns a faulty draft if fields without a puzzle are a record of the list.
func (t *Tree) missing(l *list, fields []draft.Field) []*draft.Draft {
	i := slices.IndexFunc(fields, func(f draft.Field) bool { return slices.Contains(l.keys, f.Name) })
	if i < 0 {
		return nil
	}
	return []*draft.Draft{cmp.Or(t.hints.Missing(fields, l.columns), draft.Faulty(fields[i].Line, "no puzzle in column %s", token.Quote(l.columns.Puzzle)))}
}

// promisesPuzzle reports whether a field without a grid was meant to have one, rather than a puzzle's number.
func promisesPuzzle(f draft.Field) bool {
	return f.Role == draft.Puzzle && slices.Contains([]string{"puzzle", "quiz", "question"}, strings.ToLower(f.Name)) && !f.IsShortNumber()
}
