package bitmatrix

import (
	"math"
	"math/bits"
)

// A tier is a set of kernels. This file has the portable ones, which define
// what the others do.
type tier uint8

const (
	portable tier = iota
	avx2
	avx512
)

func (t tier) String() string { return [...]string{"portable", "avx2", "avx512"}[t] }

// strikePortable sets child, which may be parent, to parent less the given rows.
func (m *matrix) strikePortable(child, parent state, rows []int32) {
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

// choosePortable returns the choice for s. At a dead end, tiers may differ on
// the item and on how far the branches are below one.
func (m *matrix) choosePortable(s state) choice {
	best := choice{noItem, math.MaxInt32}
	live, rows, seeds, stride, shift := m.live(s), m.rows, m.seeds, m.stride, m.shift&31
	for w, open := range m.open(s) {
		for ; open != 0; open &= open - 1 {
			item := w<<6 + bits.TrailingZeros64(open)
			branches, row := seeds[item]>>shift, rows[item*stride:][:len(live)]
			for i, word := range live {
				branches += int32(bits.OnesCount64(word & row[i]))
			}
			if branches <= 0 {
				return choice{int32(item), 0}
			}
			if branches < best.branches {
				best = choice{int32(item), branches}
			}
		}
	}
	if best.item == noItem {
		best.branches = 0
	}
	return best
}

// splitPortable takes the first branch of each node, and puts the children
// after the last node. The nodes that have more branches lose that option and
// move to the front; it returns their number.
func (m *matrix) splitPortable(states []uint64, choices []choice) (kept int) {
	for i, c := range choices {
		s := m.stateIn(states, i)
		option := s.firstShared(m.row(c.item), 0)
		m.strikePortable(m.stateIn(states, len(choices)+i), s, m.entriesOf(option))
		if c.branches > 1 {
			s.remove(option)
			copy(m.stateIn(states, kept), s)
			choices[kept] = choice{c.item, c.branches - 1}
			kept++
		}
	}
	return kept
}

// siftPortable copies the nodes that have branches, to a place no later than
// where they are. It returns their number and the number of solutions.
func (m *matrix) siftPortable(toStates []uint64, toChoices []choice, states []uint64, choices []choice) (alive, solved int) {
	for i, c := range choices {
		if c.branches > 0 {
			copy(m.stateIn(toStates, alive), m.stateIn(states, i))
			toChoices[alive] = c
			alive++
		} else if c.item == noItem {
			solved++
		}
	}
	return alive, solved
}

func (m *matrix) chooseAllPortable(states []uint64, choices []choice) {
	for i := range choices {
		choices[i] = m.choosePortable(m.stateIn(states, i))
	}
}

func (m *matrix) stateIn(states []uint64, i int) state { return states[i*m.stride:][:m.stride] }
