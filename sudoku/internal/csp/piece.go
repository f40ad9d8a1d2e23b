package csp

import (
	"math"

	"example.com/exactcover/sudoku/internal/primitive"
)

// A piece keeps connected the cells that have some values. It floods from a cell that
// is surely in, through those that may be. What the flood misses is out, and a cell
// that it cannot do without is in. Either is explained by the cut at which a flood stops.
type piece struct {
	cells []variable
	next  [][]int32
	in    set
	size  int // or 0 for any

	// Scratch, per cell.
	states   []membership
	costs    []int32 // how many cells that are not sure lie on the cheapest way to it, or far
	orders   []int32 // when the search for cuts came to it, from 1
	reached  []int32 // a list
	frontier []int32 // a list
	visited  int32
}

type membership uint8

const (
	out membership = iota
	maybe
	sure
)

const (
	far = math.MaxInt32
	// The detail of a reason is the cell that the flood started from, or this.
	noSeed = math.MaxUint16
)

func (b *builder) addPiece(given primitive.Piece) {
	n := len(given.Cells)
	p := &piece{cells: given.Cells, next: given.Next, in: set(given.In), size: given.Size}
	p.states, p.costs, p.orders = make([]membership, n), make([]int32, n), make([]int32, n)
	if p.size > n {
		b.initial[p.cells[0]] = 0
	}
	b.add(slowest, p, p.cells)
}

func (p *piece) membership(domain set) membership {
	switch {
	case domain&p.in == 0:
		return out
	case domain&^p.in == 0:
		return sure
	}
	return maybe
}

func (p *piece) propagate(s *Solver, why reason) bool {
	var counts [sure + 1]int
	seed := noSeed
	for i, x := range p.cells {
		state := p.membership(s.domains[x])
		if p.states[i] = state; state == sure && seed == noSeed {
			seed = i
		}
		counts[state]++
	}
	if why.detail = uint16(seed); seed == noSeed {
		return p.keepEnough(s, counts[maybe], why)
	}
	if !p.flood(seed, p.budget(counts[sure])) {
		return s.remove(p.cells[seed], ^p.in, why)
	}
	for i, x := range p.cells {
		if p.states[i] != out && p.costs[i] == far && !s.remove(x, ^p.in, why) {
			return false
		}
	}
	if counts[maybe] == 0 {
		return true
	}
	clear(p.orders)
	p.visited = 0
	_, _, ok := p.findCuts(s, int32(seed), why)
	return ok
}

// keepEnough is for a piece that has no sure cell yet.
func (p *piece) keepEnough(s *Solver, possible int, why reason) bool {
	for i, x := range p.cells {
		needed := max(p.size, 1)
		if (possible == needed && p.states[i] == maybe || possible < needed && p.states[i] == out) && !s.remove(x, p.in, why) {
			return false
		}
	}
	return true
}

// budget returns how many cells the piece can take besides those that are sure.
func (p *piece) budget(sure int) int32 {
	if p.size == 0 {
		return far - 1
	}
	return int32(p.size - sure)
}

// flood finds the cells within a budget of the seed, and reports whether they are enough for the piece.
func (p *piece) flood(seed int, budget int32) bool {
	for i := range p.costs {
		p.costs[i] = far
	}
	p.reached, p.frontier, p.costs[seed] = p.reached[:0], append(p.frontier[:0], int32(seed)), 0
	for cost := int32(0); len(p.frontier) > 0 && cost <= budget; cost++ {
		done := len(p.reached)
		p.reached, p.frontier = append(p.reached, p.frontier...), p.frontier[:0]
		for ; done < len(p.reached); done++ {
			for _, j := range p.next[p.reached[done]] {
				switch {
				case p.costs[j] != far:
				case p.states[j] == sure:
					p.costs[j], p.reached = cost, append(p.reached, j)
				case p.states[j] == maybe && cost < budget:
					p.costs[j], p.frontier = cost+1, append(p.frontier, j)
				}
			}
		}
	}
	return len(p.reached) >= p.size
}

// findCuts searches the flooded cells depth first (Hopcroft and Tarjan, 1973), and puts a cell in if
// without it the seed would be cut off from a sure cell, or from too many. Of the subtree
// at i, it returns the earliest cell that it touches, and whether it has a sure cell.
func (p *piece) findCuts(s *Solver, i int32, why reason) (earliest int32, hasSure, ok bool) {
	p.visited++
	p.orders[i], earliest, hasSure = p.visited, p.visited, p.states[i] == sure
	left, needed := len(p.reached)-1, false
	for _, j := range p.next[i] {
		if p.costs[j] == far {
			continue
		} else if p.orders[j] != 0 {
			earliest = min(earliest, p.orders[j])
			continue
		}
		before := p.visited
		touched, below, ok := p.findCuts(s, j, why)
		if !ok {
			return 0, false, false
		}
		if earliest, hasSure = min(earliest, touched), hasSure || below; touched >= p.orders[i] {
			left, needed = left-int(p.visited-before), needed || below
		}
	}
	return earliest, hasSure, !needed && left >= p.size || s.narrow(p.cells[i], p.in, why)
}

// explain supposes the opposite of the removal, and blames what then leaves no piece.
func (p *piece) explain(s *Solver, r removal) set {
	ruledOut, sures := p.in, 0
	if r.values&p.in == 0 {
		ruledOut = ^p.in
	}
	for i, x := range p.cells {
		if p.states[i] = p.membership(s.domains[x]); x == r.x {
			p.states[i] = p.membership(ruledOut)
		}
		if p.states[i] == sure {
			sures++
		}
	}
	blame := func(i int, lost set) {
		if p.cells[i] != r.x {
			s.because(p.cells[i], lost)
		}
	}
	seed, budget := int(r.reason.detail), p.budget(sures)
	if seed == noSeed {
		for i, state := range p.states {
			if state == out {
				blame(i, p.in)
			}
		}
		return ruledOut
	}
	p.flood(seed, budget)
	for _, i := range p.reached {
		for _, j := range p.next[i] {
			if p.states[j] == out && p.costs[i] < budget {
				blame(int(j), p.in)
			}
		}
	}
	// With a size, every sure cell takes from the budget. Without, two that are apart will do.
	found := false
	for i, state := range p.states {
		apart := p.costs[i] == far && !found && (ruledOut != p.in || p.cells[i] == r.x)
		if state == sure && (p.size > 0 || i == seed || apart) {
			blame(i, ^p.in)
			found = found || apart
		}
	}
	return ruledOut
}
