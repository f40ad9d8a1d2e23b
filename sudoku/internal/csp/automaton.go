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
	// The cells of the board, if they are few enough for a value that they need to be claimed, as a quad's is.
	claimants []variable
	path      []step // for refute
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
	a := &automaton{machine: m, cells: given.Cells, kept: make([]primitive.Set, n)}
	if a.claimants = a.cells; int(slices.Max(a.cells)) >= b.cells {
		a.claimants = slices.DeleteFunc(slices.Clone(a.cells), func(x variable) bool { return int(x) >= b.cells })
	}
	if len(a.claimants) >= b.size {
		a.claimants = nil
	}
	return a
}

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

// filter returns the steps that lie on a path.
func (a *automaton) filter(s *Solver) []step {
	n, steps := a.stagesFor(s.domains)
	live := a.lead(a.reach(steps))
	if a.stages = a.stages[:n]; len(live) > 0 && 2*len(live)+fewSteps <= len(steps) {
		a.stages = slices.Grow(a.stages, 1)[:n+1]
		top := &a.stages[n]
		top.domains, top.steps = append(top.domains[:0], a.domains...), append(top.steps[:0], live...)
	}
	return live
}

// needed returns the values that every path of some steps reads in a cell of the board.
func (a *automaton) needed(s *Solver, live []step) set {
	// Here a mark has the values that some path to its state avoids.
	marks := a.marks
	marks[0].reached = ones(1)
	for _, step := range live {
		read := set(step.values).ifSingle() * set(count(int(a.cells[step.place]) < s.cells))
		marks[step.to].reached |= marks[step.from].reached &^ primitive.Set(read)
	}
	avoided := marks[len(marks)-1].reached
	for _, step := range live {
		marks[step.to].reached = 0
	}
	return set(^avoided)
}

// fewSteps are not worth a stage to save.
const fewSteps = 16

// refute looks no further while the path that it found last is still there.
func (a *automaton) refute(s *Solver) (uint16, bool) {
	gone := len(a.path) == 0
	for _, step := range a.path {
		gone = gone || s.domains[a.cells[step.place]]&set(step.values) == 0
	}
	if !gone {
		return 0, false
	}
	a.load(s)
	a.path = slices.Grow(a.path[:0], len(a.cells))
	state := primitive.State(0)
	for _, step := range a.filter(s) {
		if step.from == state {
			a.path, state = append(a.path, step), step.to
		}
	}
	return 0, len(a.path) == 0
}

func (a *automaton) propagate(s *Solver, why reason) bool {
	if !a.load(s) {
		return true
	}
	live := a.filter(s)
	var once, twice, placed set
	for place, x := range a.cells {
		if !s.narrow(x, set(a.keeps[place]), why) {
			return false
		}
	}
	copy(a.kept, a.keeps)
	for _, x := range a.claimants {
		domain := s.domains[x]
		once, twice, placed = once|domain, twice|once&domain, placed|domain.ifSingle()
	}
	why.detail = elsewhere
	return twice&^placed == 0 || s.claim(a.claimants, twice&^placed&a.needed(s, live), why)
}

// explain works as that of an exactSum does, with states for partial sums.
func (a *automaton) explain(s *Solver, r removal) set {
	_, steps := a.stagesFor(s.root)
	// Suppose that the variable had just the values removed or, for a claim, that no cell had the value.
	marks, domains, supposed := a.marks, a.domains, a.keeps
	for place, x := range a.cells {
		switch supposed[place] = ones(1); {
		case r.reason.detail == elsewhere && int(x) < s.cells:
			supposed[place] = ^primitive.Set(r.values)
		case x == r.x:
			supposed[place] = primitive.Set(r.values)
		}
		domains[place] = primitive.Set(s.domains[x]) & supposed[place]
	}
	if r.reason.detail == elsewhere {
		s.explainClaim(a.claimants, r)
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
		s.because(a.cells[place], set(blamed&supposed[place]))
		domain := primitive.Set(s.unblamed(a.cells[place])) & supposed[place]
		for _, step := range steps[:n] {
			marks[step.to].reached |= ones(step.values & domain & marks[step.from].reached)
		}
		steps = steps[n:]
	}
	clear(marks)
	return r.values
}
