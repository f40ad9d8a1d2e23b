package primitive

import (
	"fmt"
	"slices"
	"strconv"

	"example.com/exactcover/cover"
)

// A Compiler adds a model to the exact-cover problem of its grid, so that the
// number of solutions is that of the grids that keep it.
//
// Options agree on the grid through colours. Each cell has a secondary item,
// coloured by the cell's value. Each value of each unit or group has one too,
// coloured by the place that holds it. A sum of cells that must differ
// becomes a cage, and other sums and tables become automata.
type Compiler struct {
	// Relaxed is true if the problem leaves out what it has no form for. Then each
	// grid is still at most one solution, but the caller must filter them.
	Relaxed bool

	b          *cover.Builder
	model      Model // with the hidden cells of its own
	partitions []partition
	size       int
	automata   []compiled
	cages      []cage
	values     []cover.Item // per cell
	places     [][]place    // per cell
	numbers    []cover.Color
}

// A place is a cell's position in a unit or a group.
type place struct {
	items []cover.Item // per value
	index int
}

// A compiled automaton has one primary item if an option is a whole path. If an
// option is an arc, it has one per cell, and a secondary item between every two.
type compiled struct {
	Automaton
	steps, states []cover.Item
}

// NewCompiler declares the items of m, after the primary ones that b has for its cells
// and for the units that hold every value. The functions name those.
func NewCompiler(b *cover.Builder, m *Model, cellName func(Cell) string, unitName func(int) string) (*Compiler, error) {
	c := &Compiler{b: b, model: *m, size: m.Values}
	c.model.Hidden = slices.Clone(m.Hidden)
	var units, groups [][]Cell
	for _, unit := range m.Units {
		if len(unit.Cells) == m.Values {
			units = append(units, unit.Cells)
		} else {
			groups = append(groups, unit.Cells)
		}
	}
	groups = slices.Concat(units, groups, m.Groups)
	if err := c.addPrimitives(groups); err != nil {
		return nil, err
	}
	for i := range c.automata {
		a := &c.automata[i]
		a.steps = []cover.Item{b.Primary(fmt.Sprint("a", i+1))}
		for step, split := 1, c.model.hasManyPaths(a.Automaton); split && step < len(a.Cells); step++ {
			a.steps = append(a.steps, b.Primary(fmt.Sprint("a", i+1, ".", step+1)))
		}
	}
	c.addSecondaryItems(cellName)
	for i, group := range groups {
		if i < len(units) {
			c.addGroup(unitName(i), group)
		} else {
			c.addGroup(fmt.Sprint("g", i-len(units)+1), group)
		}
	}
	return c, nil
}

func (c *Compiler) addPrimitives(groups [][]Cell) error {
	m := &c.model
	for _, a := range slices.Concat(m.chains(m.Tables), m.Automata) {
		if d, err := m.Determinize(a); err == nil {
			c.addAutomaton(d, nil)
		} else if c.Relaxed = true; slices.Max(a.Cells) >= Cell(m.Cells) {
			return err // without it, a grid would not fix the hidden cells
		}
	}
	for _, sum := range m.Sums {
		if around := groupsAround(sum, groups); around != nil {
			c.addCage(sum, around)
		} else if a, err := m.sumAutomaton(sum); !c.addAutomaton(a, err) {
			return err
		}
	}
	for _, match := range m.Matches {
		c.addAutomaton(m.matchAutomaton(match), nil)
	}
	for _, choice := range m.Choices {
		c.addChoice(choice)
	}
	for _, piece := range m.Pieces {
		c.addPiece(piece)
	}
	for _, p := range m.Partitions {
		c.addPartition(p)
	}
	return nil
}

func (c *Compiler) addSecondaryItems(cellName func(Cell) string) {
	for i := range c.cages {
		for v := range c.size {
			c.cages[i].held = append(c.cages[i].held, c.b.Secondary(fmt.Sprint("k", i+1, "@", v+1)))
		}
	}
	for i := range c.automata {
		for a := &c.automata[i]; len(a.states) < len(a.steps)-1; {
			a.states = append(a.states, c.b.Secondary(fmt.Sprint("s", i+1, ".", len(a.states)+1)))
		}
	}
	for i := range c.partitions {
		for n := range c.size * c.size {
			c.partitions[i].values = append(c.partitions[i].values, c.b.Secondary(fmt.Sprint("p", i+1, ".", n/c.size+1, "@", n%c.size+1)))
		}
	}
	for cell := range Cell(c.model.Cells) {
		c.values = append(c.values, c.b.Secondary(cellName(cell)+".v"))
	}
	for i := range c.model.Hidden {
		c.values = append(c.values, c.b.Secondary(fmt.Sprint("h", i+1, ".v")))
	}
	c.places = make([][]place, len(c.values))
}

// addGroup lets options see which values a group has used.
func (c *Compiler) addGroup(name string, cells []Cell) {
	items := make([]cover.Item, c.size)
	for v := range items {
		items[v] = c.b.Secondary(fmt.Sprint(name, "@", v+1))
	}
	for index, cell := range cells {
		c.places[cell] = append(c.places[cell], place{items, index + 1})
	}
}

// number returns the colour that is named by a number.
func (c *Compiler) number(n int) cover.Color {
	for len(c.numbers) < n {
		c.numbers = append(c.numbers, c.b.Color(strconv.Itoa(len(c.numbers)+1)))
	}
	return c.numbers[n-1]
}

// AddPlacement adds the option that puts value v in a cell, given the items of the grid that it covers.
func (c *Compiler) AddPlacement(cell Cell, v int, items []cover.Item) {
	var option []cover.Entry
	for _, item := range items {
		option = append(option, cover.Entry{Item: item})
	}
	for _, k := range c.cages {
		if k.has(cell) {
			option = append(option, cover.Entry{Item: k.values[v-1]})
		} else if slices.Contains(k.around, cell) {
			option = append(option, cover.Entry{Item: k.held[v-1], Color: c.b.Color("no")})
		}
	}
	option, _ = c.appendEntries(option, cell, v)
	c.b.ColoredOption(option...)
}

// appendEntries adds to an option the entries that say that a cell has value v.
// It returns false if the option already says something else.
func (c *Compiler) appendEntries(option []cover.Entry, cell Cell, v int) ([]cover.Entry, bool) {
	option, ok := appendEntry(option, cover.Entry{Item: c.values[cell], Color: c.number(v)})
	for i := 0; ok && i < len(c.places[cell]); i++ {
		p := c.places[cell][i]
		option, ok = appendEntry(option, cover.Entry{Item: p.items[v-1], Color: c.number(p.index)})
	}
	return option, ok
}

func appendEntry(option []cover.Entry, entry cover.Entry) ([]cover.Entry, bool) {
	if i := slices.IndexFunc(option, func(e cover.Entry) bool { return e.Item == entry.Item }); i >= 0 {
		return option, option[i] == entry
	}
	return append(option, entry), true
}

// AddOptions adds the options of the cages and automata, for the values that the cells of the board are allowed.
func (c *Compiler) AddOptions(onBoard func(Cell) Set) {
	allowed := func(cell Cell) Set {
		if int(cell) < c.model.Cells {
			return onBoard(cell)
		}
		return c.model.Domain(cell)
	}
	for _, p := range c.partitions {
		c.addLabellings(p, allowed)
	}
	for _, k := range c.cages {
		c.addCombinations(k)
	}
	for _, a := range c.automata {
		if len(a.steps) == 1 {
			c.addPaths(a.Automaton, allowed, []cover.Entry{{Item: a.steps[0]}}, 0, 0)
		} else {
			c.addArcs(a, allowed)
		}
	}
}

// addPaths adds each way to finish an option that has come to a state at a step.
func (c *Compiler) addPaths(a Automaton, allowed func(Cell) Set, option []cover.Entry, step int, state State) {
	if step == len(a.Cells) {
		c.b.ColoredOption(option...)
		return
	}
	for _, arc := range a.Arcs[step] {
		for rest := arc.Values & allowed(a.Cells[step]); arc.From == state && rest != 0; rest &= rest - 1 {
			if longer, ok := c.appendEntries(option, a.Cells[step], rest.Least()); ok {
				c.addPaths(a, allowed, longer, step+1, arc.To)
			}
		}
	}
}

func (c *Compiler) addArcs(a compiled, allowed func(Cell) Set) {
	var option []cover.Entry
	for step, cell := range a.Cells {
		for _, arc := range a.Arcs[step] {
			for rest := arc.Values & allowed(cell); rest != 0; rest &= rest - 1 {
				option = append(option[:0], cover.Entry{Item: a.steps[step]})
				if step > 0 {
					option = append(option, cover.Entry{Item: a.states[step-1], Color: c.number(int(arc.From))})
				}
				if step < len(a.states) {
					option = append(option, cover.Entry{Item: a.states[step], Color: c.number(int(arc.To))})
				}
				option, _ = c.appendEntries(option, cell, rest.Least())
				c.b.ColoredOption(option...)
			}
		}
	}
}
