package logic

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
)

// A chain is told by its placements. What a placement rules out in its cell and
// its houses goes without saying, unless it is the end of the chain.

// claim puts a literal into words.
func (g *graph) claim(l literal) string {
	c, verb := g.candidate(l), "is not"
	if l.isOn() {
		verb = "is"
	}
	return fmt.Sprintf("%v %s %v", c.cell(), verb, c.digit())
}

// argument puts a proof into words.
func (s *search) argument(p proof, branches []branch) string {
	var text strings.Builder
	conclusion := s.claim(p.conclusion)
	switch p.cost.form() {
	case contradiction:
		t := branches[0].trail
		literals := slices.Concat(slices.Clone(s.ancestors(branches[0])), s.ancestors(branches[1]))
		return fmt.Sprintf("%s. But %s, so %s", s.tell(t, literals, t.clash), s.recall(t, t.clash.opposite()), conclusion)
	case xChain, mixedChain:
		b := branches[0]
		return fmt.Sprintf("%s. That defeats the assumption, so %s", s.tell(b.trail, s.ancestors(b), b.end), conclusion)
	case everyDigit:
		fmt.Fprintf(&text, "%v is %s. ", cell(p.item), join(s.marks[p.item].digits(), "or"))
	case everyPlace:
		fmt.Fprintf(&text, "In %v, %v goes in %s. ", p.item.house(), p.item.digit(), join(s.marks.cellsOf(p.item).list(), "or"))
	}
	for _, b := range branches {
		text.WriteString(s.tell(b.trail, s.ancestors(b), b.end) + ". ")
	}
	return text.String() + "In every case " + conclusion
}

// tell goes through some literals of a trail, from the assumption to end.
func (s *search) tell(t *trail, literals []literal, end literal) string {
	// A placement comes after the last elimination that it needs, and before the first that it makes.
	order := func(l literal) int {
		if l == end {
			return 2*len(t.offs) + 2
		} else if !l.isOn() {
			return 2*slices.Index(t.offs, l) + 1
		}
		last := -1
		if cause := t.facts[l].cause(); cause != assumed {
			for i := range s.marks[cause].all {
				if n := s.member(item(cause), i); n != l.node() {
					last = max(last, slices.Index(t.offs, n.off()))
				}
			}
		}
		return 2*last + 2
	}
	literals = slices.Clone(literals)
	slices.SortFunc(literals, func(a, b literal) int { return cmp.Or(order(a)-order(b), cmp.Compare(a, b)) })
	literals = slices.Compact(literals)
	var clauses []string
	told := map[int]bool{}
	for _, l := range literals[1:] {
		index, byLemma := t.lemmaOf(l)
		switch {
		case byLemma && told[index]:
			clauses = append(clauses, s.claim(l)+" (likewise)")
		case byLemma:
			told[index] = true
			clauses = append(clauses, fmt.Sprintf("%s [%s]", s.claim(l), t.lemmas[index].text))
		case l.isOn():
			clauses = append(clauses, s.placing(l, item(t.facts[l].cause())))
		case l == end:
			clauses = append(clauses, s.claim(l))
		}
	}
	if len(clauses) == 0 {
		return "It may be that " + s.claim(end)
	}
	return fmt.Sprintf("If %s, then %s", s.claim(literals[0]), join(clauses, "and so"))
}

// recall names the earlier side of a clash.
func (s *search) recall(t *trail, l literal) string {
	switch cause := t.facts[l].cause(); {
	case cause == assumed:
		return "we assumed that " + s.claim(l)
	case !l.isOn() && cause < firstLemma:
		return fmt.Sprintf("that cannot be when %s", s.claim(literal(cause)))
	}
	return "we found that " + s.claim(l)
}

func (g *graph) placing(on literal, it item) string {
	if it.isCell() {
		return g.claim(on) + " (its last candidate)"
	}
	return fmt.Sprintf("%s (the last place in %v)", g.claim(on), it.house())
}

// cycleArgument puts the best proof, a cycle, into words.
func (s *search) cycleArgument() string {
	var sides [2][]string
	for _, l := range s.cycle.literals {
		sides[l&1] = append(sides[l&1], s.claim(l.node().on()))
	}
	slices.Reverse(sides[1])
	return fmt.Sprintf("If %s, then in turn %s. If not, then in turn %s. Either way, each eliminated candidate sees its digit in one of these cells",
		sides[0][0], join(sides[0][1:], "and"), join(sides[1], "and"))
}

// move returns the best proof of the outermost search as a move, or nil.
func (s *search) move() *move {
	p := s.best
	if p.cost == noProof {
		return nil
	}
	m := &move{technique: s.method.technique, rating: p.cost.rating()}
	if p.conclusion == noLiteral {
		m.technique, m.targets = map[form]Technique{xChain: XCycle, yChain: YCycle, mixedChain: Cycle}[p.cost.form()], s.cycle.targets
		m.explain = func() (string, cellSet) { return s.cycleArgument() + ".", s.cellsOn(s.cycle.literals) }
		return m
	}
	switch {
	case s.method.plus:
		m.technique = dynamicTechnique(m.rating - lengthRating(p.cost.nodes()))
	case p.cost.form() == xChain:
		m.technique = XChain
	case p.cost.form() == everyPlace && s.method == multiple:
		m.technique = RegionForcingChains
	}
	m.places, m.targets = p.conclusion.isOn(), []candidate{s.candidate(p.conclusion)}
	m.explain = func() (reason string, cells cellSet) {
		branches := s.branches(p, nil)
		if s.method.plus {
			s.retrace(branches)
		}
		for _, b := range branches {
			cells = cells.or(s.cellsOn(s.ancestors(b)))
		}
		return s.argument(p, branches) + ".", cells
	}
	return m
}

func dynamicTechnique(lowest Rating) Technique {
	switch lowest {
	case dynamicChains.lowest:
		return DynamicChains
	case dynamicPlus.lowest:
		return DynamicChainsPlus
	}
	return NestedChains
}

// retrace follows the assumptions of some branches again, to get the text of their lemmas.
func (s *search) retrace(branches []branch) {
	s.wordy, s.ctx = true, context.WithoutCancel(s.ctx) // half a trail could not be told
	for l := range s.trails {
		if slices.ContainsFunc(branches, func(b branch) bool { return b.trail == &s.trails[l] }) {
			s.best.cost = noProof
			s.follow(literal(l))
		}
	}
	s.wordy = false
}

func (g *graph) cellsOn(literals []literal) (cells cellSet) {
	for _, l := range literals {
		cells.add(g.candidate(l).cell())
	}
	return cells
}
