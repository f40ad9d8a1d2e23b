package csp

import (
	"math/bits"

	"example.com/exactcover/sudoku/internal/primitive"
)

// A propagator enforces a constraint on several variables.
type propagator interface {
	// propagate narrows domains, for the reason given with a detail of its
	// own. It returns false at a conflict, as it must if every variable has one
	// value and those break the constraint.
	propagate(s *Solver, why reason) bool
	// explain tells s.because which earlier removals imply r, which has some of
	// the values that it removed at time t. It returns all the values of r's
	// variable that those are known to rule out.
	explain(s *Solver, r removal, t time) set
}

// An arc is one direction of a table.
type arc struct {
	from, to          variable
	forward, backward *[primitive.MaxValues]primitive.Set
}

// image returns the values that go with any of some values.
func image(rows *[primitive.MaxValues]primitive.Set, values set) set {
	var union primitive.Set
	for ; values != 0; values &= values - 1 {
		union |= rows[values.first()%primitive.MaxValues]
	}
	return set(union)
}

// propagate deduces all that it can, and returns false at a conflict.
func (s *Solver) propagate() bool {
	for {
		for ; int(s.announced) < len(s.trail); s.announced++ {
			if x := s.trail[s.announced].x; s.latest[x] == s.announced && !s.announce(x) {
				return false
			}
		}
		next, ok := s.takePending()
		if !ok {
			return true
		}
		if !s.propagators[next].propagate(s, reason{index: int32(next), cause: byPropagator}) {
			return false
		}
	}
}

// announce applies what follows at once from a variable's new domain, and wakes its propagators.
func (s *Solver) announce(x variable) bool {
	domain := s.domains[x]
	if domain.single() {
		s.stats.Nodes++
		for _, peer := range s.peers[x] {
			if s.domains[peer]&domain != 0 && !s.remove(peer, ^domain, reason{index: int32(x), cause: byPeer}) {
				return false
			}
		}
	}
	for _, i := range s.arcsFrom[x] {
		if a := &s.arcs[i]; !s.narrow(a.to, image(a.forward, domain), reason{index: i, cause: byTable}) {
			return false
		}
	}
	for i, word := range s.wakes[int(x)*len(s.pending):][:len(s.pending)] {
		s.pending[i] |= word
	}
	return s.propagateClauses(x)
}

// takePending returns the first propagator that is awake. The cheap ones come first.
func (s *Solver) takePending() (int, bool) {
	for i, word := range s.pending {
		if word != 0 {
			s.pending[i] = word & (word - 1)
			return i*64 + bits.TrailingZeros64(word), true
		}
	}
	return 0, false
}

// because adds to the present explanation that a variable had lost some values.
func (s *Solver) because(x variable, lost set) {
	if lost &= s.root[x]; lost != 0 {
		s.explanation = append(s.explanation, literal{lost, x})
	}
}

// explain is [propagator.explain] for a removal of any cause but a decision.
func (s *Solver) explain(r removal, t time) set {
	switch i := r.reason.index; r.reason.cause {
	case byPeer:
		s.because(variable(i), ^r.values)
	case byTable:
		s.because(s.arcs[i].from, image(s.arcs[i].backward, r.values))
	case byClause:
		return s.explainClause(clause(i), r.x)
	case byPropagator:
		return s.propagators[i].explain(s, r, t)
	}
	return r.values
}

// A unit is cells that hold every value once. Their being peers keeps them
// different, so all that is left is to place a value that has one place left.
type unit []variable

func (u unit) propagate(s *Solver, why reason) bool {
	var once, twice, placed set
	for _, x := range u {
		domain := s.domains[x]
		twice |= once & domain
		once |= domain
		if domain.single() {
			placed |= domain
		}
	}
	for hidden := s.allValues &^ twice &^ placed; hidden != 0; hidden &= hidden - 1 {
		why.detail = uint8(hidden.first())
		if !s.place(u, hidden&-hidden, why) {
			return false
		}
	}
	return true
}

// place gives a value to the only one of cells that can have it. If none can, that is a conflict.
func (s *Solver) place(cells []variable, value set, why reason) bool {
	for _, x := range cells[1:] {
		if s.domains[x]&value != 0 {
			return s.narrow(x, value, why)
		}
	}
	return s.narrow(cells[0], value, why)
}

func (u unit) explain(s *Solver, r removal, _ time) set {
	value := set(1) << r.reason.detail
	for _, x := range u {
		if x != r.x {
			s.because(x, value)
		}
	}
	return ^value
}
