package csp

import "math/bits"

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

// propagate deduces all that it can, and returns false at a conflict.
func (s *Solver) propagate() bool {
	for {
		for ; int(s.announced) < len(s.trail); s.announced++ {
			if x := s.trail[s.announced].x; s.latest[x] == s.announced && !s.announce(x) {
				return false
			}
		}
		next, ok := s.rounds[cheap].take(s.awake)
		for c := costly; !ok; c++ {
			if c == costs {
				return true
			}
			next, ok = s.rounds[c].take(s.awake)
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
		for _, peer := range s.holders(s.peers[x], domain) {
			if !s.remove(peer, ^domain, reason{index: int32(x), cause: byPeer}) {
				return false
			}
		}
	}
	size := domain.len()
	for _, i := range s.arcsFrom[x] {
		if a := &s.arcs[i]; a.forward.reach < size {
			break // as would those after it
		} else if !s.narrow(a.to, a.forward.image(domain), reason{index: i, cause: byTable}) {
			return false
		}
	}
	for _, w := range s.wakes[x] {
		s.awake[w.word] |= w.bits
	}
	return s.propagateClauses(x)
}

// holders returns those of cells that have a value, valid until its next call. No
// processor can predict which they are, so it writes each down and keeps those that count.
func (s *Solver) holders(cells []variable, value set) []variable {
	domains, found, shift, n := s.domains, s.buffer, uint(value.first())%64, 0
	for _, x := range cells {
		found[n] = x
		n += int(domains[x] >> shift & 1)
	}
	return found[:n]
}

// A cost says which round a propagator is in. It runs only when none of a lower cost is awake.
type cost int

const (
	cheap cost = iota
	costly
	slow
	slowest
	costs // how many there are
)

// A round is the propagators from start to end. Taking them in turn lets each gather several changes for one run.
type round struct{ start, turn, end uint }

// take returns the next propagator of the round that is awake, and puts it to sleep.
func (r *round) take(awake []uint64) (uint, bool) {
	next := firstAwake(awake, r.turn, r.end)
	if next >= r.end {
		if next = firstAwake(awake, r.start, r.turn); next >= r.turn {
			return 0, false
		}
	}
	awake[next/64] &^= 1 << (next % 64)
	r.turn = next + 1
	return next, true
}

// firstAwake returns the first propagator from i on that is awake, or some number from end up.
func firstAwake(awake []uint64, i, end uint) uint {
	for ; i < end; i = i&^63 + 64 {
		if word := awake[i/64] >> (i % 64); word != 0 {
			return i + uint(bits.TrailingZeros64(word))
		}
	}
	return i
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
		s.because(s.arcs[i].from, s.arcs[i].backward.image(r.values))
	case byClause:
		return s.explainClause(clause(i), r.x)
	case byNote:
		return s.explainNote(i)
	case byPropagator:
		return s.propagators[i].explain(s, r, t)
	}
	return r.values
}
