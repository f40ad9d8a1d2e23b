package csp

import "example.com/exactcover/sudoku/internal/primitive"

// A unit is cells that hold every value once. Their being peers keeps them
// different, so all that is left is to place a value that has one place left.
type unit []variable

func (u unit) propagate(s *Solver, why reason) bool {
	var once, twice, placed set
	for _, x := range u {
		domain := s.domains[x]
		twice |= once & domain
		once |= domain
		placed |= domain.ifSingle()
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
	return s.explainPlace(u, r.x, 1<<r.reason.detail)
}

func (s *Solver) explainPlace(cells []variable, placed variable, value set) set {
	for _, x := range cells {
		if x != placed {
			s.because(x, value)
		}
	}
	return ^value
}

// A lockedValues takes a value that has two places in a unit from the cells that see both.
// Looking at three places saved no more guesses, and took longer.
type lockedValues struct {
	cells []variable
	seen  [primitive.MaxValues]primitive.Set // the domains at the previous run
}

func (l *lockedValues) reset() { clear(l.seen[:]) }

func (l *lockedValues) propagate(s *Solver, why reason) bool {
	var changed, once, twice, thrice set
	for i, x := range l.cells {
		domain := s.domains[x]
		changed |= domain ^ set(l.seen[i&15])
		l.seen[i&15] = primitive.Set(domain)
		thrice |= twice & domain
		twice |= once & domain
		once |= domain
	}
	for values := changed & twice &^ thrice; values != 0; values &= values - 1 {
		if !s.claim(l.cells, values&-values, why) {
			return false
		}
	}
	return true
}

func (l *lockedValues) explain(s *Solver, r removal, _ time) set {
	return s.explainClaim(l.cells, r)
}

// claim takes a value that one of cells must have from the cells that see all its places.
func (s *Solver) claim(cells []variable, value set, why reason) bool {
	seeing := s.allCells
	for _, x := range s.holders(cells, value) {
		seeing.intersect(&s.sees[x])
	}
	for x := range seeing.all() {
		if !s.narrow(x, ^value, why) {
			return false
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
