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

// longest returns the most nodes with which a proof would still cost less than the best so far.
func (s *search) longest(base Rating, f form) int {
	if s.best.cost == noProof {
		return maxNodes
	}
	nodes := 0
	for costOf(base, nodes+2, f) < s.best.cost {
		nodes += 2
	}
	return nodes
}

// findChains looks for a literal that leads to its own opposite, and for cycles.
func (s *search) findChains() {
	s.findChainsOf(xChain, 65, 66)
	if !s.nested {
		s.findChainsOf(yChain, 65, 0)
	}
	s.findChainsOf(mixedChain, 70, 70)
}

func (s *search) findChainsOf(f form, cycleBase, chainBase Rating) {
	links, t := f.links(), &s.trails[0]
	limit, best := s.longest(cycleBase, f), s.best.cost
	for l := range literal(2 * len(s.vertices)) {
		if s.best.cost != best {
			limit, best = s.longest(cycleBase, f), s.best.cost
		}
		linked := s.vertices[l.node()].linked&links.strong != 0
		mayCycle := l.isOn() && linked && !s.nested
		mayFail := chainBase != 0 && (l.isOn() || linked) && !s.holds(l)
		if limit < 4 || !mayCycle && !mayFail {
			continue
		}
		t.followStatic(&s.graph, l, links, limit)
		if mayCycle {
			s.closeCycles(t, l, cycleBase, f)
		}
		if end := t.facts[l.opposite()]; mayFail && end != 0 {
			s.offer(proof{cost: costOf(chainBase, end.depth(), f), conclusion: l.opposite()})
		}
	}
}

// A cycle is a ring of literals, each of which implies the next. Either all its
// on nodes are true or all its off nodes are.
type cycle struct {
	literals []literal
	targets  []candidate
}

// closeCycles looks on the trail of an on literal for ways back to it.
func (s *search) closeCycles(t *trail, source literal, base Rating, f form) {
	links, v := f.links(), &s.vertices[source.node()]
	for _, last := range t.ons[1:] {
		cost := costOf(base, t.facts[last].depth()+1, f)
		if cost >= s.best.cost {
			return
		}
		for _, off := range s.rivalsOf(last, links) {
			closes := false
			for k := range (v.linked & links.strong).all {
				closes = closes || v.partners[k] == off.opposite()
			}
			if !closes {
				continue
			}
			path := s.ancestors(branch{t, last})
			if slices.Contains(path, off) {
				continue
			}
			if targets := s.cycleTargets(append(path, off)); targets != nil {
				s.best, s.cycle = proof{cost: cost, conclusion: noLiteral}, cycle{slices.Clone(path), targets}
				slices.Reverse(s.cycle.literals)
				s.cycle.literals = append(s.cycle.literals, off)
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
