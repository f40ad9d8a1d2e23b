package primitive

import (
	"fmt"
	"math/bits"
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

// chains returns automata that say what the tables do. A table that starts where
// the one before it ends joins that one's automaton, as long as that has few
// paths: a whole thermometer has far fewer ways than its pairs suggest.
func (s *System) chains() (automata []Automaton) {
	first := 0 // the first table of the latest automaton
	for i, t := range s.Tables {
		if i > 0 && t.A == s.Tables[i-1].B && i-first < MaxValues {
			if longer := chain(s.Size, s.Tables[first:i+1]); longer.paths() <= maxPaths {
				automata[len(automata)-1] = longer
				continue
			}
		}
		automata, first = append(automata, chain(s.Size, s.Tables[i:i+1])), i
	}
	return automata
}

// chain returns the automaton whose state is the previous value.
func chain(size int, tables []Table) Automaton {
	cells := []Cell{tables[0].A}
	for _, t := range tables {
		cells = append(cells, t.B)
	}
	// It has too few states to pass a limit.
	a, _ := Unroll(size, cells, func(previous, place, v int) (int, bool) {
		return v, place == 0 || tables[place-1].Relation.Forward[previous-1]>>(v-1)&1 != 0
	}, func(int) bool { return true })
	return a
}

// automaton returns the automaton whose state is by how much the terms so far exceed their least sum.
func (s Sum) automaton(size int) (Automaton, error) {
	least := func(t Term) int { return min(t.Weight, t.Weight*size) }
	cells, excess := make([]Cell, len(s.Terms)), s.Total
	for i, t := range s.Terms {
		cells[i], excess = t.Cell, excess-least(t)
	}
	a, err := Unroll(size, cells, func(sum, place, v int) (int, bool) {
		sum += s.Terms[place].Weight*v - least(s.Terms[place])
		return sum, sum <= excess
	}, func(sum int) bool { return sum == excess })
	if err != nil {
		return a, fmt.Errorf("a sum has too many partial sums for exact cover: %w", err)
	}
	return a, nil
}
