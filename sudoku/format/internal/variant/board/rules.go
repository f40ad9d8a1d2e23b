package board

import (
	"cmp"
	"reflect"
	"slices"

	"example.com/exactcover/sudoku"
	"example.com/exactcover/sudoku/format/internal/token"
	"example.com/exactcover/sudoku/rule"
)

// Parts are what most rules are made of, so that the notations and the pictures can be tables.
// A row of such a table has a pattern: a rule whose fields are zero but for those that set it apart.
type Parts struct {
	// Cells are those of all its fields, in order.
	Cells  []sudoku.Cell
	Number int
	View   *rule.View
}

// PartsOf takes apart one of the rules of package rule.
func PartsOf(r sudoku.Rule) (p Parts) {
	value := reflect.ValueOf(r)
	for i := range value.NumField() {
		switch field := value.Field(i).Interface().(type) {
		case sudoku.Cell:
			p.Cells = append(p.Cells, field)
		case []sudoku.Cell:
			p.Cells = append(p.Cells, field...)
		case int:
			p.Number = field
		case rule.View:
			p.View = &field
		}
	}
	return p
}

// As returns a rule like a pattern, with these parts. The pattern's own number, if it has one, stays.
func (p Parts) As(pattern sudoku.Rule) sudoku.Rule {
	value := reflect.New(reflect.TypeOf(pattern)).Elem()
	value.Set(reflect.ValueOf(pattern))
	for i := range value.NumField() {
		switch field := value.Field(i).Addr().Interface().(type) {
		case *sudoku.Cell:
			*field, p.Cells = p.Cells[0], p.Cells[1:]
		case *[]sudoku.Cell:
			*field = p.Cells
		case *int:
			*field = cmp.Or(*field, p.Number)
		case *rule.View:
			*field = *p.View
		}
	}
	return value.Interface().(sudoku.Rule)
}

// Fits reports whether r has the type of a pattern, and each of its fields that is not zero.
func Fits(r, pattern sudoku.Rule) bool {
	got, want := reflect.ValueOf(r), reflect.ValueOf(pattern)
	fits := got.Type() == want.Type()
	for i := 0; fits && i < want.NumField(); i++ {
		fits = want.Field(i).IsZero() || want.Field(i).Equal(got.Field(i))
	}
	return fits
}

// AddGroups says of each group of cells that they differ.
func (b *Board) AddGroups(groups [][]sudoku.Cell) {
	for _, cells := range groups {
		b.Add(rule.AllDifferent{Cells: cells})
	}
}

// Has reports whether there is a rule of type R.
func Has[R sudoku.Rule](rules []sudoku.Rule) bool {
	return slices.ContainsFunc(rules, func(r sudoku.Rule) bool {
		_, ok := r.(R)
		return ok
	})
}

// Name returns the name of a rule's type.
func Name(r sudoku.Rule) string { return reflect.Indirect(reflect.ValueOf(r)).Type().Name() }

// AllRules returns the rules of a shape, after those that stand for the diagonals and windows of its layout.
func AllRules(shape *sudoku.Shape) []sudoku.Rule {
	return append(layoutRules(shape.Layout()), shape.Rules()...)
}

func layoutRules(layout sudoku.Layout) (rules []sudoku.Rule) {
	if layout.Diagonal {
		rules = append(rules, rule.Diagonal{Rising: true}, rule.Diagonal{})
	}
	if layout.Windoku {
		rules = append(rules, rule.Windoku{})
	}
	return rules
}

// AddArrow adds the arrow of a line that starts in its bulb, whose cells are in the order of their digits.
func (b *Board) AddArrow(bulb, line []sudoku.Cell) {
	switch {
	case !slices.Contains(bulb, line[0]):
		b.Failf("the arrow from %s does not start in its bulb", b.Grid.CellName(line[0]))
	case len(bulb) == 1:
		b.Add(rule.Arrow{Bulb: bulb[0], Shaft: line[1:]})
	default:
		b.Add(rule.PillArrow{Pill: bulb, Shaft: line[1:]})
	}
}

// AddClones says that some cells hold one value.
func (b *Board) AddClones(cells []sudoku.Cell) {
	if len(cells) > 1 {
		b.Add(rule.SameValues{Sets: slices.Collect(slices.Chunk(cells, 1))})
	}
}

// AddLookAndSay adds a clue like 2103: two 1s, and no 3.
func (b *Board) AddLookAndSay(clue string, cells []sudoku.Cell) {
	if b.CheckLength(len(clue)); !token.IsNumber(clue) || len(clue)%2 != 0 {
		b.Failf("%.20q is not pairs of a count and a value", clue)
	}
	contents := rule.ContainExact{Cells: cells}
	for ; b.err == nil && clue != ""; clue = clue[2:] {
		count, values := int(clue[0]-'0'), b.Values(int(clue[1]-'0'))
		if sudoku.SetOf(values...)&sudoku.SetOf(contents.Values...) != 0 && count > 0 {
			b.Failf("it counts %s twice", clue[1:2])
		} else if contents.Values = append(contents.Values, slices.Repeat(values, count)...); count == 0 {
			contents.Absent |= sudoku.SetOf(values...)
		}
	}
	b.Add(contents)
}

// AddOutside adds a clue like a pattern, which stands at a place beside the grid.
func (b *Board) AddOutside(pattern sudoku.Rule, clue int, at sudoku.Place) {
	for side := range rule.Bottom + 1 {
		for _, index := range []int{at.Row, at.Col} {
			lines := [...]int{b.Grid.Rows(), b.Grid.Cols()}[side/2]
			if view := (rule.View{From: side, Index: index}); 0 <= index && index < lines && Beside(b.Grid, view) == at {
				b.Add(Parts{Number: clue, View: &view}.As(pattern))
				return
			}
		}
	}
	b.Failf("r%dc%d is not beside a row or a column", at.Row+1, at.Col+1)
}

// Beside returns the place from which a view is seen, where -1 comes before the first row or column.
func Beside(shape *sudoku.Shape, v rule.View) sudoku.Place {
	return [...]sudoku.Place{
		rule.Left: {Row: v.Index, Col: -1}, rule.Right: {Row: v.Index, Col: shape.Cols()},
		rule.Top: {Row: -1, Col: v.Index}, rule.Bottom: {Row: shape.Rows(), Col: v.Index},
	}[v.From]
}

// Steps has the step along a diagonal, for each direction.
var Steps = [...]sudoku.Place{
	rule.DownRight: {Row: 1, Col: 1}, rule.DownLeft: {Row: 1, Col: -1}, rule.UpLeft: {Row: -1, Col: -1}, rule.UpRight: {Row: -1, Col: 1},
}

// AddLittleKiller adds the sum of the diagonal that is one step from a place, and reports whether that step leads into the grid.
func (b *Board) AddLittleKiller(sum int, from sudoku.Place, direction rule.Direction) bool {
	first, ok := b.Cell(from.Row+Steps[direction].Row, from.Col+Steps[direction].Col)
	if ok {
		b.Add(rule.LittleKiller{Sum: sum, First: first, Direction: direction})
	}
	return ok
}
