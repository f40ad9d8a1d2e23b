package csp

import "example.com/exactcover/sudoku/internal/primitive"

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

func newMapping(rows *[primitive.MaxValues]primitive.Set, own set) *mapping {
	m := new(mapping)
	for i := range m.images {
		for values, images := 1, &m.images[i]; values < len(images); values++ {
			images[values] = images[values&(values-1)] | rows[4*i+set(values).first()]
		}
	}
	for others := m.image(own); others != 0; others &= others - 1 {
		against := 0
		for values := own; values != 0; values &= values - 1 {
			against += int(^rows[values.first()] >> others.first() & 1)
		}
		m.reach = max(m.reach, against)
	}
	return m
}

// image returns the values that go with any of some values.
func (m *mapping) image(values set) set {
	return set(m.images[0][values&15] | m.images[1][values>>4&15] | m.images[2][values>>8&15] | m.images[3][values>>12&15])
}

// A tableKey names the mappings of a relation.
type tableKey struct {
	relation *primitive.Relation
	differ   bool // its cells see each other
}

// addTable must come after every group.
func (b *builder) addTable(x, y variable, r *primitive.Relation) {
	key := tableKey{r, b.sees[x].has(y)}
	pair, known := b.mappings[key]
	if !known {
		left := *r
		for v := 0; key.differ && v < b.size; v++ {
			left.Forward[v] &^= 1 << v
			left.Backward[v] &^= 1 << v
		}
		pair = [...]*mapping{newMapping(&left.Forward, b.allValues), newMapping(&left.Backward, b.allValues)}
		b.mappings[key] = pair
	}
	b.addArcs(x, y, pair[0], pair[1])
}

// A linkKey names the mappings of a table on variables that need not be cells.
type linkKey struct {
	banned   [primitive.MaxValues]set // per value of the first, those that the second may not have
	from, to set
}

func (b *builder) addLink(x, y variable, banned *[primitive.MaxValues]set) {
	key := linkKey{*banned, b.initial[x], b.initial[y]}
	pair, known := b.links[key]
	if !known {
		r := primitive.NewRelation(primitive.MaxValues, func(u, v int) bool { return banned[u-1]>>(v-1)&1 == 0 })
		pair = [...]*mapping{newMapping(&r.Forward, key.from), newMapping(&r.Backward, key.to)}
		b.links[key] = pair
	}
	b.addArcs(x, y, pair[0], pair[1])
}

func (b *builder) addArcs(x, y variable, forward, backward *mapping) {
	for _, a := range [...]arc{{x, y, forward, backward}, {y, x, backward, forward}} {
		b.initial[a.to] &= a.forward.image(b.initial[a.from]) // after which a domain beyond its reach tells nothing
		b.arcsFrom[a.from] = append(b.arcsFrom[a.from], int32(len(b.arcs)))
		b.arcs = append(b.arcs, a)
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
		if x, y := variable(t.A), variable(t.B); !same {
			b.sees[x].add(y)
			b.sees[y].add(x)
		} else if !other {
			equal = append(equal, t)
		}
	}
	for range 2 { // which is enough for all but long chains
		for _, t := range equal {
			b.seeAs(variable(t.A), variable(t.B))
			b.seeAs(variable(t.B), variable(t.A))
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
