//go:build !purego

package bitmatrix

const laneShift = 6 // as in _gen/lanes.go

// countInLanes is a bulk count that gives each 32-bit lane of AVX-512 a node of its
// own, which leaves no scalar work per node. The stack is in planes: the keys of
// all the nodes, then the two halves of their open items, then each half of
// their live options. A key is branches<<laneShift | item.
func (w *bulkCounter) countInLanes(m *matrix, s state, c choice, budget, enough uint64) subtotal {
	halves := ceilDiv(len(m.options), 32)
	if len(m.effects) == 0 {
		m.fillEffects(halves)
	}
	w.planes[0] = uint32(c.branches<<laneShift | c.item)
	m.scatter(w.planes[laneNodes:], laneNodes, s, halves)
	top, nodes, guesses, solutions := countLanes(&w.planes[0], &m.tiles[0], &m.effects[0], &m.rows[0], &m.seeds[0],
		m.stride*8, halves, ceilDiv(len(m.items), blockItems), m.shortest, budget, enough)
	return subtotal{solutions: solutions, nodes: nodes, guesses: guesses, complete: top == 0}
}

// fillEffects works out the state that each option leaves, and lays those out
// in planes of 32 options, each of which one permutation can index.
func (m *matrix) fillEffects(halves int) {
	var all, spared [8]uint64
	fillBelow(all[:], 8*64)
	size := 32 * (2 + halves)
	m.effects = sized(m.effects, halves*size)
	for option := range m.options {
		m.strike(spared[:], all[:], m.entriesOf(option))
		m.scatter(m.effects[option/32*size+option%32:], 32, spared[:], halves)
	}
}

// scatter writes the halves of s, open items first, a given distance apart.
func (m *matrix) scatter(to []uint32, apart int, s state, halves int) {
	open := s[m.liveWords]
	to[0], to[apart] = uint32(open), uint32(open>>32)
	for half := range halves {
		to[(2+half)*apart] = s.half(half)
	}
}
