package primitive

import (
	"fmt"
	"slices"
)

// Limits on an automaton, which keep a mistaken one from filling the memory.
const (
	MaxLabel  = 1<<20 - 1 // the greatest number that may name a state
	MaxStates = 1 << 16   // counting a state once for each cell at which it is met
)

// A State is a node of an unrolled automaton.
type State int32

// An Automaton reads the values of its cells in order, and must accept them.
// It is unrolled: each cell has arcs of its own, and a path of one arc per cell
// leads from state 0 to the last state. Every arc is on such a path, and the
// same values never spell two paths. A cell may be read more than once.
type Automaton struct {
	Cells  []Cell
	Arcs   [][]Arc // per cell, in ascending order of From
	States int
}

// An Arc leads from one state to another on any of some values.
type Arc struct {
	From, To State
	Values   Set
}

// A Transition returns the label of the state that follows when the cell at a
// place has value v, or false if the cell may not have it. The first label is 0.
type Transition func(label, place, v int) (int, bool)

// Unroll returns the automaton that reads at least one cell with values up to size.
func Unroll(size int, cells []Cell, next Transition, accepts func(label int) bool) (Automaton, error) {
	a := Automaton{Cells: cells, Arcs: make([][]Arc, len(cells))}
	labels := []int{0} // per state
	var states []State // per label: the latest state that has it
	var arcs []Arc
	first := State(0)
	for place := range cells {
		end := State(len(labels))
		arcs = arcs[:0]
		for from := first; from < end; from++ {
			own := len(arcs)
			for v := 1; v <= size; v++ {
				label, ok := next(labels[from], place, v)
				if ok && place == len(cells)-1 {
					label, ok = 0, accepts(label)
				}
				if !ok {
					continue
				}
				if label < 0 || label > MaxLabel {
					return a, fmt.Errorf("the state %d is not from 0 to %d", label, MaxLabel)
				}
				if label >= len(states) {
					states = append(states, make([]State, label+1-len(states))...)
				}
				if states[label] < end {
					states[label], labels = State(len(labels)), append(labels, label)
				}
				arcs = addArc(arcs, own, Arc{from, states[label], 1 << (v - 1)})
			}
		}
		if len(labels) > MaxStates {
			return a, fmt.Errorf("it needs more than %d states", MaxStates)
		}
		a.Arcs[place], first = slices.Clone(arcs), end
	}
	a.States = int(first) + 1
	a.trim()
	return a, nil
}

// addArc joins arc to one of arcs[own:] that leads to the same state, or appends it.
func addArc(arcs []Arc, own int, arc Arc) []Arc {
	for i := len(arcs) - 1; i >= own; i-- {
		if arcs[i].To == arc.To {
			arcs[i].Values |= arc.Values
			return arcs
		}
	}
	return append(arcs, arc)
}

// trim removes the arcs that do not lead on to the last state.
func (a *Automaton) trim() {
	live := make([]bool, a.States)
	live[a.States-1] = true
	for place, arcs := range slices.Backward(a.Arcs) {
		a.Arcs[place] = slices.DeleteFunc(arcs, func(arc Arc) bool { return !live[arc.To] })
		for _, arc := range a.Arcs[place] {
			live[arc.From] = true
		}
	}
}
