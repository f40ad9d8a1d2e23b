package tree

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"example.com/exactcover/sudoku"
	"example.com/exactcover/sudoku/format/internal/doubt"
	"example.com/exactcover/sudoku/format/internal/draft"
	"example.com/exactcover/sudoku/format/internal/token"
)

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

// place reads the container's name, or members like "row" and "col".
func (c *container) place() place {
	at := placeIn(c.Name)
	for _, m := range c.members[:min(len(c.members), mostInLeaf)] {
		if m.Name == "C" {
			continue // as among the keys A to I
		}
		switch keyOfLeaf(m.Name) {
		case "row":
			at.row = ordinal(m.Text)
		case "col", "index", "idx":
			at.col = ordinal(m.Text)
		}
	}
	return at
}

func ordinal(index string) int {
	n, err := strconv.Atoi(token.WholeNumber(index))
	if err != nil {
		return 0
	}
	return n + 1
}

// isPlaced reports whether m is a leaf with a row and a column.
func (m *member) isPlaced() bool { return m.place.row > 0 && m.place.col > 0 && !m.IsNested }

func (m *member) isEmpty() bool {
	return m.isBlank || m.Content == doubt.Nothing && (m.Text == "" || m.IsNull())
}

// isBlankCell reports whether c is like {"row": 1, "col": 2}, a cell whose value was left out.
func (c *container) isBlankCell() bool {
	return c.Name == "" && token.All(c.members, func(m member) bool {
		return slices.Contains([]string{"row", "col", "id"}, keyOfLeaf(m.Name)) && !m.IsNested || m.Name != "" && m.Judge() == doubt.Nothing
	})
}

const mostInLeaf = 8

// keyOfLeaf returns a name like "isGiven" as "given", and "value", "row" or "col" for all that mean those.
func keyOfLeaf(name string) string {
	switch name = strings.TrimLeft(strings.TrimPrefix(strings.ToLower(name), "is"), "_"); name {
	case elementText, "digit", "val":
		return "value"
	case "r", "y":
		return "row"
	case "column", "c", "x":
		return "col"
	}
	return name
}

// asLeaf reads a container like {"value": 5, "given": true} or <td>5</td>.
func (c *container) asLeaf() (text string, ok bool) {
	if len(c.members) > mostInLeaf || c.named == 0 {
		return "", false
	}
	isGiven := true
	for _, m := range c.members {
		isSet := m.Text == "true" || m.Text == "True" || m.Text == "1"
		switch keyOfLeaf(m.Name) {
		case "value":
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
	return text, ok
}

// aboutCell matches the names under which a cell has nothing that could be a rule.
var aboutCell = token.Pattern(`(?i)^(is_?|has_?)?(#text|val(ue)?|digit|given|fixed|clue|locked|read_?only|original|initial|editable|user.*|` +
	`r|c|x|y|row|col|column|index|idx|id|key|box|block|class|style|v?align|width|height|.*notes?|candidates|.*marks|solution|answer|valid|error|selected)$`)

// besideLeaf returns the members of a leaf that are in doubt, such as the cage or the colour of a cell.
func (c *container) besideLeaf() (doubtful []draft.Field) {
	fields := c.fields()
	for i, f := range fields {
		isCell := c.Name == "" || c.Name == "td" || c.Name == "cell" || c.Heading >= doubt.Rules
		if overrules(fields[i+1:], f) {
			f.Content = doubt.Unread
		} else if f.Name == elementText || aboutCell().MatchString(f.Name) && !doubt.NamesCells(f.Text) || f.Name == "id" {
			continue
		}
		if content := f.Judge(); content == doubt.Unread || content != doubt.Nothing && isCell || content == doubt.Numbers && c.Heading != doubt.Facts {
			f.Content, f.Raw, f.IsNested = doubt.Unread, "", true // without its cell it says nothing
			doubtful = append(doubtful, f)
		}
	}
	return doubtful
}

// overrules reports whether a later field of a leaf gives another value, row or column than f does.
func overrules(later []draft.Field, f draft.Field) bool {
	key := keyOfLeaf(f.Name)
	return (key == "value" || key == "row" || key == "col") && f.Text != "" && !f.IsNull() &&
		slices.ContainsFunc(later, func(g draft.Field) bool { return g.Text != f.Text && keyOfLeaf(g.Name) == key })
}

// repeated returns the members that are alike, if they are enough for a row: all of
// an array's, an element's children, or those whose keys are places. It puts them in
// order, and returns nil if their places leave gaps.
func repeated(members []member) []member {
	if len(members) < sudoku.MinSize {
		return nil
	}
	if !slices.ContainsFunc(members, func(m member) bool { return m.Name != "" || m.place != place{} }) {
		return members
	}
	last, alike := stem(&members[len(members)-1]), []member(nil)
	for i := range members {
		if stem(&members[i]) == last && (alike != nil || i <= len(members)-sudoku.MinSize) {
			alike = append(alike, members[i])
		}
	}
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
func (c *container) leaves(alike []member) (cells []string) {
	if alike == nil {
		return sparse(c.members)
	}
	if slices.ContainsFunc(alike, func(m member) bool { return m.Grid != nil || m.IsNested }) {
		return nil
	}
	cells = make([]string, 0, len(alike))
	for i := range alike {
		m := &alike[i]
		cells = append(cells, cmp.Or(token.WholeNumber(strings.TrimSuffix(strings.TrimSpace(m.Text), ".")), "."))
	}
	if token.Most(cells, token.IsCell) || token.All(cells, func(cell string) bool { return token.IsCandidates(cell, len(cells)) }) {
		return cells
	}
	return nil
}

// asRow returns the leaves of a container that could be a row of a grid, or else nil.
func (c *container) asRow() []string {
	if c.Role == draft.None {
		if cells := c.leaves(repeated(c.members)); len(cells) <= draft.LongestRow {
			return cells
		}
	}
	return nil
}

// sparse returns the cells of a 9x9 grid of which only the clues are listed, each with its place.
// It returns nil unless the places span the grid, which shows whether they count from 0 or from 1.
func sparse(members []member) []string {
	const size = draft.ClassicSize
	if !slices.ContainsFunc(members, func(m member) bool { return m.place.row > 0 }) {
		return nil
	}
	least, greatest := size, 0
	members = slices.DeleteFunc(slices.Clone(members), func(m member) bool { return !m.isPlaced() })
	for _, m := range members {
		least, greatest = min(least, m.place.row, m.place.col), max(greatest, m.place.row, m.place.col)
	}
	if least > 2 || greatest-least != size-1 {
		return nil
	}
	cells := slices.Repeat([]string{"."}, size*size)
	for _, m := range members {
		at := (m.place.row-least)*size + m.place.col - least
		if cells[at] != "." || !token.IsCell(m.Text) {
			return nil
		}
		cells[at] = cmp.Or(m.Text, ".")
	}
	return cells
}

// stem is the same for the members that are alike.
func stem(m *member) string {
	if name := strings.TrimRightFunc(m.Name, token.IsDigit); m.place == (place{}) && (len(name) > 1 || name == m.Name && !token.Only(name, token.IsUpper) || m.Name == "") {
		return name
	}
	return "#" // a place, or a name like A or A1
}
