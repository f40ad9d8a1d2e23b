package primitive

import (
	"fmt"
	"slices"
	"strconv"

	"example.com/exactcover/cover"
)

// A Compiler adds a system to the exact-cover problem of its grid, so that the
// number of solutions is that of the grids that keep it.
//
// Options agree on the grid through colours. Each cell has a secondary item,
// coloured by the cell's value. Each value of each unit or group has one too,
// coloured by the place that holds it. A sum of cells that must differ
// becomes a cage, and other sums and tables become automata.
type Compiler struct {
	b        *cover.Builder
	size     int
	automata []compiled
	cages    []cage
	values   []cover.Item // per cell
	places   [][]place    // per cell
	numbers  []cover.Color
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

// NewCompiler declares the items of s, after the primary ones that b has for the grid.
func NewCompiler[C ~int32](b *cover.Builder, s *System, units [][]C, unitName func(int) string) (*Compiler, error) {
	c := &Compiler{b: b, size: s.Size, places: make([][]place, s.Size*s.Size+s.Hidden)}
	automata := append(s.chains(), s.Automata...)
	for _, sum := range s.Sums {
		if around := slices.Concat(groupsAround(sum, units), groupsAround(sum, s.Groups)); around != nil {
			c.addCage(sum, around)
		} else if a, err := sum.automaton(s.Size); err != nil {
			return nil, err
		} else {
			automata = append(automata, a)
		}
	}
	for i, a := range automata {
		steps := []cover.Item{b.Primary(fmt.Sprint("a", i+1))}
		for step, split := 1, a.paths() > maxPaths; split && step < len(a.Cells); step++ {
			steps = append(steps, b.Primary(fmt.Sprint("a", i+1, ".", step+1)))
		}
		c.automata = append(c.automata, compiled{Automaton: a, steps: steps})
	}
	for i := range c.cages {
		for v := range s.Size {
			c.cages[i].held = append(c.cages[i].held, b.Secondary(fmt.Sprint("k", i+1, "@", v+1)))
		}
	}
	for i := range c.automata {
		for a := &c.automata[i]; len(a.states) < len(a.steps)-1; {
			a.states = append(a.states, b.Secondary(fmt.Sprint("s", i+1, ".", len(a.states)+1)))
		}
	}
	for cell := range s.Size * s.Size {
		c.values = append(c.values, b.Secondary(fmt.Sprintf("r%dc%d.v", cell/s.Size+1, cell%s.Size+1)))
	}
	for i := range s.Hidden {
		c.values = append(c.values, b.Secondary(fmt.Sprint("h", i+1, ".v")))
	}
	for i, unit := range units {
		addGroup(c, unitName(i), unit, s.Size)
	}
	for i, group := range s.Groups {
		addGroup(c, fmt.Sprint("g", i+1), group, s.Size)
	}
	return c, nil
}

func addGroup[C ~int32](c *Compiler, name string, cells []C, size int) {
	items := make([]cover.Item, size)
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

// AddOptions adds the options of the cages and automata, for the values that the cells are allowed.
func (c *Compiler) AddOptions(allowed func(Cell) Set) {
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
