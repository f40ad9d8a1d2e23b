package csp

import "slices"

// maxCombinations is how many a variable has room for.
const maxCombinations = 64

// A cage is cells that all differ and hold one of a few combinations of values.
// The choice of combination is a variable, so that the search can decide it and
// learn about it without regard to the order of the values.
type cage struct {
	*combinations
	cells  []variable
	choice variable
}

// The combinations of a cage, which many may share.
type combinations struct {
	list []set
	// For each run of five or six values and each set of those, the combinations that have any.
	low, middle [32]set
	high        []set // nil unless some have a value above ten
}

// newCage copies the list of combinations, if it has not seen one like it.
func (b *builder) newCage(cells []variable, choice variable, list []set) *cage {
	var hash uint64
	var some set
	for _, values := range list {
		hash, some = (hash+uint64(values))*0x9e3779b97f4a7c15, some|values
	}
	c := &cut(&b.cages, 1)[0]
	c.combinations, c.cells, c.choice = b.ways[hash], cells, choice
	if c.combinations != nil && slices.Equal(c.list, list) {
		return c
	}
	c.combinations = &combinations{list: slices.Clone(list)}
	if b.ways[hash] = c.combinations; some>>10 != 0 {
		c.high = make([]set, 64)
	}
	for run, with := range [...][]set{c.low[:], c.middle[:], c.high} {
		for i, values := range list {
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

// The detail of a reason is this if a cage or an automaton needs a value, and the cell sees all that can take it.
const elsewhere = 1

// withAny returns the combinations that have any of some values.
func (c *combinations) withAny(values set) set {
	with := c.low[values&31] | c.middle[values>>5&31]
	if c.high != nil {
		with |= c.high[values>>10&63]
	}
	return with
}

// valuesOf returns the values that are in any of some combinations, and those that are in all.
func (c *combinations) valuesOf(combinations set) (some, all set) {
	for all = ^set(0); combinations != 0; combinations &= combinations - 1 {
		values := c.list[combinations.first()]
		some, all = some|values, all&values
	}
	return some, all
}

// withTwo returns the combinations that have two or more of some values.
func (c *combinations) withTwo(values set) (two set) {
	for ; !values.single(); values &= values - 1 {
		two |= c.withAny(values&-values) & c.withAny(values&(values-1))
	}
	return two
}

// propagate keeps a combination if it has a value for each cell, and a place for each
// value. Two values cannot both have only the same cell for that.
func (c *cage) propagate(s *Solver, why reason) bool {
	var once, twice, placed set
	domains, ways := s.domains, c.combinations
	live := domains[c.choice]
	for _, x := range c.cells {
		domain := domains[x]
		twice |= once & domain
		once |= domain
		placed |= domain.ifSingle()
		live &= ways.withAny(domain)
	}
	live &^= c.withAny(^once)
	rare := once &^ twice &^ placed
	for i := 0; !rare.single() && i < len(c.cells); i++ {
		live &^= c.withTwo(domains[c.cells[i]] & rare)
	}
	if !s.narrow(c.choice, live, why) {
		return false
	}
	some, all := c.valuesOf(live)
	for i := 0; once&^some != 0 && i < len(c.cells); i++ {
		if !s.narrow(c.cells[i], some, why) {
			return false
		}
	}
	s.rest(why)
	for i := 0; rare&some != 0 && i < len(c.cells); i++ {
		// A value that only this cell can take reserves it, in the combinations that have the value.
		if own := domains[c.cells[i]] & rare; own != 0 {
			if free, _ := c.valuesOf(live &^ c.withAny(own)); !s.narrow(c.cells[i], own|free, why) {
				return false
			}
		}
	}
	why.detail = elsewhere
	return s.claim(c.cells, all&twice&^placed, why)
}

func (c *cage) explain(s *Solver, r removal) set {
	switch with := c.withAny(r.values); {
	case r.reason.detail == elsewhere:
		s.because(c.choice, ^with)
		return s.explainClaim(c.cells, r)
	case r.x != c.choice:
		s.because(c.choice, with&^c.blameMissing(s, with&s.domains[c.choice], 1, literal{r.values, r.x}))
	default:
		c.explainUnfit(s, r.values)
	}
	return r.values
}

// explainUnfit blames what keeps some combinations from the cells.
func (c *cage) explainUnfit(s *Solver, combinations set) {
	var once, twice set
	for _, x := range c.cells {
		domain := s.domains[x]
		once, twice = once|domain, twice|once&domain
		if unfit := combinations &^ c.withAny(domain); unfit != 0 {
			some, _ := c.valuesOf(unfit)
			s.because(x, some)
			combinations &^= unfit
		}
	}
	combinations &^= c.blameMissing(s, combinations&c.withAny(^once), 1, literal{x: c.choice})
	for i := 0; combinations != 0; i++ {
		x := c.cells[i]
		combinations &^= c.blameMissing(s, combinations&c.withTwo(s.domains[x]&^twice), 2, literal{x: x})
	}
}

// blameMissing blames, for each of some combinations, n of its values that no
// cell can take. It leaves the spared cell and values out of that.
// It returns the combinations that the blame accounts for.
func (c *cage) blameMissing(s *Solver, combinations set, n int, spared literal) (done set) {
	if combinations == 0 {
		return 0
	}
	missing := ^spared.values
	for _, x := range c.cells {
		if x != spared.x {
			missing &^= s.domains[x]
		}
	}
	var blamed set
	for ; combinations != 0; combinations &^= done {
		values, with := c.list[combinations.first()]&missing, ^set(0)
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
