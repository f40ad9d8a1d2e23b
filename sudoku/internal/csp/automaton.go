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
	// Deep in a search few steps are left. Each stage has far fewer than the one before it, or than the machine.
	stages []stage
}

// A stage is the steps that are on a path through some domains. It serves for as long as the cells stay within those.
type stage struct {
	domains []primitive.Set // per place
	steps   []step
}

// A step is an arc that knows its place, so that one loop can take all.
type step struct {
	from, to primitive.State
	place    int32
	values   primitive.Set
}

// A machine is the steps of automata, which many may share, and their scratch space.
type machine struct {
	steps []step

	marks          []mark          // per state
	domains, keeps []primitive.Set // per place
	live           []step
}

// A mark has all ones if the first state reaches its state, and if that leads to the last.
type mark struct{ reached, leads primitive.Set }

func (b *builder) newAutomaton(given primitive.Automaton) *automaton {
	m, n := b.machines[&given.Arcs[0]], len(given.Cells)
	if m == nil {
		total := 0
		for _, arcs := range given.Arcs {
			total += len(arcs)
		}
		steps, sets := make([]step, 0, 2*total+1), make([]primitive.Set, 2*n)
		for place, arcs := range given.Arcs {
			for _, arc := range arcs {
				steps = append(steps, step{arc.From, arc.To, int32(place), arc.Values})
			}
		}
		m = &machine{steps, make([]mark, given.States), sets[:n], sets[n:], steps[total:cap(steps)]}
		b.machines[&given.Arcs[0]] = m
	}
	return &automaton{machine: m, cells: given.Cells, kept: make([]primitive.Set, n)}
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
			return x
		})
	}
	for _, part := range parts {
		b.addGuarded(guard, b.newAutomaton(part), part.Cells)
	}
}

// addNeeded takes each value that an automaton must read from the cells that see all its places, as a quad's.
func (b *builder) addNeeded(a primitive.Automaton) {
	cells := a.Cells
	if len(cells) >= b.size || int(slices.Max(cells)) >= b.cells {
		return
	}
	if needed := set(a.Needed()) & b.allValues; needed != 0 {
		b.add(costly, &lockedValues{cells: cells, needed: needed}, cells)
	}
}

// ones returns all ones if values has any, without a branch.
func ones(values primitive.Set) primitive.Set { return primitive.Set(-int32(values) >> 16) }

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

// load reports whether the domains are any but those from which nothing follows.
func (a *automaton) load(s *Solver) bool {
	var changed primitive.Set
	for place, x := range a.cells {
		a.domains[place] = primitive.Set(s.domains[x])
		changed |= a.domains[place] ^ a.kept[place]
	}
	return changed != 0
}

// reach returns the steps that the domains leave, from the first state on. No processor
// can predict which those are, so it writes each down and keeps those that count.
func (m *machine) reach(steps []step) []step {
	live, marks, domains, n := m.live, m.marks, m.domains, 0
	marks[0] = mark{reached: ones(1)}
	for _, s := range steps {
		s.values &= domains[s.place] & marks[s.from].reached
		open := ones(s.values)
		live[n] = s
		n += int(open & 1)
		marks[s.to] = mark{reached: marks[s.to].reached | open}
	}
	return live[:n]
}

// lead returns those of the steps from reach that lead to the last state, and leaves their values in keeps.
func (m *machine) lead(live []step) []step {
	marks, keeps, n := m.marks, m.keeps, len(live)
	clear(keeps)
	marks[len(marks)-1].leads = ones(1)
	for i := len(live) - 1; i >= 0; i-- {
		s := live[i]
		leads := marks[s.to].leads
		marks[s.to].reached = 0
		marks[s.from].leads |= leads
		keeps[s.place] |= s.values & leads
		live[n-1] = s
		n -= int(leads & 1)
	}
	return live[n:]
}

// filter finds the values that lie on a path, and reports whether there is one.
func (a *automaton) filter(s *Solver) bool {
	n, steps := a.stagesFor(s.domains)
	live := a.lead(a.reach(steps))
	if a.stages = a.stages[:n]; len(live) > 0 && 2*len(live)+fewSteps <= len(steps) {
		a.stages = slices.Grow(a.stages, 1)[:n+1]
		top := &a.stages[n]
		top.domains, top.steps = append(top.domains[:0], a.domains...), append(top.steps[:0], live...)
	}
	return len(live) > 0
}

// fewSteps are not worth a stage to save.
const fewSteps = 16

func (a *automaton) refute(s *Solver) (uint16, bool) { return 0, a.load(s) && !a.filter(s) }

func (a *automaton) propagate(s *Solver, why reason) bool {
	if !a.load(s) {
		return true
	}
	a.filter(s)
	for place, x := range a.cells {
		if !s.narrow(x, set(a.keeps[place]), why) {
			return false
		}
	}
	copy(a.kept, a.keeps)
	return true
}

// explain works as that of an exactSum does, with states for partial sums.
func (a *automaton) explain(s *Solver, r removal) set {
	_, steps := a.stagesFor(s.root)
	marks, domains := a.marks, a.domains
	for place, x := range a.cells {
		if domains[place] = primitive.Set(s.domains[x]); x == r.x {
			domains[place] = primitive.Set(r.values)
		}
	}
	clear(marks)
	marks[len(marks)-1].leads, marks[0].reached = ones(1), ones(1)
	for i := len(steps) - 1; i >= 0; i-- {
		step := steps[i]
		marks[step.from].leads |= ones(step.values & domains[step.place] & marks[step.to].leads)
	}
	for len(steps) > 0 {
		place, n := steps[0].place, 0
		var blamed primitive.Set
		for ; n < len(steps) && steps[n].place == place; n++ {
			blamed |= steps[n].values & marks[steps[n].from].reached & marks[steps[n].to].leads
		}
		domain := domains[place]
		if x := a.cells[place]; x != r.x {
			s.because(x, set(blamed))
			domain = primitive.Set(s.unblamed(x))
		}
		for _, step := range steps[:n] {
			marks[step.to].reached |= ones(step.values & domain & marks[step.from].reached)
		}
		steps = steps[n:]
	}
	clear(marks)
	return r.values
}
