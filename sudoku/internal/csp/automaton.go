package csp

import (
	"slices"

	"example.com/exactcover/sudoku/internal/primitive"
)

// An automaton keeps the values that lie on a path from its first state to its
// last (Pesant, A regular language membership constraint, 2004).
type automaton struct {
	*machine
	cells []variable
	kept  []primitive.Set // per place, the latest domains from which nothing more follows
}

// A machine is the arcs of automata, which many may share, and their scratch space.
type machine struct {
	layers [][]primitive.Arc // per place
	arcs   []primitive.Arc
	firsts []int32 // per state, and after the last, its first arc

	leads, reached []primitive.Set // per state, all ones if it leads to the last, and if the first reaches it
	domains        []primitive.Set // per place
	states         []primitive.State
	live           []primitive.Arc // those that the first state reaches
	starts         []int32         // per place, and after the last, its first live arc
}

func (b *builder) newAutomaton(given primitive.Automaton, cells []variable) *automaton {
	m := b.machines[&given.Arcs[0]]
	if m == nil {
		m = &machine{layers: given.Arcs, arcs: slices.Concat(given.Arcs...), firsts: make([]int32, given.States+1), starts: make([]int32, len(cells)+1)}
		for _, arc := range m.arcs {
			m.firsts[arc.From+1]++
		}
		for state := range given.States {
			m.firsts[state+1] += m.firsts[state]
		}
		sets := make([]primitive.Set, 2*given.States+len(cells))
		m.leads, m.reached, m.domains = sets[:given.States], sets[given.States:2*given.States], sets[2*given.States:]
		m.states, m.live = make([]primitive.State, given.States+1), make([]primitive.Arc, len(m.arcs)+1)
		b.machines[&given.Arcs[0]] = m
	}
	return &automaton{m, cells, make([]primitive.Set, len(cells))}
}

// A long automaton is cut into parts, where it has few states. A variable holds the state at each cut, so a
// change runs only the parts that it reaches, and a clause can name a state in place of all the cells before it.
const longAutomaton, partLength = 24, 3

func (b *builder) addAutomaton(a primitive.Automaton, guard literal) {
	if guard == always {
		b.addNeeded(a)
	}
	parts := []primitive.Automaton{a}
	if len(a.Cells) >= longAutomaton && guard == always {
		parts = a.Cut(partLength, func(states int) primitive.Cell {
			x := b.newVariable(1<<states-1, plain)
			if a.Ambiguous {
				b.roles[x] = loose
			}
			return primitive.Cell(x)
		})
	}
	for _, part := range parts {
		cells := variables(part.Cells)
		b.addGuarded(guard, b.newAutomaton(part, cells), cells)
	}
}

// addNeeded takes each value that an automaton must read from the cells that see all its places, as a quad's.
func (b *builder) addNeeded(a primitive.Automaton) {
	cells := variables(a.Cells)
	if len(cells) >= b.size || int(slices.Max(cells)) >= b.cells {
		return
	}
	if needed := set(a.Needed()) & b.allValues; needed != 0 {
		b.add(costly, &lockedValues{cells: cells, needed: needed}, cells)
	}
}

// ones returns all ones if values has any, without a branch.
func ones(values primitive.Set) primitive.Set { return primitive.Set(-int32(values) >> 16) }

// findLive follows the arcs that the domains leave, from the first state on. It reports whether it came to the last.
// No processor can predict which arcs those are, so it writes each down and keeps those that count.
func (m *machine) findLive() bool {
	if len(m.arcs) <= fewArcs*len(m.domains) {
		return m.scan()
	}
	states, live, reached := m.states, m.live, m.reached
	done, found, n := 0, 1, 0
	states[0] = 0
	for place, domain := range m.domains {
		for end := found; done < end; done++ {
			for _, arc := range m.arcs[m.firsts[states[done]]:m.firsts[states[done]+1]] {
				arc.Values &= domain
				open := ones(arc.Values)
				live[n], states[found] = arc, arc.To
				n, found = n+int(open&1), found+int(open&^reached[arc.To]&1)
				reached[arc.To] |= open
			}
		}
		m.starts[place+1] = int32(n)
	}
	complete := reached[len(reached)-1] != 0
	for _, state := range states[:found] {
		reached[state], m.leads[state] = 0, 0
	}
	return complete
}

// fewArcs is the most arcs at a place, on average, for which looking at all is quicker than going by states.
const fewArcs = 40

// scan is findLive by a look at every arc.
func (m *machine) scan() bool {
	live, reached, n := m.live, m.reached, 0
	reached[0] = ones(1)
	for place, domain := range m.domains {
		for _, arc := range m.layers[place] {
			arc.Values &= domain & reached[arc.From]
			open := ones(arc.Values)
			live[n] = arc
			n += int(open & 1)
			reached[arc.To] |= open
		}
		m.starts[place+1] = int32(n)
	}
	complete := reached[len(reached)-1] != 0
	clear(reached)
	clear(m.leads)
	return complete
}

func (a *automaton) load(s *Solver) {
	for place, x := range a.cells {
		a.domains[place] = primitive.Set(s.domains[x])
	}
}

func (a *automaton) refute(s *Solver) (uint16, bool) {
	a.load(s)
	return 0, !slices.Equal(a.domains, a.kept) && !a.findLive()
}

func (a *automaton) propagate(s *Solver, why reason) bool {
	if a.load(s); slices.Equal(a.domains, a.kept) {
		return true
	} else if !a.findLive() {
		return s.remove(a.cells[0], 0, why)
	}
	leads := a.leads
	leads[len(leads)-1] = ones(1)
	for place := range slices.Backward(a.cells) {
		a.domains[place] = keepLeading(a.live[a.starts[place]:a.starts[place+1]], leads)
	}
	for place, x := range a.cells {
		if !s.narrow(x, set(a.domains[place]), why) {
			return false
		}
	}
	copy(a.kept, a.domains)
	return true
}

// keepLeading returns the values of the arcs that lead on, and marks the states that they leave.
func keepLeading(arcs []primitive.Arc, leads []primitive.Set) (keep primitive.Set) {
	for _, arc := range arcs {
		keep |= arc.Values & leads[arc.To]
		leads[arc.From] |= leads[arc.To]
	}
	return keep
}

// explain works as that of an exactSum does, with states for partial sums.
func (a *automaton) explain(s *Solver, r removal, t time) set {
	leads, reached := a.leads, a.reached
	clear(leads)
	leads[len(leads)-1], reached[0] = ones(1), ones(1)
	for place, x := range slices.Backward(a.cells) {
		domain := primitive.Set(r.values)
		if x != r.x {
			domain = primitive.Set(s.domainAt(x, t))
		}
		for _, arc := range a.layers[place] {
			leads[arc.From] |= ones(arc.Values & domain & leads[arc.To])
		}
	}
	for place, x := range a.cells {
		arcs, domain := a.layers[place], primitive.Set(r.values)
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
	clear(reached)
	return r.values
}
