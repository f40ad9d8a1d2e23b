package csp

import (
	"slices"

	"example.com/exactcover/sudoku/internal/primitive"
)

// An arc is one direction of a table.
type arc struct {
	from, to          variable
	forward, backward *mapping
}

// A mapping gives, for each four values and each set of those, the values that go with any of them.
type mapping struct {
	images [4][16]primitive.Set
	// reach is the most values that can leave the other cell less than all of them could.
	reach int
}

// newMapping returns the mapping of one direction of a relation, given the rows of both, for a variable with some values.
func newMapping(rows, reverse *[primitive.MaxValues]primitive.Set, own set) *mapping {
	m := new(mapping)
	for i := 0; own>>(4*i) != 0; i++ {
		for v, row := range rows[4*i:][:4] {
			for values := range 1 << v {
				m.images[i][1<<v|values] = m.images[i][values] | row
			}
		}
	}
	for others := m.image(own); others != 0; others &= others - 1 {
		m.reach = max(m.reach, (own &^ set(reverse[others.first()])).len())
	}
	return m
}

// image returns the values that go with any of some values.
func (m *mapping) image(values set) set {
	return set(m.images[0][values&15] | m.images[1][values>>4&15] | m.images[2][values>>8&15] | m.images[3][values>>12&15])
}

// A tableKey names the mappings of a relation.
type tableKey struct {
	forward  [primitive.MaxValues]primitive.Set
	from, to primitive.Set // the values of its variables
	differ   bool          // they are cells that see each other
}

// addTable must come after every group.
func (b *builder) addTable(x, y variable, r *primitive.Relation) {
	key := tableKey{r.Forward, primitive.Set(b.allValues), primitive.Set(b.allValues), false}
	if int(max(x, y)) < b.cells {
		key.differ = b.sees[x].has(y)
	} else {
		key.from, key.to = primitive.Set(b.initial[x]), primitive.Set(b.initial[y])
	}
	pair, known := b.mappings[key]
	if !known {
		left := *r
		for v := 0; key.differ && v < b.size; v++ {
			left.Forward[v] &^= 1 << v
			left.Backward[v] &^= 1 << v
		}
		pair = [...]*mapping{newMapping(&left.Forward, &left.Backward, set(key.from)), newMapping(&left.Backward, &left.Forward, set(key.to))}
		b.mappings[key] = pair
	}
	for _, a := range [...]arc{{x, y, pair[0], pair[1]}, {y, x, pair[1], pair[0]}} {
		b.initial[a.to] &= a.forward.image(b.initial[a.from]) // after which a domain beyond its reach tells nothing
		b.tables = append(b.tables, a)
	}
}

// addLink adds a table on variables that need not be cells. It is given the values of y that go with each of x.
func (b *builder) addLink(x, y variable, allowed func(v int) set) {
	var r primitive.Relation
	for values := b.initial[x]; values != 0; values &= values - 1 {
		v := values.first()
		r.Forward[v] = primitive.Set(allowed(v) & b.initial[y])
		for others := set(r.Forward[v]); others != 0; others &= others - 1 {
			r.Backward[others.first()] |= 1 << v
		}
	}
	b.addTable(x, y, &r)
}

// sortArcs gives each node its arcs.
func (b *builder) sortArcs() {
	for _, a := range b.tables {
		b.nodes[a.from].arcs.end++
		b.degrees[a.from] += 0.5
	}
	start := 0
	for x := range b.nodes {
		n := &b.nodes[x]
		n.reach, n.arcs, start = 1, span{start, start}, start+n.arcs.end
	}
	b.arcs = resize(b.arcs, start)
	for _, a := range b.tables {
		n := &b.nodes[a.from]
		b.arcs[n.arcs.end], n.arcs.end, n.reach = a, n.arcs.end+1, max(n.reach, a.forward.reach)
	}
	for x := range b.nodes {
		if n := &b.nodes[x]; n.reach > 1 {
			slices.SortStableFunc(b.arcs[n.arcs.start:n.arcs.end], func(a, other arc) int { return other.forward.reach - a.forward.reach })
		}
	}
}

// shareSight lets cells that tables make equal see all that any of them sees, and
// cells that a table makes different see each other.
func (b *builder) shareSight() {
	var equal []primitive.Table
	for _, t := range b.model.Tables {
		same, other := false, false
		for v, row := range t.Relation.Forward[:b.size] {
			same, other = same || row>>v&1 != 0, other || row&^(1<<v) != 0
		}
		if x, y := t.A, t.B; !same {
			b.sees[x].add(y)
			b.sees[y].add(x)
		} else if !other {
			equal = append(equal, t)
		}
	}
	for range 2 { // which is enough for all but long chains
		for _, t := range equal {
			b.seeAs(t.A, t.B)
			b.seeAs(t.B, t.A)
		}
	}
}

// seeAs lets x see the cells that y does.
func (b *builder) seeAs(x, y variable) {
	if b.sees[x].common(b.sees[y]) == b.sees[y].len() {
		return
	}
	for z := range b.sees[y].all() {
		if z != x {
			b.sees[x].add(z)
			b.sees[z].add(x)
		}
	}
}
