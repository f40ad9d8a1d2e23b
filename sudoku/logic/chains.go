package logic

import "slices"

// Single chains use only the links of the position: cells with two candidates,
// and digits with two places in a house.

func (f form) links() links {
	switch f {
	case xChain:
		return xLinks
	case yChain:
		return yLinks
	}
	return allLinks
}

// longest returns the most nodes with which a proof would cost no more than the best so far.
func (s *search) longest(base Rating, f form) int {
	if s.best.cost == noProof {
		return maxNodes
	}
	nodes := 0
	for costOf(base, nodes+2, f) <= s.best.cost {
		nodes += 2
	}
	return nodes
}

// findChains looks for a literal that leads to its own opposite, and for cycles.
func (s *search) findChains() {
	s.reach.compute(&s.graph)
	s.findFailures(xChain, 66)
	onOneDigit := s.best.cost != noProof
	s.findFailures(mixedChain, 70)
	// What a cycle eliminates, a chain does too. In a nested search that is enough.
	if onOneDigit {
		s.findCycles(xChain, 65)
	}
	if s.best.cost != noProof {
		s.findCycles(yChain, 65)
		s.findCycles(mixedChain, 70)
	}
}

func (s *search) findFailures(f form, base Rating) {
	t, limit := &s.trails[0], s.longest(base, f)
	for l := literal(0); int(l) < 2*len(s.vertices) && limit >= 4; l++ {
		if !l.isOn() && s.quick || !s.reach.mayFail(&s.graph, l) {
			continue
		}
		t.followStatic(&s.graph, l, f.links(), limit)
		if end := t.facts[l.opposite()]; end != 0 {
			s.offer(proof{cost: costOf(base, end.depth(), f), conclusion: l.opposite(), source: l.node()})
			if !s.nested {
				limit = end.depth() - 2
			}
		}
	}
}

// A cycle is a ring of literals, each of which implies the next. Either all its
// on nodes are true or all its off nodes are.
type cycle struct {
	literals []literal
	targets  []candidate
}

func (s *search) findCycles(f form, base Rating) {
	t, links, limit := &s.trails[0], f.links(), s.longest(base, f)
	for n := node(0); int(n) < len(s.vertices) && limit >= 4; n++ {
		if s.vertices[n].linked&links.strong != 0 {
			t.followStatic(&s.graph, n.on(), links, limit-1)
			s.closeCycle(t, n, base, f)
		}
	}
}

// closeCycle looks on the trail of a node for the first way back to it that eliminates something.
func (s *search) closeCycle(t *trail, source node, base Rating, f form) {
	links, v := f.links(), &s.vertices[source]
	for _, last := range t.ons[1:] {
		for kinds := v.linked & links.strong; kinds != 0; kinds = kinds.rest() {
			off := v.partners[kinds.first()&3].opposite()
			if !s.sees(last.node(), off.node(), links) {
				continue
			}
			// Of a chain and a cycle that cost the same, the one that starts earlier wins.
			cost := costOf(base, t.facts[last].depth()+1, f)
			if cost > s.best.cost || cost == s.best.cost && (s.best.conclusion == noLiteral || source > s.best.source) {
				return
			}
			path := s.ancestors(branch{t, last})
			if slices.Contains(path, off) {
				continue
			}
			slices.Reverse(path)
			path = append(path, off)
			if targets := s.cycleTargets(path); targets != nil {
				s.best, s.cycle = proof{cost: cost, conclusion: noLiteral}, cycle{slices.Clone(path), targets}
				return
			}
		}
	}
}

// cycleTargets returns the candidates outside a cycle's cells that see both an on and an off node.
func (s *search) cycleTargets(literals []literal) (targets []candidate) {
	var seen [9][2]cellSet
	var cells cellSet
	for _, l := range literals {
		c := s.candidate(l)
		cells.add(c.cell())
		seen[c.digit()][l&1] = seen[c.digit()][l&1].or(peers[c.cell()])
	}
	for d := range digit(9) {
		for c := range seen[d][0].and(seen[d][1]).and(s.board.holds[d]).without(cells).all {
			targets = append(targets, c.with(d))
		}
	}
	return targets
}
