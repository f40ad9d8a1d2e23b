package logic

import (
	"context"
	"slices"

	"example.com/exactcover/sudoku"
)

// A method is one rung of the chains on the scale.
type method struct {
	technique Technique
	lowest    Rating
	links     links
	// dynamic chains use the links that their own eliminations make.
	dynamic bool
	// plus chains, when they stall, use patterns, and then the inner methods.
	plus  bool
	inner []*method
}

var (
	singleChains  = &method{technique: ForcingChain, lowest: 65}
	nishio        = &method{technique: Nishio, lowest: 75, links: xLinks, dynamic: true}
	multiple      = &method{technique: CellForcingChains, lowest: 80, links: allLinks}
	dynamicChains = &method{technique: DynamicChains, lowest: 85, links: allLinks, dynamic: true}
	dynamicPlus   = &method{technique: DynamicChainsPlus, lowest: 90, links: allLinks, dynamic: true, plus: true}
	nestedChains  = nest(95, singleChains)
	nestedMulti   = nest(100, singleChains, multiple)
	nestedDynamic = nest(105, dynamicChains)
	nestedTwice   = nest(110, dynamicChains, nestedChains)
)

func nest(lowest Rating, inner ...*method) *method {
	return &method{technique: NestedChains, lowest: lowest, links: allLinks, dynamic: true, plus: true, inner: inner}
}

// A search looks for proofs by chains in one position.
type search struct {
	graph
	method *method
	trails []trail // by assumption
	ctx    context.Context

	// The outermost search keeps the best proof. It knows the board and the
	// solution, which only spares it assumptions that cannot fail.
	board    *board
	solution *[numCells]sudoku.Value
	best     proof
	cycle    cycle // the best proof, if that has no conclusion

	// A nested search keeps the best proof of each literal.
	nested bool
	proofs []proof

	inner       *search
	propagation propagation
	stall       stall
	// wordy makes lemmas keep their text.
	wordy bool

	scratch [2 * numCandidates]literal
	visited [2 * numCandidates]uint32
	visit   uint32
	counted []uint64
}

// run searches the graph by a method.
func (s *search) run(m *method) {
	literals := 2 * len(s.vertices)
	if len(s.trails) < literals {
		s.trails = append(s.trails, make([]trail, literals-len(s.trails))...)
	}
	s.method, s.best = m, proof{cost: noProof}
	s.proofs = slices.Grow(s.proofs[:0], literals)[:literals]
	for l := range s.proofs {
		s.proofs[l].cost = noProof
	}
	if m == singleChains {
		s.findChains()
	} else {
		s.findForcing()
	}
}

// holds reports whether l is known to be true.
func (s *search) holds(l literal) bool {
	if s.nested {
		return false
	}
	c := s.candidate(l)
	return l.isOn() == (s.solution[c.cell()] == sudoku.Value(c.digit()+1))
}

// toBeat returns the proof that another one of l must improve on.
func (s *search) toBeat(l literal) *proof {
	if s.nested {
		return &s.proofs[l]
	}
	return &s.best
}

func (s *search) offer(p proof) {
	if best := s.toBeat(p.conclusion); p.cost < best.cost {
		*best = p
	}
}

// consider counts the nodes of a proof and offers it.
func (s *search) consider(p proof, f form, branches []branch) {
	limit := s.toBeat(p.conclusion).cost.nodes()
	if nodes := s.size(branches, limit); nodes <= limit {
		p.cost = costOf(s.method.lowest, nodes, f)
		s.offer(p)
	}
}

// follow fills the trail of an assumption.
func (s *search) follow(l literal) *trail {
	t, limit := &s.trails[l], s.best.cost.nodes()
	if !s.method.dynamic {
		t.followStatic(&s.graph, l, s.method.links, limit)
		return t
	}
	s.propagation.start(t, &s.graph, l, s.method.links)
	if s.propagation.run(limit) && s.method.plus {
		s.useLemmas(limit)
	}
	return t
}

// findForcing follows every assumption, and looks for clashes and for what a
// set of assumptions, one of which is true, have in common.
func (s *search) findForcing() {
	m := s.method
	for l := range literal(2 * len(s.vertices)) {
		if m.plus && s.ctx.Err() != nil {
			return
		}
		v := &s.vertices[l.node()]
		// Off and on are compared only in a cell of three or more; with two, that is the cell's own case.
		compared := m.dynamic && m != nishio && s.marks[v.items[0]].len() > 2
		switch {
		case m == nishio && s.holds(l):
			continue
		case l.isOn():
		case !m.dynamic, !m.plus && v.linked&m.links.strong == 0, !compared && s.holds(l):
			continue
		}
		t := s.follow(l)
		if t.clash != noLiteral {
			s.consider(proof{conclusion: l.opposite()}, contradiction, []branch{{t, t.clash.opposite()}, {t, t.clash}})
		}
		if !l.isOn() && compared {
			s.compare(proof{source: l.node()}, bothWays, []branch{{trail: &s.trails[l.opposite()]}, {trail: t}})
		}
	}
	if m != nishio {
		s.compareItems()
	}
}

// compareItems compares the trails of the candidates of each item.
func (s *search) compareItems() {
	var buffer [9]branch
	for n := range s.vertices {
		v := &s.vertices[n]
		// The scale's static chains pass over an item that begins in a cell of two candidates.
		if !s.method.dynamic && v.linked&1 != 0 {
			continue
		}
		for k, it := range &v.items {
			if s.member(it, s.marks[it].first()) != node(n) {
				continue
			}
			branches, f := buffer[:0], everyPlace
			if k == 0 {
				f = everyDigit
			}
			for i := range s.marks[it].all {
				branches = append(branches, branch{trail: &s.trails[s.member(it, i).on()]})
			}
			s.compare(proof{item: it}, f, branches)
		}
	}
}

// compare considers each literal that is on the trails of all the branches.
func (s *search) compare(p proof, f form, branches []branch) {
	for _, list := range [2][]literal{branches[0].ons, branches[0].offs} {
	literals:
		for _, l := range list {
			for i := len(branches) - 1; i >= 0; i-- {
				if !branches[i].reached(l) {
					continue literals
				}
				branches[i].end = l
			}
			p.conclusion = l
			s.consider(p, f, branches)
		}
	}
}
