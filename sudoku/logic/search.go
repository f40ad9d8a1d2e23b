package logic

import (
	"context"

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
	ctx    context.Context
	method *method
	trails []trail // by assumption
	// excluded has, for each node, the nodes that its dynamic trail switches off.
	excluded nodeSets

	// The outermost search keeps the best proof. It knows the board and the
	// solution, which only spares it assumptions that cannot fail.
	board    *board
	solution *[numCells]sudoku.Value
	best     proof
	cycle    cycle // the best proof, if that has no conclusion

	// A nested search keeps the best proof of each literal.
	nested bool
	proofs []proof

	// A quick search assumes only that nodes are on: one that is off leads to much
	// the same as its partner being on. If it is the outermost, it begins at
	// resume and settles for the first proof that is rated enough or less.
	quick  bool
	enough Rating
	resume candidate

	// wordy makes lemmas keep their text.
	wordy bool

	inner       *search
	propagation propagation
	stall       stall
	scratch     [2 * numCandidates]literal
	visited     [2 * numCandidates]uint32
	visit       uint32
	counted     []uint64
}

// run searches the graph by a method.
func (s *search) run(m *method) {
	literals := 2 * len(s.vertices)
	if len(s.trails) <= literals {
		s.trails = append(s.trails, make([]trail, literals+1-len(s.trails))...)
	}
	s.method, s.best, s.proofs = m, proof{cost: noProof}, s.proofs[:0]
	for s.nested && len(s.proofs) < literals {
		s.proofs = append(s.proofs, s.best)
	}
	switch {
	case m == singleChains:
		s.findChains()
	case m == multiple:
		s.reach.compute(&s.graph)
		s.compareItems(&s.reach.nodeSets)
	case s.quick && !s.nested:
		s.findEnough()
	default:
		s.findDynamic()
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
	if s.enough > 0 && s.method.inner != nil {
		limit = maxNodes // weaker methods have not had their turn, and their longer proofs may be rated lower
	}
	if nodes, lowest := s.size(branches, limit); nodes <= limit {
		p.cost = costOf(lowest, nodes, f)
		s.offer(p)
	}
}
