package csp

import "slices"

// A search makes so many decisions and conflicts before it gives a branch away, and so many between two gifts. A
// branch is worth its setup only after that, and by then the activities that go with it know where the puzzle is hard.
const firstFork, nextFork = 128, 32

// A Branch is a part of a search for another solver to do, with what was known where it forked. That
// solver takes it for a puzzle of its own, so that its clauses are as short as those of one search would be there.
type Branch struct {
	domains  []set
	activity activity
	clauses  [][]literal
}

// Fork returns the other branch of the earliest decision that s still has, and leaves that branch
// out of its own search. It returns nil if it is too soon for that. It is valid during a poll.
func (s *Solver) Fork() *Branch {
	if len(s.levels) <= s.given || s.steps < s.forkAt {
		return nil
	}
	when := s.levels[s.given].trail
	if s.roles[s.trail[when].x] == loose { // a grid could be in both branches
		choice := s.activity.choose(s.domainsAt(when)[:s.cells])
		if choice.values == 0 {
			return nil
		}
		s.backtrack(s.given)
		s.guess(choice)
	}
	b := &Branch{domains: s.domainsAt(when), activity: s.activity.clone()}
	b.domains[s.trail[when].x] = s.trail[when].values
	for _, c := range s.clauses {
		b.addClause(s.literalsOf(c))
	}
	s.given++
	s.floor, s.forkAt = max(s.floor, s.given), s.steps+nextFork
	return b
}

// domainsAt returns the domains as they were before a place in the trail.
func (s *Solver) domainsAt(t int) []set {
	domains := slices.Clone(s.domains)
	for _, r := range s.trail[t:] {
		domains[r.x] |= r.values
	}
	return domains
}

// addClause adds what is left of a clause in the branch, if that is worth watching.
func (b *Branch) addClause(literals []literal) {
	if slices.ContainsFunc(literals, func(l literal) bool { return b.domains[l.x]&^l.values == 0 }) {
		return
	}
	literals = slices.DeleteFunc(slices.Clone(literals), func(l literal) bool { return b.domains[l.x]&l.values == 0 })
	if len(literals) <= maxWatched {
		b.clauses = append(b.clauses, literals)
	}
}

// enter starts the search of a branch. It returns false if that is a dead end.
func (s *Solver) enter(b *Branch) bool {
	s.activity, s.forkAt = b.activity, nextFork
	alive := s.start(func(x int) set { return b.domains[x] })
	for _, literals := range b.clauses {
		if len(literals) > 1 {
			s.addClause(literals)
		} else {
			alive = alive && len(literals) == 1 && s.narrow(literals[0].x, literals[0].values, reason{})
		}
	}
	return alive
}
