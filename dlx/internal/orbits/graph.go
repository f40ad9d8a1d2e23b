package orbits

import (
	"slices"

	"example.com/exactcover/cover"
	"example.com/exactcover/dlx/internal/sets"
)

// A graph is a problem as a hypergraph. It has a *row* for each item that still bears on
// anything, and for each colour of such an item. Each live option is an *edge* of some rows.
// A symmetry is a permutation of the rows that keeps their labels, owners and edges.
type graph struct {
	sets   *sets.Sets
	labels coloring // per row: its bounds
	owners []int32  // per row: that of the item if it is a colour, and otherwise itself

	edgeOf       []int32 // per live option
	starts, rows []int32 // edge e has rows[starts[e]:starts[e+1]]
	// twins has, per edge, the first with the same rows, and copies says of that how many there are.
	twins, copies []int32
	edges         edgeTable

	rowOf []int32 // scratch, per entry
	marks []int   // scratch, per row
	mark  int

	spend   func(work int) bool
	stopped bool
}

func (g *graph) rowsOf(edge int32) []int32 { return g.rows[g.starts[edge]:g.starts[edge+1]] }

// pay accounts for a pass over so many entries.
func (g *graph) pay(entries int) { g.stopped = g.stopped || !g.spend(100+2*entries) }

func (g *graph) build() {
	s := g.sets
	g.numberRows()
	g.edgeOf, g.starts, g.rows = sets.Resize(g.edgeOf, s.NumOptions()), append(g.starts[:0], 0), slices.Grow(g.rows[:0], len(s.Members))
	for option := range sets.Option(s.NumOptions()) {
		if !s.IsLive(option) {
			continue
		}
		for _, row := range g.rowOf[s.Starts[option]:s.Starts[option+1]] {
			if row != sets.None {
				g.rows = append(g.rows, row)
			}
		}
		g.edgeOf[option], g.starts = int32(len(g.starts)-1), append(g.starts, int32(len(g.rows)))
	}
	n := len(g.starts) - 1
	g.twins, g.copies, g.marks = sets.Resize(g.twins, n), make([]int32, n), sets.Resize(g.marks, len(g.labels))
	g.edges.reset(n)
	for edge := range int32(n) {
		slot := g.slotOf(g.rowsOf(edge))
		if *slot == sets.None {
			*slot = edge
		}
		g.twins[edge] = *slot
		g.copies[*slot]++
	}
	g.pay(len(s.Matrix.Items) + 12*len(s.Members))
}

func (g *graph) numberRows() {
	s := g.sets
	g.labels, g.owners, g.rowOf = g.labels[:0], g.owners[:0], sets.Resize(g.rowOf, len(s.Entries))
	colorRows := make([]int32, len(s.Matrix.ColorItems)+1)
	for i := range int32(len(s.Items)) {
		owner := int32(sets.None)
		if it := &s.Items[i]; s.Joins(i) {
			owner = int32(len(g.labels))
			g.labels, g.owners = append(g.labels, uint64(it.Need())<<32|uint64(min(it.Room, it.Size()))), append(g.owners, owner)
		}
		for _, entry := range s.Live(i) {
			color := s.Color(entry)
			if g.rowOf[entry] = owner; owner == sets.None || color == cover.NoColor {
				continue
			}
			if colorRows[color] == 0 {
				colorRows[color], g.labels, g.owners = int32(len(g.labels)), append(g.labels, 0), append(g.owners, owner)
			}
			g.rowOf[entry] = colorRows[color]
		}
	}
}

// An edgeTable is a hash table of edges by their rows. An empty slot has None.
type edgeTable []int32

func (t *edgeTable) reset(edges int) {
	*t = sets.Resize(*t, 2*edges+1)
	for slot := range *t {
		(*t)[slot] = sets.None
	}
}

// slotOf returns the slot of the edge that has just those rows, or else an empty one.
func (g *graph) slotOf(rows []int32) *int32 {
	var hash uint64
	g.mark++
	for _, row := range rows {
		hash, g.marks[row] = hash+mix(uint64(row)), g.mark
	}
	for slot := int(hash >> 32 * uint64(len(g.edges)) >> 32); ; slot++ {
		if slot == len(g.edges) {
			slot = 0
		}
		if edge := g.edges[slot]; edge == sets.None || g.areMarked(g.rowsOf(edge), len(rows)) {
			return &g.edges[slot]
		}
	}
}

// areMarked reports whether some rows are just the n that are marked.
func (g *graph) areMarked(rows []int32, n int) bool {
	for _, row := range rows {
		if g.marks[row] != g.mark {
			return false
		}
	}
	return len(rows) == n
}

// check returns nil if a permutation of the rows is a symmetry, and then sets the image of each edge.
// Otherwise it returns some rows of which at least one is mapped wrongly. An empty edge is its own image.
func (g *graph) check(to, images []int32) (wrong []int32) {
	for row, image := range to {
		if owner := g.owners[row]; g.labels[row] != g.labels[image] || to[owner] != g.owners[image] {
			return []int32{int32(row), owner}
		}
	}
	var mapped []int32
	for edge := range int32(len(images)) {
		mapped = mapped[:0]
		for _, row := range g.rowsOf(edge) {
			mapped = append(mapped, to[row])
		}
		if images[edge] = *g.slotOf(mapped); images[edge] == sets.None || g.copies[images[edge]] != g.copies[g.twins[edge]] {
			return g.rowsOf(edge)
		}
	}
	g.pay(4 * len(g.rows))
	return nil
}
