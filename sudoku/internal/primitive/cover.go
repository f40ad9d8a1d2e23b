package primitive

import (
	"fmt"
	"math/bits"
	"slices"
	"strconv"

	"example.com/exactcover/cover"
)

// maxPaths is the most ways to fill an automaton's cells for which each way
// becomes an option. It admits every cage of up to five cells of a 9x9 grid.
const maxPaths = 4096

// A Compiler adds a system to the exact-cover problem of its grid, so that the
// number of solutions is that of the grids that keep it.
//
// Options agree on the grid through colours. Each cell has a secondary item,
// coloured by the cell's value. Each value of each unit or group has one too,
// coloured by the place that holds it. Sums and tables become automata.
type Compiler struct {
	b        *cover.Builder
	automata []compiled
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
	c := &Compiler{b: b, places: make([][]place, s.Size*s.Size)}
	automata, err := s.asAutomata()
	if err != nil {
		return nil, err
	}
	for i, a := range automata {
		steps := []cover.Item{b.Primary(fmt.Sprint("a", i+1))}
		for step, split := 1, a.paths() > maxPaths; split && step < len(a.Cells); step++ {
			steps = append(steps, b.Primary(fmt.Sprint("a", i+1, ".", step+1)))
		}
		c.automata = append(c.automata, compiled{Automaton: a, steps: steps})
	}
	for i := range c.automata {
		for a := &c.automata[i]; len(a.states) < len(a.steps)-1; {
			a.states = append(a.states, b.Secondary(fmt.Sprint("s", i+1, ".", len(a.states)+1)))
		}
	}
	for cell := range c.places {
		c.values = append(c.values, b.Secondary(fmt.Sprintf("r%dc%d.v", cell/s.Size+1, cell%s.Size+1)))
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

// AppendEntries adds to an option the entries that say that a cell has value v.
// It returns false if the option already says something else.
func (c *Compiler) AppendEntries(option []cover.Entry, cell Cell, v int) ([]cover.Entry, bool) {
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

// AddOptions adds the options of the automata, for the values that the cells are allowed.
func (c *Compiler) AddOptions(allowed func(Cell) Set) {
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
			if longer, ok := c.AppendEntries(option, a.Cells[step], rest.Least()); ok {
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
				option, _ = c.AppendEntries(option, cell, rest.Least())
				c.b.ColoredOption(option...)
			}
		}
	}
}

// paths returns the number of ways to fill the cells of a, or some number above maxPaths.
func (a *Automaton) paths() int {
	ways := make([]int, a.States)
	ways[0] = 1
	for _, arcs := range a.Arcs {
		for _, arc := range arcs {
			ways[arc.To] = min(ways[arc.To]+ways[arc.From]*bits.OnesCount16(uint16(arc.Values)), maxPaths+1)
		}
	}
	return ways[a.States-1]
}

// asAutomata returns an automaton for each table, sum and automaton of s.
func (s *System) asAutomata() ([]Automaton, error) {
	var automata []Automaton
	for _, t := range s.Tables {
		a, _ := Unroll(s.Size, []Cell{t.A, t.B}, func(first, place, v int) (int, bool) {
			return v, place == 0 || t.Relation.Forward[first-1]>>(v-1)&1 != 0
		}, func(int) bool { return true })
		automata = append(automata, a)
	}
	for _, sum := range s.Sums {
		a, err := sum.automaton(s.Size)
		if err != nil {
			return nil, fmt.Errorf("a sum has too many partial sums for exact cover: %w", err)
		}
		automata = append(automata, a)
	}
	return append(automata, s.Automata...), nil
}

// automaton returns the automaton whose state is by how much the terms so far exceed their least sum.
func (s Sum) automaton(size int) (Automaton, error) {
	least := func(t Term) int { return min(t.Weight, t.Weight*size) }
	cells, excess := make([]Cell, len(s.Terms)), s.Total
	for i, t := range s.Terms {
		cells[i], excess = t.Cell, excess-least(t)
	}
	return Unroll(size, cells, func(sum, place, v int) (int, bool) {
		sum += s.Terms[place].Weight*v - least(s.Terms[place])
		return sum, sum <= excess
	}, func(sum int) bool { return sum == excess })
}
