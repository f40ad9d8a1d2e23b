package logic

import (
	"slices"

	"example.com/exactcover/internal/turns"
)

// follow fills the trail of an assumption.
func (s *search) follow(l literal) *trail {
	t, limit := &s.trails[l], s.best.cost.nodes()
	if s.method == nishio {
		t = &s.trails[0] // its trails are not compared, and one stays in the cache
	}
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

// try follows an assumption dynamically, and considers its clash if it has one.
func (s *search) try(l literal) {
	t := s.follow(l)
	if t.clash != noLiteral {
		s.consider(proof{conclusion: l.opposite()}, contradiction, []branch{{t, t.clash.opposite()}, {t, t.clash}})
	}
	if l.isOn() && s.method != nishio {
		set := s.excluded.at(int(l.node()))
		for _, off := range t.offs {
			set.add(off.node())
		}
	}
}

// findDynamic follows every assumption, and looks for clashes and for what a
// set of assumptions, one of which is true, have in common.
func (s *search) findDynamic() {
	m := s.method
	s.excluded.reset(len(s.vertices), len(s.vertices))
	for l := range literal(2 * len(s.vertices)) {
		if m.plus && turns.Err(s.ctx) != nil {
			return
		}
		v := &s.vertices[l.node()]
		// Off and on are compared only in a cell of three or more; with two, that is the cell's own case.
		compared := m != nishio && v.linked&1 == 0
		switch {
		case m == nishio && s.holds(l):
			continue
		case l.isOn():
		case s.quick, !m.plus && v.linked&m.links.strong == 0, !compared && s.holds(l):
			continue
		}
		s.try(l)
		if !l.isOn() && compared {
			s.compare(proof{source: l.node()}, bothWays, []branch{{trail: &s.trails[l.opposite()]}, {trail: &s.trails[l]}}, nil)
		}
	}
	if m != nishio {
		s.compareItems(&s.excluded)
	}
}

// findEnough goes round the false candidates until one has a clash that is easy
// enough. If none has, it has done most of a full search, and completes that.
func (s *search) findEnough() {
	s.excluded.reset(len(s.vertices), len(s.vertices))
	first, _ := slices.BinarySearchFunc(s.vertices, s.resume, func(v vertex, c candidate) int { return int(v.candidate) - int(c) })
	for _, truth := range []bool{false, true} {
		for i := range s.vertices {
			l := node((first + i) % len(s.vertices)).on()
			if s.holds(l) != truth {
				continue
			}
			if s.try(l); s.best.cost.rating() <= s.enough || turns.Err(s.ctx) != nil {
				s.resume = s.candidate(l)
				return
			}
		}
	}
	s.compareItems(&s.excluded)
}

// compareItems compares the trails of the candidates of each item, if they
// exclude some node in common. Static trails are only followed then.
func (s *search) compareItems(excluded *nodeSets) {
	var buffer [9]branch
	var words, followed [maxWords]uint64
	common := nodeSet(words[:excluded.width])
	for n := range s.vertices {
		v := &s.vertices[n]
		// The scale's static chains pass over an item that begins in a cell of two candidates.
		if !s.method.dynamic && v.linked&1 != 0 {
			continue
		}
		for k, slot := range &slots[v.candidate] {
			places := s.marks[slot.item]
			if places&-places != slot.bit || !s.intersect(common, excluded, slot.item) {
				continue
			}
			branches, f := buffer[:0], everyPlace
			if k == 0 {
				f = everyDigit
			}
			for ; places != 0; places = places.rest() {
				member := s.member(slot.item, places.first())
				if !s.method.dynamic && !nodeSet(followed[:]).has(member) {
					nodeSet(followed[:]).add(member)
					s.follow(member.on())
				}
				branches = append(branches, branch{trail: &s.trails[member.on()]})
			}
			s.compare(proof{item: slot.item}, f, branches, common)
		}
	}
}

// intersect sets common to the intersection of the sets of an item's nodes, and reports whether it has any.
func (s *search) intersect(common nodeSet, sets *nodeSets, it item) bool {
	places := s.marks[it]
	copy(common, sets.at(int(s.member(it, places.first()))))
	for places = places.rest(); places != 0; places = places.rest() {
		var left uint64
		for w, word := range sets.at(int(s.member(it, places.first()))) {
			common[w] &= word
			left |= common[w]
		}
		if left == 0 {
			return false
		}
	}
	return true
}

// compare considers each literal that is on the trails of all the branches. Only
// the nodes of common can be off on all of them, if that is given.
func (s *search) compare(p proof, f form, branches []branch, common nodeSet) {
	for _, list := range [2][]literal{branches[0].ons, branches[0].offs} {
	literals:
		for _, l := range list {
			if common != nil && !l.isOn() && !common.has(l.node()) {
				continue
			}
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
