package csp

import "example.com/exactcover/sudoku/internal/primitive"

// A step is an arc of an automaton and its place. An automaton's steps are in
// the order of the states that they leave, so that one loop can take all.
type step struct {
	from, to uint32
	values   primitive.Set
	place    uint16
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
	for i := range steps {
		t := &steps[i]
		open := ones(t.values & domains[t.place] & reached[t.from])
		reached[t.to] |= open
		live[n] = *t
		n += int(open & 1)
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
		t := &live[i]
		on := leads[t.to]
		leads[t.from] |= on
		keeps[t.place] |= t.values & on
		live[n-1] = *t
		n -= int(on & 1)
	}
	return live[n:]
}

// avoidable returns the values that some path does not read, at the places for which keeps has all ones.
func (w *walker) avoidable(live []step, last int) primitive.Set {
	avoided, counted, domains := w.leads[:last+1], w.keeps, w.domains // by some path to each state
	clear(avoided)
	avoided[0] = allOnes
	for i := range live {
		t := &live[i]
		avoided[t.to] |= avoided[t.from] &^ (primitive.Set(set(t.values&domains[t.place]).ifSingle()) & counted[t.place])
	}
	return avoided[last]
}

// entries returns the steps into the states from which the domains leave a way to the last, whether open or not.
func (w *walker) entries(steps []step, last int) []step {
	leads, n := w.leads[:last+1], len(steps)
	clear(leads)
	leads[last] = allOnes
	live := w.live[:n]
	for i, some := n-1, allOnes; i >= 0 && some != 0; {
		place := steps[i].place
		domain := w.domains[place]
		for some = 0; i >= 0 && steps[i].place == place; i-- {
			t := &steps[i]
			on := leads[t.to]
			open := ones(t.values & domain & on)
			leads[t.from] |= open
			live[n-1], some = *t, some|open
			n -= int(on & 1)
		}
	}
	return live[n:]
}

// pass takes the first steps, which are at one place, as far as a domain leaves them. It returns the others.
func (w *walker) pass(steps []step, domain primitive.Set) []step {
	reached, place := w.reached, steps[0].place
	for i := range steps {
		t := &steps[i]
		if t.place != place {
			return steps[i:]
		}
		reached[t.to] |= ones(t.values & domain & reached[t.from])
	}
	return nil
}
