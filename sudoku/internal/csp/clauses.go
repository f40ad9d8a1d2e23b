package csp

import "slices"

// A clause says that one of its literals is true. It is named by where it starts
// in Solver.literals, with a header. The two literals after that are watched:
// nothing follows from the clause until one of them is false.
type clause int32

// Long clauses, and many, cost more to watch than they save.
// These were the best of a few values each, on killers and other hard variants.
const (
	maxWatched = 32  // a longer clause serves only as the reason of one removal
	maxClauses = 500 // beyond those that are reasons
	grace      = 100 // conflicts that are added to the age of a clause
)

// A watch wakes a clause when a variable has lost all the values of its literal.
type watch struct {
	values set
	clause clause
}

// The header of a clause keeps its length in place of a variable, and in place
// of values, the number of conflicts at which it was last of use.
func (s *Solver) literalsOf(c clause) []literal {
	return s.literals[c+1:][:s.literals[c].x]
}

func (s *Solver) addClause(literals []literal) clause {
	c := clause(len(s.literals))
	s.literals = append(append(s.literals, literal{set(s.conflicts), variable(len(literals))}), literals...)
	s.watchClause(c)
	s.clauses = append(s.clauses, c)
	return c
}

func (s *Solver) watchClause(c clause) {
	if literals := s.literalsOf(c); len(literals) > 1 && len(literals) <= maxWatched {
		for _, l := range literals[:2] {
			s.watches[l.x] = append(s.watches[l.x], watch{l.values, c})
		}
	}
}

// A watcher is the propagator that looks after the clauses.
type watcher struct{}

func (watcher) propagate(s *Solver, why reason) bool {
	news := s.trail[s.watched:]
	if s.watched = len(s.trail); len(s.clauses) == 0 {
		return true
	}
	changed, lost, n := s.buffer, s.lost, 0
	for _, r := range news {
		changed[n] = r.x
		n += count(lost[r.x] == 0) & count(r.values != 0)
		lost[r.x] |= r.values
	}
	alive := true
	for _, x := range changed[:n] {
		alive, lost[x] = alive && s.propagateClauses(x, lost[x]), 0
	}
	return alive
}

// explain is never called, since each removal names its clause.
func (watcher) explain(*Solver, removal) set { return 0 }

// propagateClauses visits the clauses whose watched literal of x has become false.
func (s *Solver) propagateClauses(x variable, lost set) bool {
	domains, watches := s.domains, s.watches[x]
	domain := domains[x]
next:
	for i := len(watches) - 1; i >= 0; i-- {
		if values := watches[i].values; values&domain != 0 || values&lost == 0 {
			continue
		}
		c := watches[i].clause
		literals := s.literalsOf(c)
		if literals[0].x == x {
			literals[0], literals[1] = literals[1], literals[0]
		}
		other := literals[0]
		if domains[other.x]&^other.values == 0 {
			continue
		}
		for j := 2; j < len(literals); j++ {
			if l := literals[j]; domains[l.x]&l.values != 0 {
				literals[1], literals[j] = l, literals[1]
				s.watches[l.x] = append(s.watches[l.x], watch{l.values, c})
				watches[i] = watches[len(watches)-1]
				watches = watches[:len(watches)-1]
				continue next
			}
		}
		if !s.remove(other.x, other.values, reason{index: int32(c), cause: byClause}) {
			s.watches[x] = watches
			return false
		}
	}
	s.watches[x] = watches
	return true
}

func (s *Solver) explainClause(c clause, x variable) (ruledOut set) {
	s.literals[c].values = set(s.conflicts)
	for _, l := range s.literalsOf(c) {
		if l.x == x {
			ruledOut = ^l.values
		} else {
			s.because(l.x, l.values)
		}
	}
	return ruledOut
}

// forget drops half of the clauses: the long ones that were last of use long ago.
// It keeps those that are the reason of a removal.
func (s *Solver) forget() {
	cost := func(c clause) uint64 {
		header := s.literals[c]
		return uint64(header.x) * uint64(header.x) * (s.conflicts - uint64(header.values) + grace)
	}
	s.ranking = s.ranking[:0]
	for _, c := range s.clauses {
		s.ranking = append(s.ranking, cost(c))
	}
	slices.Sort(s.ranking)
	median := s.ranking[len(s.ranking)/2]
	for x := range s.watches {
		s.watches[x] = s.watches[x][:0]
	}
	reasons := s.ranking[:0] // a clause and a place in the trail, in one word to sort by
	for t, r := range s.trail {
		if r.reason.cause == byClause {
			reasons = append(reasons, uint64(r.reason.index)<<32|uint64(t))
		}
	}
	slices.Sort(reasons)
	kept, end := s.clauses[:0], clause(0)
	for _, c := range s.clauses {
		needed := cost(c) < median
		for ; len(reasons) > 0 && clause(reasons[0]>>32) == c; reasons = reasons[1:] {
			s.trail[uint32(reasons[0])].reason.index, needed = int32(end), true
		}
		if needed {
			n := copy(s.literals[end:], s.literals[c:][:1+len(s.literalsOf(c))])
			s.watchClause(end)
			kept, end = append(kept, end), end+clause(n)
		}
	}
	s.clauses, s.literals = kept, s.literals[:end]
}
