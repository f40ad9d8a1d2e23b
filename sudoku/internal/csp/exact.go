package csp

// A term adds weight times its rank to a sum.
type term struct {
	x        variable
	weight   int
	mirrored bool
}

// An exactSum keeps just the values with which the terms can reach their total,
// if that is below 64. It holds the possible partial sums as the bits of a word.
type exactSum struct {
	terms []term
	total int
	rests []set // scratch: before each term, the partial sums that the rest can complete
}

// maxOpenTerms is the most undecided terms with which an exactSum runs. With
// more it seldom finds anything that the bounds have not.
const maxOpenTerms = 3

// before returns the partial sums that a term with some ranks can take to one of after.
func (t term) before(after, ranks set) (sums set) {
	for ; ranks != 0; ranks &= ranks - 1 {
		sums |= after >> uint(ranks.first()*t.weight)
	}
	return sums
}

// findRests fills in rests, unless the total is too great for that.
func (e *exactSum) findRests(s *Solver) bool {
	if e.total >= 64 {
		return false
	}
	e.rests[len(e.terms)] = 1 << e.total
	for i := len(e.terms) - 1; i > 0; i-- {
		t := e.terms[i]
		e.rests[i] = t.before(e.rests[i+1], s.ranks(s.domains[t.x], t.mirrored))
	}
	return true
}

func (e *exactSum) isBroken(s *Solver) bool {
	t := e.terms[0]
	return e.findRests(s) && t.before(e.rests[1], s.ranks(s.domains[t.x], t.mirrored))&1 == 0
}

func (e *exactSum) propagate(s *Solver, why reason) bool {
	if !e.findRests(s) {
		return true
	}
	sums := set(1)
	for i, t := range e.terms {
		var next, keep set
		for ranks := s.ranks(s.domains[t.x], t.mirrored); ranks != 0; ranks &= ranks - 1 {
			if reached := sums << uint(ranks.first()*t.weight) & e.rests[i+1]; reached != 0 {
				next, keep = next|reached, keep|ranks&-ranks
			}
		}
		if sums = next; !s.narrow(t.x, s.ranks(keep, t.mirrored), why) {
			return false
		}
	}
	return true
}

// explain goes along the terms as if they had lost no value, and blames each
// loss that alone keeps it from a partial sum that could be completed.
func (e *exactSum) explain(s *Solver, r removal) set {
	e.rests[len(e.terms)] = 1 << e.total
	for i := len(e.terms) - 1; i > 0; i-- {
		t, domain := e.terms[i], r.values
		if t.x != r.x {
			domain = s.domains[t.x]
		}
		e.rests[i] = t.before(e.rests[i+1], s.ranks(domain, t.mirrored))
	}
	sums := set(1)
	for i, t := range e.terms {
		domain := s.unblamed(t.x)
		if t.x == r.x {
			domain = r.values
		}
		var next, blamed set
		for ranks := s.ranks(domain, t.mirrored); ranks != 0; ranks &= ranks - 1 {
			if reached := sums << uint(ranks.first()*t.weight); reached&e.rests[i+1] != 0 {
				blamed |= ranks & -ranks
			} else {
				next |= reached
			}
		}
		s.because(t.x, s.ranks(blamed, t.mirrored))
		sums = next
	}
	return r.values
}
