package bitmatrix

import "math/bits"

// A remainder lists the open items and the live options of a node, in the order that a copy is to have.
type remainder struct {
	node           state
	items, options []int32
}

// remainder returns that of s, in the order of m. It is valid until the next call.
func (m *matrix) remainder(s state) *remainder {
	r := &m.listed
	r.node, r.items, r.options = s, m.open(s).list(r.items), m.live(s).list(r.options)
	return r
}

// shrink returns a matrix of just a remainder. It is valid until m shrinks again, and its start stands for the node.
func (m *matrix) shrink(rest *remainder) *matrix {
	if m.smaller == nil {
		m.smaller = &matrix{}
	}
	m.smaller.adopt(m, rest)
	m.smaller.fill()
	return m.smaller
}

// adopt gives m a remainder of another matrix, but no bit sets.
func (m *matrix) adopt(from *matrix, rest *remainder) {
	// Each row's number in the smaller matrix, plus one; 0 until it is met, and -1 if it is left out.
	from.renamed = zeroed(from.renamed, len(from.owners))
	m.tier, m.bounded, m.shift = from.tier, from.bounded, from.shift
	m.owners, m.room, m.colorRows = m.owners[:0], m.room[:0], 0
	m.adoptItems(from, rest.items)
	m.adoptOptions(from, rest.options, from.live(rest.node))
	m.stride = strideFor(len(m.options), len(m.items))
}

func (m *matrix) adoptItems(from *matrix, items []int32) {
	m.items, m.seeds = m.items[:0], sized(m.seeds, lanesFor(len(items)))
	for _, item := range items {
		r := m.adoptRow(from, item)
		m.items = append(m.items, from.items[item])
		m.seeds[r] = from.seeds[item] - item + r
	}
}

func (m *matrix) adoptOptions(from *matrix, options []int32, live state) {
	m.options, m.starts = sized(m.options, len(options)), sized(m.starts, len(options)+1)
	entries := 0
	for k, option := range options {
		m.options[k], entries = from.options[option], entries+len(from.entriesOf(int(option)))
	}
	m.entries = sized(m.entries, entries)
	to, renamed, end := m.entries, from.renamed, int32(0)
	for k, option := range options {
		for _, r := range from.entriesOf(int(option)) {
			if renamed[r] == 0 {
				if from.isIdle(r, live) {
					renamed[r] = -1
				} else {
					m.adoptRow(from, r)
				}
			}
			to[end] = renamed[r] - 1
			end += 1 + renamed[r]>>31 // stays put for a row that is left out, without a branch
		}
		m.starts[k+1] = end
	}
	m.entries = to[:end]
}

// isIdle reports whether a row that is no open item's can rule nothing out any more. That is so of
// a colour that is settled, and of an item with room for all its live options.
func (m *matrix) isIdle(r int32, live state) bool {
	room := m.roomOf(r)
	if m.owners[r] != noRow {
		room = 0
	}
	for w, word := range m.row(r)[:len(live)] {
		if room -= bits.OnesCount64(word & live[w]); room < 0 {
			return false
		}
	}
	return true
}

// adoptRow returns the number in m of a row of from, giving it one if need be.
func (m *matrix) adoptRow(from *matrix, r int32) int32 {
	if from.renamed[r] == 0 {
		owner := from.owners[r]
		if owner != noRow {
			owner = m.adoptRow(from, owner)
			m.colorRows++
		}
		m.owners = append(m.owners, owner)
		if m.bounded {
			m.room = append(m.room, from.room[r])
		}
		from.renamed[r] = int32(len(m.owners))
	}
	return from.renamed[r] - 1
}
