package logic

import (
	"math/bits"
	"slices"
)

// A node is a candidate of one position. Nodes are numbered without gaps, which
// keeps the tables of a propagation small.
type node uint16

// A literal says that a node is on (true) or off (false).
type literal uint16

func (n node) on() literal          { return literal(n << 1) }
func (n node) off() literal         { return literal(n<<1 | 1) }
func (l literal) node() node        { return node(l >> 1) }
func (l literal) isOn() bool        { return l&1 == 0 }
func (l literal) opposite() literal { return l ^ 1 }

// A graph has the links between the candidates of a position that has no singles.
type graph struct {
	marks    marks
	vertices []vertex
	nodes    [numCandidates]node
	tallies  [numItems]tally
	// rivals holds the lists of vertices: the off literals of the nodes that share an item with each.
	rivals []literal
	reach  reach
}

type vertex struct {
	candidate candidate
	items     [4]item
	// Its rivals are those from inCell to end. Those before inHouses are in its cell.
	inCell, inHouses, end uint16
	// partners are the other nodes of its items that have just two.
	partners [4]literal
	// linked has a bit for each of those items.
	linked mask
}

func (g *graph) build(m *marks) {
	g.marks, g.tallies, g.reach.known = *m, [numItems]tally{}, false
	g.vertices, g.rivals = g.vertices[:0], g.rivals[:0]
	for c := range cell(numCells) {
		for digits := m.digits(c); digits != 0; digits = digits.rest() {
			c, n := c.with(digit(digits.first())), node(len(g.vertices))
			s := &slots[c]
			g.nodes[c] = n
			g.vertices = append(g.vertices, vertex{candidate: c, items: [4]item{s[0].item, s[1].item, s[2].item, s[3].item}})
			for k := range s {
				g.tallies[s[k].item] += n.tally()
			}
		}
	}
	for it, places := range m {
		if places.len() == 2 {
			a, b := g.member(item(it), places.first()), g.member(item(it), places.rest().first())
			k := item(it).kind()
			g.vertices[a].partners[k], g.vertices[b].partners[k] = b.on(), a.on()
			g.vertices[a].linked |= 1 << k
			g.vertices[b].linked |= 1 << k
		}
	}
}

// listRivals completes the graph. Most nested searches end before they need it.
func (g *graph) listRivals() {
	if len(g.rivals) > 0 {
		return
	}
	for n := range g.vertices {
		v := &g.vertices[n]
		v.inCell = uint16(len(g.rivals))
		for k, s := range &slots[v.candidate] {
			others := g.marks[s.item] &^ s.bit
			if k >= 2 {
				others &^= firstRun << (s.bit.first() / 3 * 3) // the box has listed these
			}
			for ; others != 0; others = others.rest() {
				g.rivals = append(g.rivals, g.member(s.item, others.first()).off())
			}
			if k == 0 {
				v.inHouses = uint16(len(g.rivals))
			}
		}
		v.end = uint16(len(g.rivals))
	}
}

// sees reports whether two nodes exclude each other by the given links.
func (g *graph) sees(m, n node, links links) bool {
	a, b := &g.vertices[m].items, &g.vertices[n].items
	return m != n && (a[0] != b[0] || !links.oneDigit) && (a[0] == b[0] || a[1] == b[1] || a[2] == b[2] || a[3] == b[3])
}

func (g *graph) member(it item, place int) node { return g.nodes[members[it][place]] }
func (g *graph) candidate(l literal) candidate  { return g.vertices[l.node()].candidate }

// A nodeSet has a bit for each node of a graph.
type nodeSet []uint64

const maxWords = (numCandidates + 63) / 64

func (s nodeSet) add(n node)      { s[n/64] |= 1 << (n % 64) }
func (s nodeSet) has(n node) bool { return s[n/64]>>(n%64)&1 != 0 }

// nodeSets is a row of sets in one block of memory.
type nodeSets struct {
	words []uint64
	width int
}

func (s *nodeSets) reset(sets, nodes int) {
	s.width = (nodes + 63) / 64
	s.words = slices.Grow(s.words[:0], sets*s.width)[:sets*s.width]
	clear(s.words)
}

func (s *nodeSets) at(i int) nodeSet { return s.words[i*s.width:][:s.width] }

// A reach has, for each node, the nodes that static chains switch off when it is
// on. That is far cheaper than the chains themselves, and shows which few of them
// are worth following.
type reach struct {
	nodeSets
	items nodeSets
	known bool
}

func (r *reach) compute(g *graph) {
	if r.known {
		return
	}
	r.known = true
	r.reset(len(g.vertices), len(g.vertices))
	r.items.reset(numItems, len(g.vertices))
	var buffers [2][maxWords]uint64
	linked, todo := nodeSet(buffers[0][:r.width]), nodeSet(buffers[1][:r.width])
	for n := range g.vertices {
		v := &g.vertices[n]
		for _, it := range &v.items {
			r.items.at(int(it)).add(node(n))
		}
		if v.linked != 0 {
			linked.add(node(n))
		}
	}
	// Each set begins as the node's rivals, and they are completed in turn.
	for n := range g.vertices {
		items, set := &g.vertices[n].items, r.at(n)
		a, b, c, d := r.items.at(int(items[0])), r.items.at(int(items[1])), r.items.at(int(items[2])), r.items.at(int(items[3]))
		for w := range set {
			set[w] = a[w] | b[w] | c[w] | d[w]
		}
		set[n/64] &^= 1 << (n % 64)
	}
	for n := range g.vertices {
		set := r.at(n)
		for w := range set {
			todo[w] = set[w] & linked[w]
		}
		r.complete(g, node(n), todo, linked)
	}
}

// complete adds to the set of n all that follows from the nodes of todo being off.
func (r *reach) complete(g *graph, n node, todo, linked nodeSet) {
	set := r.at(int(n))
	for word := 0; word < len(todo); {
		if todo[word] == 0 {
			word++
			continue
		}
		v := &g.vertices[word*64+bits.TrailingZeros64(todo[word])]
		todo[word] &= todo[word] - 1
		for kinds := v.linked; kinds != 0; kinds = kinds.rest() {
			on := v.partners[kinds.first()&3].node()
			more := r.at(int(on))
			if on < n { // that set is complete
				for w, m := range more {
					set[w], todo[w] = set[w]|m, todo[w]&^m
				}
			} else if on > n {
				for w, m := range more {
					set[w], todo[w] = set[w]|m, todo[w]|m&^set[w]&linked[w]
				}
				word = 0
			}
		}
	}
}

// mayFail reports false if no static chain leads from l to its opposite.
func (r *reach) mayFail(g *graph, l literal) bool {
	n := l.node()
	if v := &g.vertices[n]; !l.isOn() {
		if v.linked == 0 {
			return false
		}
		n = v.partners[v.linked.first()&3].node()
	}
	return r.at(int(n)).has(n)
}
