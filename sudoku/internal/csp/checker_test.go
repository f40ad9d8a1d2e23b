package csp

import (
	"fmt"
	"math/big"
	"slices"
)

// A checker knows every way to give all the variables of a network a value. It
// finds them by trying each, and by reading each constraint for what it says.
type checker struct {
	*network
	values    []int         // per variable, from 0
	solutions int           // so far
	with      [][64]big.Int // per variable and value, a bit for each solution that has it
}

func newChecker(n *network, order []variable) *checker {
	c := &checker{network: n, values: slices.Repeat([]int{-1}, len(n.initial)), with: make([][64]big.Int, len(n.initial))}
	due := make([][]propagator, len(order)) // once so many variables have values
	for i, p := range n.propagators {
		last := 0
		for at, x := range order {
			if _, isShards := p.(*shards); n.nodes[x].wakes(i) || isShards && int(x) < n.cells {
				last = at
			}
		}
		due[last] = append(due[last], p)
	}
	c.enumerate(order, due)
	return c
}

func (n *node) wakes(propagator int) bool {
	word, bit := propagator/64, uint64(1)<<(propagator%64)
	return word < nearWords && n.near[word]&bit != 0 || slices.ContainsFunc(n.far, func(w wake) bool { return w.word == word && w.bits&bit != 0 })
}

func (c *checker) enumerate(order []variable, due [][]propagator) {
	if len(order) == 0 {
		for x, v := range c.values {
			c.with[x][v].SetBit(&c.with[x][v], c.solutions, 1)
		}
		c.solutions++
		return
	}
	x := order[0]
	for v := range c.initial[x].last() + 1 {
		c.values[x] = v
		if c.has(x, c.initial[x]) && c.fitsNeighbours(x) && !slices.ContainsFunc(due[0], c.breaks) {
			c.enumerate(order[1:], due[1:])
		}
	}
	c.values[x] = -1
}

func (c *checker) has(x variable, values set) bool { return values>>c.values[x]&1 != 0 }

func (c *checker) fitsNeighbours(x variable) bool {
	return !slices.ContainsFunc(c.nodes[x].peers, func(y variable) bool { return c.values[y] == c.values[x] }) &&
		!slices.ContainsFunc(c.arcs[c.nodes[x].arcs.start:c.nodes[x].arcs.end], func(a arc) bool {
			return c.values[a.to] >= 0 && !c.has(a.to, a.forward.image(1<<c.values[x]))
		})
}

func (c *checker) breaks(p propagator) bool {
	switch p := p.(type) {
	case nil, watcher, *unit, *lockedValues: // they follow from the others
		return false
	case *guarded:
		return c.has(p.guard.x, p.guard.values) && c.breaks(p.inner)
	case *cage:
		var held set
		for _, x := range p.cells {
			held |= 1 << c.values[x]
		}
		return held != p.list[c.values[p.choice]]
	case *boundedSum:
		return c.sum(p.exact.terms) != p.exact.total
	case *automaton:
		return !c.accepts(p, 0, 0)
	case *match:
		return c.has(p.flag, yes) != (c.values[p.a] == c.values[p.b])
	case *piece:
		return !c.isPiece(p)
	case *shards: // pieces and matches say the rest
		seen, labels := map[[2]int]bool{}, c.model.Partitions[0].Cells
		for x, label := range labels {
			seen[[2]int{c.values[x], c.values[label]}] = true
		}
		return len(seen) < len(labels)
	}
	panic(fmt.Sprintf("the checker does not know a %T", p))
}

func (c *checker) sum(terms []term) (sum int) {
	for _, t := range terms {
		if t.mirrored {
			sum += t.weight * (c.size - 1 - c.values[t.x])
		} else {
			sum += t.weight * c.values[t.x]
		}
	}
	return sum
}

func (c *checker) accepts(a *automaton, place, state int) bool {
	if place == len(a.cells) {
		return true
	}
	for _, step := range a.steps {
		if int(step.from) == state && c.has(a.cells[place], set(step.values)) && c.accepts(a, place+1, int(step.to)) {
			return true
		}
	}
	return false
}

func (c *checker) isPiece(p *piece) bool {
	var in, reached uint64
	for i, x := range p.cells {
		if c.has(x, p.in) {
			in, reached = in|1<<i, 1<<i
		}
	}
	for before := uint64(0); before != reached; {
		before = reached
		for i, next := range p.next {
			for _, j := range next {
				reached |= before >> i & 1 << j & in
			}
		}
	}
	return in != 0 && reached == in && (p.size == 0 || set(in).len() == p.size)
}

// isPossible reports whether some solution makes all of some literals true.
func (c *checker) isPossible(literals []literal) bool {
	var all, any big.Int
	all.Not(&all)
	for _, l := range literals {
		any.SetInt64(0)
		for values := l.values & c.initial[l.x]; values != 0; values &= values - 1 {
			any.Or(&any, &c.with[l.x][values.first()])
		}
		all.And(&all, &any)
	}
	return all.Sign() != 0
}
