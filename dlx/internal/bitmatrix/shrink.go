package bitmatrix

import "math/bits"

// shrink returns a matrix of just the live options and open items of s, the items in the given order.
// It is valid until m shrinks again, and its start is the state that stands for s.
func (m *matrix) shrink(s state, items []int32) *matrix {
	if m.smaller == nil {
		m.smaller = &matrix{}
	}
	m.smaller.adopt(m, s, items)
	m.smaller.fill()
	return m.smaller
}

// adopt gives m the live options and open items that s has in another matrix, but no bit sets.
func (m *matrix) adopt(from *matrix, s state, items []int32) {
	// Each row's number in the smaller matrix, plus one; 0 until it is met, and -1 if it is left out.
	from.renamed = zeroed(from.renamed, len(from.owners))
	m.tier, m.bounded, m.shift = from.tier, from.bounded, from.shift
	m.owners, m.room, m.colorRows = m.owners[:0], m.room[:0], 0
	m.adoptItems(from, items)
	m.adoptOptions(from, from.live(s))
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

func (m *matrix) adoptOptions(from *matrix, live state) {
	m.options = sized(m.options, live.count())
	m.starts = sized(m.starts, len(m.options)+1)
	entries, renamed := sized(m.entries, len(from.entries)), from.renamed
	options, end := 0, 0
	for option := range live.members() {
		for _, r := range from.entriesOf(option) {
			if renamed[r] == 0 {
				if from.isIdle(r, live) {
					renamed[r] = -1
				} else {
					m.adoptRow(from, r)
				}
			}
			entries[end] = renamed[r] - 1
			end += 1 + int(renamed[r]>>31) // stays put for a row that is left out, without a branch
		}
		m.options[options] = from.options[option]
		options++
		m.starts[options] = int32(end)
	}
	m.entries = entries[:end]
}

// isIdle reports whether a row that is no open item's can rule nothing out any more. That is so of
// a colour that is settled, and of an item with room for all its live options.
func (m *matrix) isIdle(r int32, live state) bool {
	room := 1
	if m.owners[r] != noRow {
		room = 0
	} else if m.bounded {
		room = int(m.room[r])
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
