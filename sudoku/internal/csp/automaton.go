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
	// Deep in a search few steps are left. Each stage has far fewer than the one before it.
	stages []stage
	// The cells of the board, if they are few enough for a value that they need to be claimed, as a quad's is.
	claimants []variable
	path      []step // that refute found last
}

// A machine is what automata that differ only in their cells share.
type machine struct {
	steps []step
	last  int // state
	// Per place, some values that no step tells apart. It makes no difference which of them are left,
	// so an automaton that counts one value need not run when a cell loses another.
	alike []primitive.Set
}

func (b *builder) newMachine(a primitive.Automaton) *machine {
	m, first := &machine{last: a.States - 1, alike: cut(&b.sets, len(a.Cells))}, len(b.steps)
	for place, arcs := range a.Arcs {
		for _, arc := range arcs {
			b.steps = append(b.steps, step{uint32(arc.From), uint32(arc.To), arc.Values, uint16(place)})
		}
		alike := b.allValues
		for i := 0; i < len(arcs) && !alike.single(); i++ {
			if in := alike & set(arcs[i].Values); 2*in.len() >= alike.len() {
				alike = in
			} else {
				alike &^= in
			}
		}
		m.alike[place] = primitive.Set(alike)
	}
	m.steps = b.steps[first:]
	b.walker.reserve(len(m.steps), a.States, len(a.Cells))
	return m
}

// blur adds to some values all those that are alike, if they have any.
func blur(values, alike primitive.Set) primitive.Set { return values | alike&ones(values&alike) }

// A stage is the steps that are on a path through some domains. It serves for as long as the cells stay within those.
type stage struct {
	domains []primitive.Set // per place
	steps   []step
}

// fewSteps are not worth a stage to save.
const fewSteps = 16

// A long automaton is cut into parts, where it has few states. A variable holds the state at each cut, so a
// change runs only the parts that it reaches, and a clause can name a state in place of all the cells before it.
const longAutomaton, partLength = 24, 3

func (b *builder) addAutomaton(a primitive.Automaton, guard literal) {
	parts := []primitive.Automaton{a}
	if len(a.Cells) >= longAutomaton && guard == always {
		parts = a.Cut(partLength, func(states int) primitive.Cell {
			x := b.newVariable(1<<states-1, plain)
			if a.Ambiguous {
				b.roles[x] = loose
			}
			return x
		})
	}
	for _, part := range parts {
		b.addGuarded(guard, b.newAutomaton(part), part.Cells)
	}
}

func (b *builder) newAutomaton(given primitive.Automaton) *automaton {
	m, known := b.machines[&given.Arcs[0]]
	if !known {
		m = b.newMachine(given)
		b.machines[&given.Arcs[0]] = m
	}
	// It takes over the memory for stages and a path from the automaton that an earlier network had here.
	b.automata = slices.Grow(b.automata, 1)[:len(b.automata)+1]
	a := &b.automata[len(b.automata)-1]
	*a = automaton{machine: m, cells: given.Cells, kept: cut(&b.sets, len(given.Cells)), stages: a.stages[:0], path: a.path[:0]}
	if a.claimants = a.cells; int(slices.Max(a.cells)) >= b.cells {
		a.claimants = slices.DeleteFunc(slices.Clone(a.cells), func(x variable) bool { return int(x) >= b.cells })
	}
	if len(a.claimants) >= b.size {
		a.claimants = nil
	}
	return a
}

// stagesFor returns how many of the stages serve for some domains of the variables, and the steps of the last of those.
func (a *automaton) stagesFor(domains []set) (int, []step) {
	for n := len(a.stages); n > 0; n-- {
		var outside primitive.Set
		for place, within := range a.stages[n-1].domains {
			outside |= primitive.Set(domains[a.cells[place]]) &^ within
		}
		if outside == 0 {
			return n, a.stages[n-1].steps
		}
	}
	return 0, a.steps
}

// load gives the walker the domains, and reports whether they are any but those from which nothing follows.
func (a *automaton) load(s *Solver) bool {
	var changed primitive.Set
	domains, loaded, alike, kept := s.domains, s.walker.domains[:len(a.cells)], a.alike[:len(a.cells)], a.kept[:len(a.cells)]
	for place, x := range a.cells {
		domain := primitive.Set(domains[x])
		loaded[place], changed = domain, changed|(blur(domain, alike[place])^kept[place])
	}
	return changed != 0
}

// filter returns the steps that lie on a path, and leaves their values with the walker.
func (a *automaton) filter(s *Solver) []step {
	n, steps := a.stagesFor(s.domains)
	w := &s.walker
	clear(w.keeps[:len(a.cells)])
	live := w.lead(w.reach(steps), a.last)
	if a.stages = a.stages[:n]; len(live) > 0 && 2*len(live)+fewSteps <= len(steps) {
		a.stages = slices.Grow(a.stages, 1)[:n+1]
		top := &a.stages[n]
		top.domains, top.steps = append(top.domains[:0], w.domains[:len(a.cells)]...), append(top.steps[:0], live...)
	}
	return live
}

// refute looks no further while the path that it found last is still there.
func (a *automaton) refute(s *Solver) (uint16, bool) {
	if len(a.path) > 0 && !slices.ContainsFunc(a.path, func(t step) bool { return s.domains[a.cells[t.place]]&set(t.values) == 0 }) {
		return 0, false
	}
	a.load(s)
	a.path = slices.Grow(a.path[:0], len(a.cells))
	var state uint32
	for _, t := range a.filter(s) {
		if t.from == state {
			a.path, state = append(a.path, t), t.to
		}
	}
	return 0, len(a.path) == 0
}

func (a *automaton) propagate(s *Solver, why reason) bool {
	if !a.load(s) {
		return true
	}
	live, w := a.filter(s), &s.walker
	for place, x := range a.cells {
		if !s.narrow(x, set(w.keeps[place]), why) {
			return false
		}
	}
	for place, alike := range a.alike {
		a.kept[place] = blur(w.keeps[place]&w.domains[place], alike)
	}
	var once, twice, placed set
	for _, x := range a.claimants {
		domain := s.domains[x]
		once, twice, placed = once|domain, twice|once&domain, placed|domain.ifSingle()
	}
	if twice&^placed == 0 {
		return true
	}
	for place, x := range a.cells {
		w.keeps[place] = -primitive.Set(count(int(x) < s.cells))
	}
	why.detail = elsewhere
	return s.claim(a.claimants, twice&^placed&^set(w.avoidable(live, a.last)), why)
}

// explain works as that of an exactSum does, with states for partial sums.
func (a *automaton) explain(s *Solver, r removal) set {
	_, steps := a.stagesFor(s.root)
	// Suppose that the variable had just the values removed or, for a claim, that no cell had the value.
	w, supposed := &s.walker, s.walker.keeps
	for place, x := range a.cells {
		switch supposed[place] = allOnes; {
		case r.reason.detail == elsewhere && int(x) < s.cells:
			supposed[place] = ^primitive.Set(r.values)
		case x == r.x:
			supposed[place] = primitive.Set(r.values)
		}
		w.domains[place] = primitive.Set(s.domains[x]) & supposed[place]
	}
	if r.reason.detail == elsewhere {
		s.explainClaim(a.claimants, r)
	}
	entries := w.entries(steps, a.last)
	for w.reached[0] = allOnes; len(entries) > 0; {
		var crossing primitive.Set
		place := steps[0].place
		for ; len(entries) > 0 && entries[0].place == place; entries = entries[1:] {
			crossing |= entries[0].values & w.reached[entries[0].from]
		}
		s.because(a.cells[place], set(crossing&supposed[place]))
		steps = w.pass(steps, primitive.Set(s.unblamed(a.cells[place]))&supposed[place])
	}
	clear(w.reached[:a.last+1])
	return r.values
}
