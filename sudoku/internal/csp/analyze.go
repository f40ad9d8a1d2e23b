package csp

import "slices"

// A blame is what a clause in the making has of one variable.
type blame struct {
	values set // those that have been blamed. Those that are back in the domain have been explained
	recent set // those that it has lost at the level of the conflict
}

// because adds to the clause that a variable had lost some values.
func (s *Solver) because(x variable, lost set) {
	b := &s.blames[x]
	lost &= s.root[x] &^ b.values
	b.values |= lost
	s.pending += (lost & b.recent).len()
}

// unblamed returns the values that a variable could have, for all that the clause says so far.
// An explanation that starts from those adds the least to the clause.
func (s *Solver) unblamed(x variable) set { return s.root[x]&^s.blames[x].values | s.domains[x] }

// explain is [propagator.explain] for a removal of any cause but a decision.
func (s *Solver) explain(r removal) set {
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
		return s.propagators[i].explain(s, r)
	}
	return r.values
}

// blameConflict starts a clause with removals that cannot all stand, and returns the depth of the last.
func (s *Solver) blameConflict() (depth int) {
	clear(s.blames)
	s.because(s.conflict.x, ^s.explain(s.conflict))
	t := s.lastBlamed(len(s.trail), -1)
	for depth = len(s.levels); depth > 0 && s.levels[depth-1].trail > t; {
		depth--
	}
	return depth
}

// analyze undoes removals of the present level, and puts in the clause the reasons of those that are
// in it, until just one of its variables has changed at that level. It returns that variable.
func (s *Solver) analyze() variable {
	blames, domains := s.blames, s.domains
	s.pending = 0
	for _, r := range s.trail[s.levels[len(s.levels)-1].trail:] {
		b := &blames[r.x]
		b.recent |= r.values
		s.pending += (r.values & b.values).len()
	}
	for t := len(s.trail) - 1; ; t-- {
		r := &s.trail[t]
		b := &blames[r.x]
		blamed := r.values & b.values
		if blamed != 0 && s.pending == (b.values&b.recent&^domains[r.x]).len() {
			s.trail = s.trail[:t+1]
			return r.x
		}
		if domains[r.x] |= r.values; blamed != 0 {
			s.pending -= blamed.len()
			s.explain(removal{blamed, r.x, r.reason})
		}
	}
}

// collect returns the clause, whose literals are all false, and when the second of them became so.
// That of the first variable comes first, and then the one that became false last.
// Dropping the literals that follow from the others took as long as it saved.
func (s *Solver) collect(first variable) (learned []literal, when int) {
	blames, members, n := s.blames, s.buffer, 0
	for x := range blames {
		members[n] = variable(x)
		n += count(blames[x].values != 0)
	}
	learned, length := slices.Grow(s.learned[:0], n)[:n], 0
	for _, x := range members[:n] {
		learned[length] = literal{blames[x].values &^ s.domains[x], x}
		length += count(learned[length].values != 0)
	}
	s.activity.bump(members[:n], blames, s.root, learned[:length])
	moveTo := func(place int, x variable) {
		i := slices.IndexFunc(learned, func(l literal) bool { return l.x == x })
		learned[i], learned[place] = learned[place], learned[i]
	}
	moveTo(0, first)
	if when = s.lastBlamed(s.levels[len(s.levels)-1].trail, first); when >= 0 {
		moveTo(1, s.trail[when].x)
	}
	s.learned = learned
	return learned[:length], when
}

// lastBlamed returns the last place in the trail before end that has a blamed value of any variable but one, or -1.
func (s *Solver) lastBlamed(end int, except variable) int {
	for t := end - 1; t >= s.levels[0].trail; t-- {
		if r := &s.trail[t]; r.values&s.blames[r.x].values != 0 && r.x != except {
			return t
		}
	}
	return -1
}
