package primitive

import (
	"encoding/binary"
	"fmt"
	"slices"
)

// Limits on an automaton, which keep a mistaken one from filling the memory.
const (
	MaxLabel  = 1<<20 - 1 // the greatest number that may name a state
	MaxStates = 1 << 18   // counting a state once for each cell at which it is met
	MaxPlaces = 1 << 12   // the most cells that it reads
	maxSteps  = 1 << 26   // that it takes to unroll one
)

// A State is a node of an unrolled automaton.
type State int32

// An Automaton reads the values of its cells in order, and must accept them.
// It is unrolled: each cell has arcs of its own, and a path of one arc per cell
// leads from state 0 to the last state. Every arc is on such a path. Unless it is
// ambiguous, the same values never spell two paths. A cell may be read more than once.
type Automaton struct {
	Cells     []Cell
	Arcs      [][]Arc // per cell, in ascending order of From
	States    int
	Ambiguous bool
	Work      int // about how many states and arcs it had before equal states were merged
}

// An Arc leads from one state to another on any of some values.
type Arc struct {
	From, To State
	Values   Set
}

// A Transition returns the label of the state that follows when the cell at a
// place has value v, or false if the cell may not have it. The first label is 0.
type Transition func(label, place, v int) (int, bool)

// A Fork is a transition that may lead to any number of states. It appends their labels.
type Fork func(labels []int, label, place, v int) []int

// next is the transition of a, which is not ambiguous, and whose labels are its states.
func (a *Automaton) next(state, place, v int) (int, bool) {
	for _, arc := range a.From(place, State(state)) {
		if arc.Values>>(v-1)&1 != 0 {
			return int(arc.To), true
		}
	}
	return 0, false
}

// From returns the arcs that leave a state at a place.
func (a *Automaton) From(place int, state State) []Arc {
	byState := func(arc Arc, from State) int { return int(arc.From - from) }
	start, _ := slices.BinarySearchFunc(a.Arcs[place], state, byState)
	end, _ := slices.BinarySearchFunc(a.Arcs[place], state+1, byState)
	return a.Arcs[place][start:end]
}

// Unroll returns the least automaton that reads some cells, at least one. If accepts is nil, any last label is accepted.
func (m *Model) Unroll(cells []Cell, next Transition, accepts func(label int) bool) (Automaton, error) {
	return m.UnrollForks(cells, func(labels []int, label, place, v int) []int {
		if label, ok := next(label, place, v); ok {
			return append(labels, label)
		}
		return labels
	}, accepts)
}

// Given returns the automaton that allows one cell some values.
func (m *Model) Given(cell Cell, allowed func(v int) bool) Automaton {
	arcs := []Arc{{To: 1}}
	for values := m.Domain(cell); values != 0; values &= values - 1 {
		if allowed(values.Least()) {
			arcs[0].Values |= values & -values
		}
	}
	return Automaton{Cells: []Cell{cell}, Arcs: [][]Arc{arcs[:min(arcs[0].Values, 1)]}, States: 2}
}

// Determinize returns an automaton like a that is not ambiguous. A state of it is a set of a's.
func (m *Model) Determinize(a Automaton) (Automaton, error) {
	if !a.Ambiguous {
		return a, nil
	}
	sets, labels, steps := [][]State{{0}}, map[string]int{}, 0
	var set []State
	var key []byte
	d, err := m.Unroll(a.Cells, func(label, place, v int) (int, bool) {
		set, key = set[:0], key[:0]
		for i := 0; i < len(sets[label]) && steps <= maxSteps; i++ {
			for _, arc := range a.From(place, sets[label][i]) {
				if steps += 8; arc.Values>>(v-1)&1 != 0 {
					set = append(set, arc.To)
				}
			}
		}
		slices.Sort(set)
		set = slices.Compact(set)
		for _, state := range set {
			key = binary.AppendUvarint(key, uint64(state))
		}
		if _, known := labels[string(key)]; !known {
			labels[string(key)], sets = len(sets), append(sets, slices.Clone(set))
		}
		return labels[string(key)], len(key) > 0
	}, nil)
	if steps > maxSteps {
		err = errTooLarge
	}
	return d, err
}

var errTooLarge = fmt.Errorf("its automaton takes more than %d steps to build, which is the limit", maxSteps)

// UnrollForks is like Unroll, for an automaton that may be ambiguous. That one need not be the least.
func (m *Model) UnrollForks(cells []Cell, next Fork, accepts func(label int) bool) (Automaton, error) {
	if len(cells) > MaxPlaces {
		return Automaton{}, fmt.Errorf("its automaton reads more than %d cells", MaxPlaces)
	}
	u := unrollers.Get().(*unroller)
	defer unrollers.Put(u)
	if err := u.explore(m, cells, next, accepts); err != nil {
		return Automaton{}, err
	}
	u.merge()
	return u.automaton(cells), nil
}
