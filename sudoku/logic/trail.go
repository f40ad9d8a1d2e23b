package logic

import "slices"

// A trail is what follows from one assumption, with the first cause that was
// found for each literal. Ratings count the nodes of these very proofs, not of
// the shortest, so the order of propagation is part of the scale: breadth first,
// and a node that goes on switches off its cell, box, row and column in that order.
type trail struct {
	facts     []fact // by literal
	ons, offs []literal
	// clash is a literal that was reached after its opposite, or noLiteral.
	clash  literal
	lemmas []lemma
	// rounds counts the nested searches that it has used.
	rounds int
	// premises holds the lists of the lemmas.
	premises []literal
}

const noLiteral literal = 1<<16 - 1

// A fact is zero for a literal that was not reached. Otherwise its low half is
// a cause, and its high half is the length of a path from the assumption, in nodes.
type fact uint32

// The cause of an on literal is the item in which it is the last node. That of an
// off literal is the on literal that excludes it, or firstLemma plus a lemma's index.
const (
	assumed    = 1<<16 - 1
	firstLemma = 2 * numCandidates
)

func (f fact) cause() int          { return int(f & 0xffff) }
func (f fact) depth() int          { return int(f >> 16) }
func (f fact) then(cause int) fact { return f&^0xffff + 1<<16 | fact(cause) }

func (t *trail) start(g *graph, assumption literal) {
	g.listRivals()
	n := len(g.vertices)
	t.facts = slices.Grow(t.facts[:0], 2*n)[:2*n]
	clear(t.facts)
	t.ons, t.offs = slices.Grow(t.ons[:0], n), slices.Grow(t.offs[:0], n+1)
	t.clash, t.rounds, t.lemmas, t.premises = noLiteral, 0, t.lemmas[:0], t.premises[:0]
	t.add(assumption, fact(0).then(assumed))
}

func (t *trail) add(l literal, f fact) {
	t.facts[l] = f
	if l.isOn() {
		t.ons = append(t.ons, l)
	} else {
		t.offs = append(t.offs, l)
	}
}

func (t *trail) reached(l literal) bool { return t.facts[l] != 0 && l != t.clash }

// exclude switches off the rivals of an on literal.
func (t *trail) exclude(on literal, rivals []literal) {
	facts, f := t.facts, t.facts[on].then(int(on))
	offs, n := t.offs[:cap(t.offs)], len(t.offs)
	for _, l := range rivals {
		// Whether a rival is new cannot be predicted, so this has no branch.
		isNew := fact((uint64(facts[l]) - 1) >> 63)
		facts[l] |= f & -isNew
		offs[n] = l
		n += int(isNew)
	}
	t.offs = t.offs[:n]
}

// links says which links a chain may use.
type links struct {
	// strong has a bit for each kind of item, as in [slots].
	strong   mask
	oneDigit bool
}

var (
	xLinks   = links{0b1110, true}
	yLinks   = links{0b0001, false}
	allLinks = links{0b1111, false}
)

func (g *graph) rivalsOf(on literal, links links) []literal {
	v := &g.vertices[on.node()]
	if links.oneDigit {
		return g.rivals[v.inHouses:v.end]
	}
	return g.rivals[v.inCell:v.end]
}

// followStatic follows the links of the position itself, as far as the depth limit.
func (t *trail) followStatic(g *graph, assumption literal, links links, limit int) {
	t.start(g, assumption)
	if assumption.isOn() {
		t.exclude(assumption, g.rivalsOf(assumption, links))
	}
	for i := 0; i < len(t.offs); i++ {
		off := t.offs[i]
		v, f := &g.vertices[off.node()], t.facts[off]
		if f.depth() >= limit {
			return
		}
		for kinds := v.linked & links.strong; kinds != 0; kinds = kinds.rest() {
			k := kinds.first() & 3
			if on := v.partners[k]; t.facts[on] == 0 {
				t.facts[on] = f.then(int(v.items[k]))
				t.ons = append(t.ons, on)
				if f.depth()+1 < limit {
					t.exclude(on, g.rivalsOf(on, links))
				}
			}
		}
	}
}

// A tally is the sum of oneNode+n over the nodes n of an item. So it shows when
// a single node is left, and which, and taking a node out is one subtraction.
type tally uint16

const (
	oneNode tally = 1 << 12
	// settled is a tally that no nine subtractions bring down to one node.
	settled tally = 1<<16 - 1
)

func (n node) tally() tally { return oneNode + tally(n) }

// A propagation follows an assumption dynamically: it also uses the singles
// that arise as nodes go off.
type propagation struct {
	*trail
	graph   *graph
	links   links
	tallies [numItems]tally
	// These count the ons and offs whose consequences have been drawn.
	onsDone, offsDone int
}

var settledCells = slices.Repeat([]tally{settled}, numCells)

func (p *propagation) start(t *trail, g *graph, assumption literal, links links) {
	t.start(g, assumption)
	p.trail, p.graph, p.links, p.tallies, p.onsDone, p.offsDone = t, g, links, g.tallies, 0, 0
	if links.oneDigit {
		copy(p.tallies[:], settledCells)
	}
}

// run draws consequences, and reports whether they ran out. It stops early at a
// clash, or at the depth limit.
func (p *propagation) run(limit int) (stalled bool) {
	t, vertices, tallies := p.trail, p.graph.vertices, &p.tallies
	for {
		for ; p.onsDone < len(t.ons); p.onsDone++ {
			on := t.ons[p.onsDone]
			rivals := p.graph.rivalsOf(on, p.links)
			if p.onsDone+1 < len(t.ons) && p.clashAmong(on, rivals) {
				return false
			}
			t.exclude(on, rivals)
			items := &vertices[on.node()].items
			tallies[items[0]], tallies[items[1]], tallies[items[2]], tallies[items[3]] = settled, settled, settled, settled
		}
		off, found := p.nextSingle()
		if !found {
			return true
		}
		f := t.facts[off]
		if f.depth() >= limit {
			return false
		}
		for _, it := range &vertices[off.node()].items {
			if tallies[it] >= 2*oneNode {
				continue
			}
			on := node(tallies[it] - oneNode).on()
			if t.facts[on] != 0 {
				continue
			}
			t.facts[on] = f.then(int(it))
			if t.facts[on.opposite()] != 0 {
				t.clash = on
				return false
			}
			t.ons = append(t.ons, on)
		}
	}
}

// nextSingle takes off nodes out of their items until one of those has a single node left.
func (p *propagation) nextSingle() (off literal, found bool) {
	vertices, tallies := p.graph.vertices, &p.tallies
	for i, off := range p.offs[p.offsDone:] {
		items, n := &vertices[off.node()].items, off.node().tally()
		a, b, c, d := tallies[items[0]]-n, tallies[items[1]]-n, tallies[items[2]]-n, tallies[items[3]]-n
		tallies[items[0]], tallies[items[1]], tallies[items[2]], tallies[items[3]] = a, b, c, d
		if min(a, b, c, d) < 2*oneNode {
			p.offsDone += i + 1
			return off, true
		}
	}
	p.offsDone = len(p.offs)
	return 0, false
}

// clashAmong looks for a rival that is on. Only one that still awaits its turn can be.
func (p *propagation) clashAmong(on literal, rivals []literal) bool {
	for i, off := range rivals {
		if p.facts[off.opposite()] != 0 {
			p.exclude(on, rivals[:i])
			p.facts[off], p.clash = p.facts[on].then(int(on)), off
			return true
		}
	}
	return false
}
