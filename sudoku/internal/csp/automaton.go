package csp

import (
	"slices"

	"example.com/exactcover/sudoku/internal/primitive"
)

// An automaton keeps the values that lie on a path from its first state to its
// last (Pesant, A regular language membership constraint, 2004).
type automaton struct {
	primitive.Automaton
	// Scratch, per state: all ones if it leads to the last state, and if it is reached from the first.
	leads, reached []primitive.Set
	domains        []primitive.Set // scratch, per place
	kept           []primitive.Set // per place, the latest domains from which nothing more follows
}

func newAutomaton(a primitive.Automaton) *automaton {
	sets := func(n int) []primitive.Set { return make([]primitive.Set, n) }
	return &automaton{a, sets(a.States), sets(a.States), sets(len(a.Cells)), sets(len(a.Cells))}
}

// ones returns all ones if values has any, without a branch.
func ones(values primitive.Set) primitive.Set { return primitive.Set(-int32(values) >> 16) }

// findLeads fills in leads from the domains, and makes ready for a pass forward.
func (a *automaton) findLeads() {
	leads := a.leads
	clear(leads)
	clear(a.reached)
	leads[a.States-1], a.reached[0] = ones(1), ones(1)
	for place, arcs := range slices.Backward(a.Arcs) {
		domain := a.domains[place]
		for _, arc := range arcs {
			leads[arc.From] |= ones(arc.Values & domain & leads[arc.To])
		}
	}
}

func (a *automaton) refute(s *Solver) (uint16, bool) {
	for place, cell := range a.Cells {
		a.domains[place] = primitive.Set(s.domains[cell])
	}
	a.findLeads()
	return 0, a.leads[0] == 0
}

func (a *automaton) propagate(s *Solver, why reason) bool {
	for place, cell := range a.Cells {
		a.domains[place] = primitive.Set(s.domains[cell])
	}
	if slices.Equal(a.domains, a.kept) {
		return true
	}
	a.findLeads()
	leads, reached := a.leads, a.reached
	for place, arcs := range a.Arcs {
		var keep primitive.Set
		domain := a.domains[place]
		for _, arc := range arcs {
			values := arc.Values & domain & reached[arc.From] & leads[arc.To]
			reached[arc.To] |= ones(values)
			keep |= values
		}
		if a.domains[place] = keep; !s.narrow(variable(a.Cells[place]), set(keep), why) {
			return false
		}
	}
	copy(a.kept, a.domains)
	return true
}

// explain works as that of an exactSum does, with states for partial sums.
func (a *automaton) explain(s *Solver, r removal, t time) set {
	for place, cell := range a.Cells {
		if a.domains[place] = primitive.Set(r.values); variable(cell) != r.x {
			a.domains[place] = primitive.Set(s.domainAt(variable(cell), t))
		}
	}
	a.findLeads()
	leads, reached := a.leads, a.reached
	for place, arcs := range a.Arcs {
		x, domain := variable(a.Cells[place]), a.domains[place]
		if x != r.x {
			var blamed primitive.Set
			for _, arc := range arcs {
				blamed |= arc.Values & reached[arc.From] & leads[arc.To]
			}
			s.because(x, set(blamed))
			domain = primitive.Set(s.root[x]) &^ blamed
		}
		for _, arc := range arcs {
			reached[arc.To] |= ones(arc.Values & domain & reached[arc.From])
		}
	}
	return r.values
}
