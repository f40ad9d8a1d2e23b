package csp

import "example.com/exactcover/sudoku/internal/primitive"

// A step is an arc of an automaton and its place, in one word. An automaton's steps
// are in the order of the states that they leave, so that one loop can take all.
type step uint64

func (t step) values() primitive.Set { return primitive.Set(t) }
func (t step) place() int            { return int(t >> 16 % primitive.MaxPlaces) }
func (t step) from() int             { return int(t >> 28 % primitive.MaxStates) }
func (t step) to() int               { return int(t >> 46) }

func stepsOf(a primitive.Automaton) []step {
	total := 0
	for _, arcs := range a.Arcs {
		total += len(arcs)
	}
	steps := make([]step, 0, total)
	for place, arcs := range a.Arcs {
		for _, arc := range arcs {
			steps = append(steps, step(arc.Values)|step(place)<<16|step(arc.From)<<28|step(arc.To)<<46)
		}
	}
	return steps
}

// A walker follows the steps of any automaton of a network. No processor can predict
// which steps are open, so it works with masks, and writes each step down but keeps only those that count.
type walker struct {
	// Per state, all ones if the first state reaches it, and if it leads to the last. Between walks, none is reached.
	reached, leads []primitive.Set
	domains, keeps []primitive.Set // per place
	live           []step
}

const allOnes = ^primitive.Set(0)

// ones returns all ones if values has any.
func ones(values primitive.Set) primitive.Set { return primitive.Set(-int32(values) >> 16) }

// reserve makes room for one more automaton.
func (w *walker) reserve(steps, states, places int) {
	if steps >= len(w.live) {
		w.live = resize(w.live, steps+1)
	}
	if states > len(w.reached) {
		w.reached, w.leads = resize(w.reached, states), resize(w.leads, states)
	}
	if places > len(w.keeps) {
		w.domains, w.keeps = resize(w.domains, places), resize(w.keeps, places)
	}
}

// reach returns the steps that the domains leave, from the first state on. A call of lead must follow.
func (w *walker) reach(steps []step) []step {
	live, reached, domains, n := w.live, w.reached, w.domains, 0
	reached[0] = allOnes
	for _, t := range steps {
		values := t.values() & domains[t.place()] & reached[t.from()]
		open := ones(values)
		live[n] = t&^step(allOnes) | step(values)
		n += int(open & 1)
		reached[t.to()] |= open
	}
	return live[:n]
}

// lead returns those of the steps from reach that lead to the last state, and adds their values to keeps.
func (w *walker) lead(live []step, last int) []step {
	leads, keeps, n := w.leads[:last+1], w.keeps, len(live)
	clear(w.reached[:last+1])
	clear(leads)
	leads[last] = allOnes
	for i := len(live) - 1; i >= 0; i-- {
		t := live[i]
		on := leads[t.to()]
		leads[t.from()] |= on
		keeps[t.place()] |= t.values() & on
		live[n-1] = t
		n -= int(on & 1)
	}
	return live[n:]
}

// avoidable returns the values that some path does not read, at the places for which keeps has all ones.
func (w *walker) avoidable(live []step, last int) primitive.Set {
	avoided, counted := w.leads[:last+1], w.keeps // by some path to each state
	clear(avoided)
	avoided[0] = allOnes
	for _, t := range live {
		avoided[t.to()] |= avoided[t.from()] &^ (primitive.Set(set(t.values()).ifSingle()) & counted[t.place()])
	}
	return avoided[last]
}

// markLeads finds the states from which the domains leave a way to the last, and starts a walk from the first.
func (w *walker) markLeads(steps []step, last int) {
	leads, domains := w.leads[:last+1], w.domains
	clear(leads)
	leads[last], w.reached[0] = allOnes, allOnes
	for i := len(steps) - 1; i >= 0; i-- {
		t := steps[i]
		leads[t.from()] |= ones(t.values()&domains[t.place()]) & leads[t.to()]
	}
}

// crossing returns how many of some steps are at the first one's place, and their values that go from a reached state to one that leads on.
func (w *walker) crossing(steps []step) (n int, values primitive.Set) {
	reached, leads := w.reached, w.leads
	for place := steps[0].place(); n < len(steps) && steps[n].place() == place; n++ {
		values |= steps[n].values() & reached[steps[n].from()] & leads[steps[n].to()]
	}
	return n, values
}

// pass takes the steps of one place that a domain leaves.
func (w *walker) pass(steps []step, domain primitive.Set) {
	reached := w.reached
	for _, t := range steps {
		reached[t.to()] |= ones(t.values()&domain) & reached[t.from()]
	}
}
