package primitive

import (
	"fmt"
	"math/bits"
	"slices"
)

// maxPaths is the most ways to fill an automaton's cells for which each way becomes an option.
const maxPaths = 4096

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

// hasManyPaths reports whether a is better split into arcs. That is also so if it
// allows most ways to fill its cells, since its paths would then tell little.
func (m *Model) hasManyPaths(a Automaton) bool {
	const few = 100
	paths, ways := a.paths(), 1
	for _, cell := range a.Cells {
		ways = min(ways*bits.OnesCount16(uint16(m.Domain(cell))), 2*maxPaths)
	}
	return paths > maxPaths || paths > few && 2*paths >= ways
}

// chains returns automata that say what the tables do. A table that starts where
// the one before it ends joins that one's automaton, as long as that has few
// paths: a whole thermometer has far fewer ways than its pairs suggest.
func (m *Model) chains(tables []Table) (automata []Automaton) {
	first := 0 // the first table of the latest automaton
	for i, t := range tables {
		if i > 0 && t.A == tables[i-1].B && i-first < MaxValues {
			if longer := m.Chain(tables[first : i+1]...); longer.paths() <= maxPaths {
				automata[len(automata)-1] = longer
				continue
			}
		}
		automata, first = append(automata, m.Chain(t)), i
	}
	return automata
}

// Chain returns the automaton of tables that each start where the one before ends. Its state is the previous value.
func (m *Model) Chain(tables ...Table) Automaton {
	cells := []Cell{tables[0].A}
	for _, t := range tables {
		cells = append(cells, t.B)
	}
	// It has too few states to pass a limit.
	a, _ := m.Unroll(cells, func(previous, place, v int) (int, bool) {
		return v, place == 0 || tables[place-1].Relation.Forward[previous-1]>>(v-1)&1 != 0
	}, nil)
	return a
}

// sumAutomaton returns the automaton whose state is by how much the terms so far exceed their least sum.
func (m *Model) sumAutomaton(s Sum) (Automaton, error) {
	least := func(t Term) int { return min(t.Weight, t.Weight*m.Values) }
	cells, excess := make([]Cell, len(s.Terms)), s.Total
	for i, t := range s.Terms {
		cells[i], excess = t.Cell, excess-least(t)
	}
	a, err := m.Unroll(cells, func(sum, place, v int) (int, bool) {
		sum += s.Terms[place].Weight*v - least(s.Terms[place])
		return sum, sum <= excess
	}, func(sum int) bool { return sum == excess })
	if err != nil {
		return a, fmt.Errorf("a sum has too many partial sums for exact cover: %w", err)
	}
	return a, nil
}

// matchAutomaton returns the automaton whose state is the value of the first cell, and then the flag that is due.
func (m *Model) matchAutomaton(match Match) Automaton {
	a, _ := m.Unroll([]Cell{match.A, match.B, match.Flag}, func(state, place, v int) (int, bool) {
		switch {
		case place == 0:
			return v, true
		case place == 1 && v == state:
			return Yes, true
		}
		return No, place == 1 || v == state
	}, nil)
	return a
}

// Cut returns automata that say what a does, with at least so many of its cells each. Each two
// share a new cell for the state between them, so a is cut only where it has few states.
func (a Automaton) Cut(length int, newCell func(states int) Cell) (parts []Automaton) {
	var part Automaton
	var shift State // from the states of a to those of the part
	for place, arcs := range a.Arcs {
		if len(arcs) == 0 {
			return []Automaton{a} // it accepts nothing
		}
		first, states := arcs[0].From, int(arcs[len(arcs)-1].From-arcs[0].From)+1
		if len(part.Cells) > length && len(a.Cells)-place >= length && states <= MaxValues {
			cell, last := newCell(states), first+shift+State(states)
			exits, entries := make([]Arc, states), make([]Arc, states)
			for i := range State(states) {
				exits[i], entries[i] = Arc{first + shift + i, last, 1 << i}, Arc{0, 1 + i, 1 << i}
			}
			part.Cells, part.Arcs, part.States = append(part.Cells, cell), append(part.Arcs, exits), int(last)+1
			parts, part, shift = append(parts, part), Automaton{Cells: []Cell{cell}, Arcs: [][]Arc{entries}}, 1-first
		}
		arcs = slices.Clone(arcs)
		for i := range arcs {
			arcs[i].From, arcs[i].To = arcs[i].From+shift, arcs[i].To+shift
		}
		part.Cells, part.Arcs = append(part.Cells, a.Cells[place]), append(part.Arcs, arcs)
	}
	part.States = a.States + int(shift)
	return append(parts, part)
}
