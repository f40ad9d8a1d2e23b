package csp

import "slices"

// maxCombinations is how many a variable has room for.
const maxCombinations = 64

// A cage is cells that all differ and hold one of a few combinations of values.
// The choice of combination is a variable, so that the search can decide it and
// learn about it without regard to the order of the values.
type cage struct {
	cells        []variable
	choice       variable
	combinations []set
	with         *holding
	previous     snapshot
	needed       set // the values that every combination had at the previous run
}

// A holding has, for each run of five or six values and each set of those, the combinations that have any.
type holding struct {
	low, middle [32]set
	high        []set // nil unless there are more than ten values
}

func (b *builder) newCage(cells []variable, choice variable, combinations []set) *cage {
	var hash uint64
	for _, values := range combinations {
		hash = (hash + uint64(values)) * 0x9e3779b97f4a7c15
	}
	c := &cage{cells: cells, choice: choice, combinations: combinations}
	if like := b.cages[hash]; like != nil && slices.Equal(like.combinations, combinations) {
		c.with = like.with
		return c
	}
	b.cages[hash], c.with = c, new(holding)
	if b.size > 10 {
		c.with.high = make([]set, 64)
	}
	for run, with := range [...][]set{c.with.low[:], c.with.middle[:], c.with.high} {
		for i, values := range combinations {
			for values = values >> (5 * run) & set(max(len(with)-1, 0)); values != 0; values &= values - 1 {
				with[values&-values] |= 1 << i
			}
		}
		for values := 1; values < len(with); values++ {
			with[values] = with[values&-values] | with[values&(values-1)]
		}
	}
	return c
}

// The deductions of a cage. A reason's detail is one of them, plus a value or a place.
const (
	noValue   = iota << 4 // a combination has no value for the cell at a place
	noPlace               // a combination has a value that no cell can take
	crowded               // a combination has two values that only the cell at a place can take
	unused                // no combination has a value
	reserved              // each combination with a value has another that only the same cell can take
	elsewhere             // every combination has a value, and a cell sees all that can take it
)

// withAny returns the combinations that have any of some values.
func (c *cage) withAny(values set) set {
	with := c.with.low[values&31] | c.with.middle[values>>5&31]
	if c.with.high != nil {
		with |= c.with.high[values>>10&63]
	}
	return with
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
	domains, fitting := s.domains, ^set(0)
	for _, x := range c.cells {
		domain := domains[x]
		twice |= once & domain
		once |= domain
		placed |= domain.ifSingle()
		fitting &= c.withAny(domain)
	}
	changed := c.previous.update(s, c.cells)
	for i := 0; domains[c.choice]&^fitting != 0; i++ {
		if why.detail = noValue | uint16(i); !s.narrow(c.choice, c.withAny(domains[c.cells[i]]), why) {
			return false
		}
	}
	if why.detail = noPlace; !s.narrow(c.choice, ^c.withAny(^once), why) {
		return false
	}
	some, all := c.valuesOf(domains[c.choice])
	if why.detail = unused; once&^some != 0 {
		for _, x := range c.cells {
			if !s.narrow(x, some, why) {
				return false
			}
		}
	}
	if rare := some &^ twice &^ placed; rare != 0 && !c.reserve(s, rare, why) {
		return false
	}
	changed, c.needed = changed|all&^c.needed, all
	for values := all & twice &^ placed & changed; values != 0; values &= values - 1 {
		if why.detail = elsewhere | uint16(values.first()); !s.claim(c.cells, values&-values, why) {
			return false
		}
	}
	return true
}

// reserve deals with the values that have just one place in the cage.
func (c *cage) reserve(s *Solver, rare set, why reason) bool {
	for i, x := range c.cells {
		own := s.domains[x] & rare
		if own == 0 {
			continue
		}
		var withOne, withTwo set
		for values := own; values != 0; values &= values - 1 {
			with := c.withAny(values & -values)
			withTwo |= withOne & with
			withOne |= with
		}
		if why.detail = crowded | uint16(i); !s.narrow(c.choice, ^withTwo, why) {
			return false
		}
		free, _ := c.valuesOf(s.domains[c.choice] &^ withOne)
		if why.detail = reserved; !s.narrow(x, own|free, why) {
			return false
		}
	}
	return true
}

func (c *cage) explain(s *Solver, r removal, t time) set {
	switch index := r.reason.detail & 15; r.reason.detail - index {
	case noValue:
		some, _ := c.valuesOf(r.values)
		s.because(c.cells[index], some)
	case noPlace:
		return c.blameMissing(s, r.values, 1, literal{x: c.choice}, t)
	case crowded:
		return c.blameMissing(s, r.values, 2, literal{x: c.cells[index]}, t)
	case unused:
		s.because(c.choice, c.withAny(r.values))
	case reserved:
		with := c.withAny(r.values)
		s.because(c.choice, with&^c.blameMissing(s, with&s.domainAt(c.choice, t), 1, literal{r.values, r.x}, t))
	case elsewhere:
		s.because(c.choice, ^c.withAny(1<<index))
		return s.explainClaim(c.cells, r)
	}
	return r.values
}

// blameMissing blames, for each of some combinations, n of its values that no
// cell could take at time t. It leaves the spared cell and values out of that.
// It returns the combinations that the blame accounts for.
func (c *cage) blameMissing(s *Solver, combinations set, n int, spared literal, t time) (done set) {
	missing := ^spared.values
	for _, x := range c.cells {
		if x != spared.x {
			missing &^= s.domainAt(x, t)
		}
	}
	var blamed set
	for ; combinations != 0; combinations &^= done {
		values, with := c.combinations[combinations.first()]&missing, ^set(0)
		for range n {
			blamed, with, values = blamed|values&-values, with&c.withAny(values&-values), values&(values-1)
		}
		done |= with
	}
	for _, x := range c.cells {
		if x != spared.x {
			s.because(x, blamed)
		}
	}
	return done
}
