package csp

import "slices"

// A search makes so many decisions and conflicts before it gives a branch away, and so many between two gifts. A
// branch is worth its setup only after that, and by then the activities that go with it know where the puzzle is hard.
const firstFork, nextFork = 256, 32

// A Branch is a part of a search for another solver to do, with what was known where it forked. Its
// path stays a row of decisions, so that clauses name what they owe to it, and hold in every other branch too.
type Branch struct {
	search   *int // tells apart those of different searches
	root     []set
	path     []literal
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
	if s.search == nil {
		s.search = new(int)
	}
	b := &Branch{search: s.search, root: s.domainsAt(s.levels[0].trail), activity: s.activity.clone(), clauses: s.shortClauses()}
	for _, r := range s.trail[s.levels[0].trail:when] {
		if r.reason.cause == byDecision {
			b.path = append(b.path, literal{^r.values, r.x})
		}
	}
	b.path = append(b.path, literal{s.trail[when].values, s.trail[when].x})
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

func (s *Solver) shortClauses() (clauses [][]literal) {
	for _, c := range s.clauses {
		if literals := s.literalsOf(c); len(literals) <= maxWatched {
			clauses = append(clauses, slices.Clone(literals))
		}
	}
	return clauses
}

// enter goes to where a branch starts, with its clauses and those that s has from the same search. It returns false if that is a dead end.
func (s *Solver) enter(b *Branch) bool {
	clauses := b.clauses
	if s.search == b.search {
		clauses = append(clauses, s.shortClauses()...)
	}
	s.search, s.forkAt = b.search, nextFork
	for _, literals := range clauses {
		if len(literals) == 1 {
			b.root[literals[0].x] &= literals[0].values
		}
	}
	alive := s.start(func(x int) set { return b.root[x] })
	s.activity = b.activity
	seen := map[uint64]bool{} // the two may have a clause from one source
	for _, literals := range clauses {
		var hash uint64
		for _, l := range literals {
			hash += (uint64(l.values) ^ uint64(l.x)<<32) * 0x9e3779b97f4a7c15 >> 8
		}
		if alive && !seen[hash] {
			s.addClause(literals)
		}
		seen[hash] = true
	}
	alive = alive && s.propagate()
	copy(s.root, s.domains)
	for _, l := range b.path {
		if alive = alive && s.domains[l.x]&l.values != 0; alive && s.domains[l.x]&^l.values != 0 {
			s.guess(l)
			alive = s.propagate()
		}
	}
	s.given, s.floor = len(s.levels), len(s.levels)
	return alive
}
