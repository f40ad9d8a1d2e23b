package sudoku

import (
	"fmt"
	"iter"
	"sync"

	"example.com/exactcover/cover"
	"example.com/exactcover/sudoku/internal/primitive"
)

// Problem returns p as an exact-cover problem with the same number of solutions.
//
// It has an item like r1c2 for each cell, then an item like r1=5 for each unit
// and value; the units are r for rows, c for columns, b for boxes or regions, d
// for diagonals, w for windows and u for others. There is an option for each value that a
// cell's own clue and marks allow, by cell and then by value. Variant rules add
// items, colours and options after those, as docs/internals/variants.md describes.
// It fails for the rules that exact cover can only filter by, such as being connected.
func (p Puzzle) Problem() (*cover.Problem, error) {
	if err := p.checkForm(); err != nil {
		return nil, err
	}
	problem, relaxed, err := p.Shape.compile(p.Allowed)
	if relaxed {
		return nil, fmt.Errorf("%w rule: exact cover has no form for connected cells, nor for some rules inside an Or", ErrUnsupported)
	}
	return problem, err
}

// A compiledShape holds the problem of a shape's empty grid, once it is needed.
type compiledShape struct {
	once    sync.Once
	problem *cover.Problem
	relaxed bool // some of its solutions break a rule
	err     error
}

// problem returns the problem of the empty grid, whose options [Shape.option] names.
func (s *Shape) problem() (*cover.Problem, error) {
	c := &s.compiled
	c.once.Do(func() { c.problem, c.relaxed, c.err = s.compile(func(Cell) ValueSet { return s.AllValues() }) })
	return c.problem, c.err
}

func (s *Shape) compile(allowed func(Cell) ValueSet) (_ *cover.Problem, relaxed bool, err error) {
	var b cover.Builder
	for cell := range Cell(s.NumCells()) {
		b.Primary(s.CellName(cell))
	}
	for unit := range s.units {
		name := s.unitName(unit)
		for v := 1; v <= s.size; v++ {
			b.Primary(fmt.Sprint(name, "=", v))
		}
	}
	if !s.isUnitsOnly() {
		return s.compileRules(&b, allowed)
	}
	var items []cover.Item
	for cell := range Cell(s.NumCells()) {
		for v := range allowed(cell).All() {
			items = s.appendItems(items[:0], cell, v)
			b.Option(items...)
		}
	}
	problem, err := b.Build()
	return problem, false, err
}

// compileRules finishes a problem whose primary items for the grid are declared.
func (s *Shape) compileRules(b *cover.Builder, allowed func(Cell) ValueSet) (_ *cover.Problem, relaxed bool, err error) {
	rules, err := primitive.NewCompiler(b, s.model, func(c primitive.Cell) string { return s.CellName(Cell(c)) }, s.unitName)
	if err != nil {
		return nil, false, fmt.Errorf("%w rule: %w", ErrUnsupported, err)
	}
	for cell := range Cell(s.NumCells()) {
		for v := range allowed(cell).All() {
			rules.AddPlacement(primitive.Cell(cell), int(v), s.appendItems(nil, cell, v))
		}
	}
	rules.AddOptions(func(cell primitive.Cell) primitive.Set { return primitive.Set(allowed(Cell(cell))) })
	problem, err := b.Build()
	return problem, rules.Relaxed, err
}

// appendItems appends the constraints that a value in a cell satisfies.
func (s *Shape) appendItems(items []cover.Item, cell Cell, v Value) []cover.Item {
	items = append(items, cover.Item(cell))
	for _, unit := range s.unitsOf()[cell] {
		items = append(items, cover.Item(s.NumCells()+int(unit)*s.size+int(v-1)))
	}
	return items
}

func (s *Shape) unitName(unit int) string {
	kind, number := s.unitKinds[unit], 0
	for _, other := range s.unitKinds[:unit+1] {
		if other == kind {
			number++
		}
	}
	return fmt.Sprintf("%c%d", "rcbdwu"[kind], number)
}

// option returns the option of [Shape.problem] that puts a value in a cell.
func (s *Shape) option(cell Cell, v Value) cover.Option {
	return cover.Option(int(cell)*s.size + int(v-1))
}

// placements is the inverse of [Shape.option]. It passes over the options of rules.
func (s *Shape) placements(options []cover.Option) iter.Seq2[Cell, Value] {
	return func(yield func(Cell, Value) bool) {
		size, cells := cover.Option(s.size), cover.Option(s.cells)
		for _, o := range options {
			if o < cells*size && !yield(Cell(o/size), Value(o%size+1)) {
				return
			}
		}
	}
}

// appendPrefix appends the decisions that narrow [Shape.problem] to p.
func (p Puzzle) appendPrefix(prefix []cover.Decision) []cover.Decision {
	for cell, clue := range p.Clues {
		if clue != Blank {
			prefix = append(prefix, cover.Take(p.Shape.option(Cell(cell), clue)))
		}
	}
	for cell, marks := range p.Marks {
		for v := range (p.Shape.AllValues() &^ marks).All() {
			prefix = append(prefix, cover.Exclude(p.Shape.option(Cell(cell), v)))
		}
	}
	return prefix
}
