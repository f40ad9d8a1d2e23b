package csp

import "example.com/exactcover/sudoku/internal/primitive"

// A unit is cells that hold each of some values once. Their being peers keeps them
// different, so all that is left is to place a value that has one place left.
type unit struct {
	cells  []variable
	values set
}

func (u *unit) propagate(s *Solver, why reason) bool {
	var once, twice, placed set
	for _, x := range u.cells {
		domain := s.domains[x]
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
	for _, x := range u.cells {
		if s.domains[x]&value != 0 {
			return x
		}
	}
	return u.cells[0]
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

// A snapshot has the domains that a propagator saw at its previous run.
type snapshot struct {
	domains [primitive.MaxValues]primitive.Set
	needed  set
	undos   uint64
}

// update returns the values that the cell at a place has gained or lost since then.
func (p *snapshot) update(place int, domain set) (changed set) {
	changed, p.domains[place&15] = domain^set(p.domains[place&15]), primitive.Set(domain)
	return changed
}

// news returns those of the values that the cells need whose places have changed, or that they did not need before.
// If the search has gone back meanwhile, it returns all, since what the previous run did may be undone.
func (p *snapshot) news(s *Solver, changed, needed set) (fresh set) {
	if fresh = needed; p.undos == s.undos {
		fresh &= changed | ^p.needed
	}
	p.undos, p.needed = s.undos, needed
	return fresh
}

// A lockedValues takes a value of a unit from the cells that see all its places. It looks
// only at values with two places: three saved no more guesses, and took longer.
type lockedValues struct {
	cells    []variable
	previous snapshot
}

func (l *lockedValues) propagate(s *Solver, why reason) bool {
	var once, twice, thrice, changed set
	for i, x := range l.cells {
		domain := s.domains[x]
		thrice |= twice & domain
		twice |= once & domain
		once |= domain
		changed |= l.previous.update(i, domain)
	}
	return s.claim(l.cells, l.previous.news(s, changed, twice&^thrice), why)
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
