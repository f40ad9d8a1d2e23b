package csp

// A unit is cells that hold each of some values once. Their being peers keeps them
// different, so all that is left is to place a value that has one place left.
type unit struct {
	cells   []variable
	members cellSet
	values  set

	// For lockedValues: the values that had two places when it last ran, and how often the search had gone back by then.
	pairs set
	undos uint64
}

func (u *unit) propagate(s *Solver, why reason) bool {
	var once, twice, placed set
	domains := s.domains
	for _, x := range u.cells {
		domain := domains[x]
		twice |= once & domain
		once |= domain
		placed |= domain.ifSingle()
	}
	for hidden := u.values &^ twice &^ placed; hidden != 0; hidden &= hidden - 1 {
		why.detail = uint16(hidden.first())
		if !s.narrow(u.place(s, hidden&-hidden), hidden&-hidden, why) {
			return false
		}
	}
	return true
}

// place returns the only cell that can have a value. If none can, any will do to show the conflict.
func (u *unit) place(s *Solver, value set) variable {
	place, domains := u.cells[0], s.domains
	for _, x := range u.cells {
		place ^= (place ^ x) & -variable(count(domains[x]&value != 0))
	}
	return place
}

func (u *unit) explain(s *Solver, r removal) set {
	value := set(1) << r.reason.detail
	for _, x := range u.cells {
		if x != r.x {
			s.because(x, value)
		}
	}
	return ^value
}

// A lockedValues takes a value of a unit from the cells that see all its places. It looks
// only at values with two places: three saved no more guesses, and took longer.
type lockedValues unit

func (l *lockedValues) propagate(s *Solver, why reason) bool {
	var once, twice, thrice set
	domains := s.domains
	for _, x := range l.cells {
		domain := domains[x]
		thrice |= twice & domain
		twice |= once & domain
		once |= domain
	}
	fresh := twice &^ thrice &^ (l.pairs & -set(count(l.undos == s.undos)))
	l.pairs, l.undos = twice&^thrice, s.undos
	for ; fresh != 0; fresh &= fresh - 1 {
		value := fresh & -fresh
		holders := s.holders(l.cells, value)
		first, second := s.sees[holders[0]], s.sees[holders[1]]
		for i, own := range l.members {
			for seeing := first[i] & second[i] &^ own; seeing != 0; seeing &= seeing - 1 {
				if !s.narrow(variable(64*i+set(seeing).first()), ^value, why) {
					return false
				}
			}
		}
	}
	return true
}

func (l *lockedValues) explain(s *Solver, r removal) set {
	return s.explainClaim(l.cells, r)
}

// claim takes each of some values, which one of cells must have, from the cells that see all its places.
func (s *Solver) claim(cells []variable, values set, why reason) bool {
	for ; values != 0; values &= values - 1 {
		value := values & -values
		holders := s.holders(cells, value)
		if len(holders) == 0 {
			continue // the caller will find that out
		}
		for i, seeing := range s.sees[holders[0]] {
			for _, x := range holders[1:] {
				seeing &= s.sees[x][i]
			}
			for ; seeing != 0; seeing &= seeing - 1 {
				if !s.narrow(variable(64*i+set(seeing).first()), ^value, why) {
					return false
				}
			}
		}
	}
	return true
}

func (s *Solver) explainClaim(cells []variable, r removal) set {
	for _, x := range cells {
		if !s.sees[x].has(r.x) {
			s.because(x, r.values)
		}
	}
	return r.values
}
