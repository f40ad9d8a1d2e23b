package primitive

import (
	"fmt"
	"math/bits"
	"slices"
	"sync"
)

// unrollers spares each automaton the scratch space, which is far larger than the result.
var unrollers = sync.Pool{New: func() any { return new(unroller) }}

// An unroller holds the states that the transitions reach, layer by layer.
type unroller struct {
	labels  []int32 // per state
	firsts  []State // per layer, and after the last, its first state
	arcs    []Arc
	arcsEnd []int32 // per state but the last
	states  []State // per label, the latest state that has it, if labels agrees
	// Per state, the one that stands for all that accept the same values from there on, or dead.
	merged    []State
	forked    []int
	ambiguous bool
	steps     int
	table     []State // open addressing, of the states of one layer by their arcs
}

const dead State = -1

func (u *unroller) explore(m *Model, cells []Cell, next Fork, accepts func(label int) bool) error {
	u.ambiguous, u.steps = false, 0
	u.labels, u.firsts, u.arcs, u.arcsEnd = append(u.labels[:0], 0), append(u.firsts[:0], 0), u.arcs[:0], u.arcsEnd[:0]
	for place, cell := range cells {
		end, domain := State(len(u.labels)), m.Domain(cell)
		u.firsts = append(u.firsts, end)
		for from := u.firsts[place]; from < end; from++ {
			own := len(u.arcs)
			for values := domain; values != 0; values &= values - 1 {
				u.forked = next(u.forked[:0], int(u.labels[from]), place, values.Least())
				u.ambiguous = u.ambiguous || len(u.forked) > 1
				for _, label := range u.forked {
					if place == len(cells)-1 {
						if accepts != nil && !accepts(label) {
							continue
						}
						label = 0
					}
					if label < 0 || label > MaxLabel {
						return fmt.Errorf("the state %d is not from 0 to %d", label, MaxLabel)
					}
					if u.steps += 2 + len(u.arcs) - own; u.steps > maxSteps {
						return errTooLarge
					}
					u.arcs = addArc(u.arcs, own, Arc{from, u.stateOf(label, end), values & -values})
				}
			}
			u.arcsEnd = append(u.arcsEnd, int32(len(u.arcs)))
		}
		if len(u.labels) > MaxStates {
			return fmt.Errorf("it needs more than %d states", MaxStates)
		}
	}
	return nil
}

// stateOf returns the state that has a label, in the layer that starts at first.
func (u *unroller) stateOf(label int, first State) State {
	if label >= len(u.states) {
		u.states = append(u.states, make([]State, label+1-len(u.states))...)
	}
	if s := u.states[label]; s < first || int(s) >= len(u.labels) || u.labels[s] != int32(label) {
		u.states[label], u.labels = State(len(u.labels)), append(u.labels, int32(label))
	}
	return u.states[label]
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

// arcsOf returns the arcs of a state. After merge has passed it, those that it dropped have no values.
func (u *unroller) arcsOf(s State) []Arc {
	if s == 0 {
		return u.arcs[:u.arcsEnd[0]]
	}
	return u.arcs[u.arcsEnd[s-1]:u.arcsEnd[s]]
}

// merge finds the states that are dead or equal, from the last layer back (Revuz, 1992).
func (u *unroller) merge() {
	u.merged = slices.Grow(u.merged[:0], len(u.labels))[:len(u.labels)]
	u.merged[len(u.labels)-1] = State(len(u.labels) - 1)
	for layer := len(u.firsts) - 2; layer >= 0; layer-- {
		first, end := u.firsts[layer], u.firsts[layer+1]
		slots := 2 << bits.Len(uint(end-first))
		u.table = slices.Grow(u.table[:0], slots)[:slots]
		clear(u.table) // only the first layer has state 0, and it has no other
		for s := first; s < end; s++ {
			arcs, hash := u.redirect(s)
			if u.merged[s] = dead; len(arcs) == 0 {
				continue
			}
			slot := int(hash>>40) & (slots - 1)
			for u.table[slot] != 0 && !sameArcs(arcs, u.arcsOf(u.table[slot])) {
				slot = (slot + 1) & (slots - 1)
			}
			if u.table[slot] == 0 {
				u.table[slot] = s
			}
			u.merged[s] = u.table[slot]
		}
	}
}

// redirect points the arcs of a state at the merged states. They stay in the order of their least values.
func (u *unroller) redirect(s State) (kept []Arc, hash uint64) {
	arcs := u.arcsOf(s)
	kept = arcs[:0]
	for _, arc := range arcs {
		if arc.To = u.merged[arc.To]; arc.To != dead {
			kept = addArc(kept, 0, arc)
		}
	}
	clear(arcs[len(kept):])
	for _, arc := range kept {
		hash = (hash + uint64(arc.To)<<16 + uint64(arc.Values)) * 0x9e3779b97f4a7c15
	}
	return kept, hash
}

func sameArcs(kept, other []Arc) bool {
	n := len(kept)
	return len(other) >= n && (len(other) == n || other[n].Values == 0) &&
		slices.EqualFunc(kept, other[:n], func(a, b Arc) bool { return a.To == b.To && a.Values == b.Values })
}

// automaton numbers the states that are left.
func (u *unroller) automaton(cells []Cell) Automaton {
	a := Automaton{Cells: cells, Arcs: make([][]Arc, len(cells)), Ambiguous: u.ambiguous, Work: len(u.labels) + u.steps/MaxValues}
	if u.merged[0] == dead {
		a.States = 2
		return a
	}
	numbers, kept := u.labels, u.arcs[:0]
	for s, merged := range u.merged {
		if merged == State(s) {
			numbers[s] = int32(a.States)
			a.States++
		}
	}
	for place := range cells {
		start := len(kept)
		for s := u.firsts[place]; s < u.firsts[place+1]; s++ {
			for _, arc := range u.arcsOf(s) {
				if u.merged[s] == s && arc.Values != 0 {
					kept = append(kept, Arc{State(numbers[s]), State(numbers[arc.To]), arc.Values})
				}
			}
		}
		a.Arcs[place] = kept[start:]
	}
	kept = slices.Clone(kept)
	for place, arcs := range a.Arcs {
		a.Arcs[place], kept = kept[:len(arcs):len(arcs)], kept[len(arcs):]
	}
	return a
}
