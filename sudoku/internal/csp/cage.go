package csp

import "example.com/exactcover/sudoku/internal/primitive"

// maxCombinations is how many a variable has room for.
const maxCombinations = 64

// A cage is cells that all differ and hold one of a few combinations of values.
// The choice of combination is a variable, so that the search can decide it and
// learn about it without regard to the order of the values.
type cage struct {
	cells        []variable
	choice       variable
	combinations []set
	with         [primitive.MaxValues]set // per value, the combinations that have it
}

func newCage(cells []variable, choice variable, combinations []set) *cage {
	c := &cage{cells: cells, choice: choice, combinations: combinations}
	for i, values := range combinations {
		for ; values != 0; values &= values - 1 {
			c.with[values.first()] |= 1 << i
		}
	}
	return c
}

// The deductions of a cage. A reason's detail is one of them, plus a value or a place.
const (
	noPlace   = iota << 4 // a combination has a value that no cell can take
	noValue               // a combination has no value for the cell at a place
	unused                // no combination has a value
	onePlace              // every combination has a value, and just one cell can take it
	elsewhere             // every combination has a value, and a cell sees all that can take it
)

// withAny returns the combinations that have any of some values.
func (c *cage) withAny(values set) (combinations set) {
	for ; values != 0; values &= values - 1 {
		combinations |= c.with[values.first()%primitive.MaxValues]
	}
	return combinations
}

// valuesOf returns the values that are in any of some combinations, and those that are in all.
func (c *cage) valuesOf(combinations set) (some, all set) {
	for all = ^set(0); combinations != 0; combinations &= combinations - 1 {
		values := c.combinations[combinations.first()]
		some, all = some|values, all&values
	}
	return some, all
}

func (c *cage) propagate(s *Solver, why reason) bool {
	var once, twice, placed set
	for i, x := range c.cells {
		domain := s.domains[x]
		twice |= once & domain
		once |= domain
		if domain.single() {
			placed |= domain
		}
		left := s.domains[c.choice]
		for ; domain != 0 && left != 0; domain &= domain - 1 {
			left &^= c.with[domain.first()%primitive.MaxValues]
		}
		if why.detail = noValue | uint8(i); left != 0 && !s.remove(c.choice, ^left, why) {
			return false
		}
	}
	some, all := c.valuesOf(s.domains[c.choice])
	if some&^once != 0 {
		if why.detail = noPlace; !s.remove(c.choice, ^c.withAny(some&^once), why) {
			return false
		}
		some, all = c.valuesOf(s.domains[c.choice])
	}
	if why.detail = unused; once&^some != 0 {
		for _, x := range c.cells {
			if !s.narrow(x, some, why) {
				return false
			}
		}
	}
	for needed := all &^ placed; needed != 0; needed &= needed - 1 {
		if value := needed & -needed; value&twice == 0 {
			if why.detail = onePlace | uint8(value.first()); !s.place(c.cells, value, why) {
				return false
			}
		} else if why.detail = elsewhere | uint8(value.first()); !c.claim(s, value, why) {
			return false
		}
	}
	return true
}

// claim takes a value that the cage must have from the cells that see all its places.
func (c *cage) claim(s *Solver, value set, why reason) bool {
	seeing := s.allCells
	for _, x := range c.cells {
		if s.domains[x]&value != 0 {
			seeing.intersect(&s.sees[x])
		}
	}
	for x := range seeing.all() {
		if !s.narrow(x, ^value, why) {
			return false
		}
	}
	return true
}

func (c *cage) explain(s *Solver, r removal, t time) set {
	deduction, index := r.reason.detail&^15, r.reason.detail&15
	switch value := set(1) << index; deduction {
	case noPlace:
		return c.explainNoPlace(s, r.values, t)
	case noValue:
		some, _ := c.valuesOf(r.values)
		s.because(c.cells[index], some)
		return r.values
	case unused:
		s.because(c.choice, c.withAny(r.values))
		return r.values
	default:
		s.because(c.choice, ^c.with[index])
		for _, x := range c.cells {
			if x != r.x && (deduction == onePlace || !s.sees[x].has(r.x)) {
				s.because(x, value)
			}
		}
		if deduction == onePlace {
			return ^value
		}
		return value
	}
}

func (c *cage) explainNoPlace(s *Solver, combinations set, t time) (ruledOut set) {
	missing := s.allValues
	for _, x := range c.cells {
		missing &^= s.domainAt(x, t)
	}
	var blamed set
	for ; combinations != 0; combinations &^= ruledOut {
		v := (c.combinations[combinations.first()] & missing).first()
		blamed, ruledOut = blamed|1<<v, ruledOut|c.with[v]
	}
	for _, x := range c.cells {
		s.because(x, blamed)
	}
	return ruledOut
}

// combinations appends the ways to add n of the candidates to the chosen values,
// in ascending order. Given the values so far, follow returns those that may be
// added, or for a whole combination, any value if it is right. It stops after one too many.
func appendCombinations(found []set, chosen, candidates set, n int, fits func(chosen set, more int) bool) []set {
	if !fits(chosen, n) {
		return found
	}
	if n == 0 {
		return append(found, chosen)
	}
	for ; candidates.len() >= n && len(found) <= maxCombinations; candidates &= candidates - 1 {
		found = appendCombinations(found, chosen|candidates&-candidates, candidates&(candidates-1), n-1, fits)
	}
	return found
}
