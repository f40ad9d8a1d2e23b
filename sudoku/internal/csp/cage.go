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
	// For each four values, and each set of those: the combinations that have any.
	with [4][16]set
	// What the previous run saw. A value whose places are as they were then need not be claimed again.
	seen   [primitive.MaxValues]primitive.Set
	needed set
}

func newCage(cells []variable, choice variable, combinations []set) *cage {
	c := &cage{cells: cells, choice: choice, combinations: combinations}
	for i, values := range combinations {
		for ; values != 0; values &= values - 1 {
			v := values.first()
			c.with[v/4][1<<(v%4)] |= 1 << i
		}
	}
	for i := range c.with {
		for values, with := 1, &c.with[i]; values < len(with); values++ {
			with[values] = with[values&-values] | with[values&(values-1)]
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

func (c *cage) reset() { c.needed = 0 }

// withAny returns the combinations that have any of some values.
func (c *cage) withAny(values set) set {
	return c.with[0][values&15] | c.with[1][values>>4&15] | c.with[2][values>>8&15] | c.with[3][values>>12&15]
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
	var once, twice, placed, changed set
	domains, fitting := s.domains, ^set(0)
	for i, x := range c.cells {
		domain := domains[x]
		twice |= once & domain
		once |= domain
		placed |= domain.ifSingle()
		fitting &= c.withAny(domain)
		changed |= domain ^ set(c.seen[i&15])
		c.seen[i&15] = primitive.Set(domain)
	}
	for i := 0; domains[c.choice]&^fitting != 0; i++ {
		if why.detail = noValue | uint8(i); !s.narrow(c.choice, c.withAny(domains[c.cells[i]]), why) {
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
	changed, c.needed = changed|^twice|all&^c.needed, all
	for needed := all &^ placed & changed; needed != 0; needed &= needed - 1 {
		if value := needed & -needed; value&twice == 0 {
			if why.detail = onePlace | uint8(value.first()); !s.place(c.cells, value, why) {
				return false
			}
		} else if why.detail = elsewhere | uint8(value.first()); !s.claim(c.cells, value, why) {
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
	case onePlace:
		s.because(c.choice, ^c.withAny(value))
		return s.explainPlace(c.cells, r.x, value)
	default:
		s.because(c.choice, ^c.withAny(value))
		return s.explainClaim(c.cells, r)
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
		blamed, ruledOut = blamed|1<<v, ruledOut|c.withAny(1<<v)
	}
	for _, x := range c.cells {
		s.because(x, blamed)
	}
	return ruledOut
}

// appendCombinations appends the ways to add n of the candidates to the chosen
// values. It adds them in ascending order, and gives up on values that do not
// fit with so many more to come. It stops once there are too many for a cage.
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
