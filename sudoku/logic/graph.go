package logic

import "fmt"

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

// A tally is the sum of oneNode+n over the nodes n of an item. So it shows when
// a single node is left, and which, and taking a node out is one subtraction.
type tally uint16

const (
	oneNode tally = 1 << 12
	// settled is a tally that no nine subtractions bring down to one node.
	settled tally = 1<<16 - 1
)

func (n node) tally() tally { return oneNode + tally(n) }

// A graph has the links between the candidates of a position that has no singles.
type graph struct {
	marks    marks
	vertices []vertex
	nodes    [numCandidates]node
	tallies  [numItems]tally
	// rivals holds the lists of vertices: the off literals of the nodes that share an item with each.
	rivals []literal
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
	g.marks, g.tallies = *m, [numItems]tally{}
	g.vertices, g.rivals = g.vertices[:0], g.rivals[:0]
	for c := range cell(numCells) {
		for d := range m.digits(c).all {
			c, n := c.with(digit(d)), node(len(g.vertices))
			g.nodes[c] = n
			g.vertices = append(g.vertices, vertex{candidate: c})
			for k, s := range &slots[c] {
				g.vertices[n].items[k] = s.item
				g.tallies[s.item] += n.tally()
			}
		}
	}
	for n := range g.vertices {
		v := &g.vertices[n]
		v.inCell = uint16(len(g.rivals))
		for k, s := range &slots[v.candidate] {
			others := m[s.item] &^ s.bit
			if others.single() {
				v.linked |= 1 << k
				v.partners[k] = node(g.tallies[s.item] - node(n).tally() - oneNode).on()
			}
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

func (g *graph) member(it item, place int) node { return g.nodes[members[it][place]] }
func (g *graph) candidate(l literal) candidate  { return g.vertices[l.node()].candidate }

// claim puts a literal into words.
func (g *graph) claim(l literal) string {
	c, verb := g.candidate(l), "is not"
	if l.isOn() {
		verb = "is"
	}
	return fmt.Sprintf("%v %s %v", c.cell(), verb, c.digit())
}
