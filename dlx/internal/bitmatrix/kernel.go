package bitmatrix

import "math"

// A tier is a set of kernels. The portable ones, here and in planes.go, define what the others do.
type tier struct {
	name string
	// These are the costs of counting 64 options for 16 items and of a few operations on a plane.
	twoTilesCost, planeCost int

	strike func(m *matrix, child, parent state, rows []int32)
	choose func(m *matrix, s state) choice

	transpose      func(to, from *[lanes]uint64)
	barColors      func(p *planes, l *layout)
	findLive       func(p *planes, l *layout) int
	barUnsupported func(p *planes, s *supports)
	judge          func(p *planes, l *layout)
	findTakers     func(p *planes, l *layout, n int) int
	force          func(p *planes, l *layout, n int) int
	trim           func(p *planes, n int)
	spread         func(p *planes, picks []pick, n int) int
}

var portable = &tier{
	name: "portable", twoTilesCost: 20, planeCost: 8,
	strike: (*matrix).strike, choose: (*matrix).countAll,
	transpose: transpose, barColors: (*planes).barColors, findLive: (*planes).findLive, judge: (*planes).judge,
	barUnsupported: (*planes).barUnsupported, findTakers: (*planes).findTakers, force: (*planes).force,
	trim: (*planes).trim, spread: (*planes).spread,
}

// strike sets child, which may be parent, to parent less the given rows.
func (m *matrix) strike(child, parent state, rows []int32) {
	for w := 0; w < m.stride; w += 4 {
		p := (*[4]uint64)(parent[w:])
		a, b, c, d := p[0], p[1], p[2], p[3]
		for _, r := range rows {
			at := int(r)*m.stride + w
			row := m.rows[at : at+4 : at+4]
			a, b, c, d = a&^row[0], b&^row[1], c&^row[2], d&^row[3]
		}
		q := (*[4]uint64)(child[w:])
		q[0], q[1], q[2], q[3] = a, b, c, d
	}
}

// countAll returns the choice for s, and sets the keys of its open items. At a dead end, tiers may
// differ on those, on the item and on how far the branches are below one.
func (m *matrix) countAll(s state) choice {
	best := choice{noItem, math.MaxInt32}
	for item := range m.open(s).members() {
		branches := m.branches(s, int32(item))
		if m.keys[item] = branches<<m.shift | int32(item); branches <= 0 {
			return choice{int32(item), 0}
		} else if branches < best.branches {
			best = choice{int32(item), branches}
		}
	}
	if best.item == noItem {
		best.branches = 0
	}
	return best
}
