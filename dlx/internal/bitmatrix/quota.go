package bitmatrix

// A quota tracks how often items may and must still be used. With
// multiplicities it changes as options are taken, and is restored on the way
// back; without, it is constant.
type quota struct {
	// seeds has, for each open item, (1-need)<<shift | item, where need is the
	// uses that it lacks. Adding size<<shift gives the number of branches on the
	// item above its number, so the least such key names the item to branch on.
	// It is padded to whole blocks.
	seeds []int32
	shift uint32
	// room has, for each row, the uses left before it rules its options out.
	// Only matrices with multiplicities have it.
	room []int32
}

func (q *quota) copyFrom(from quota) {
	q.seeds = append(q.seeds[:0], from.seeds...)
	q.room = append(q.room[:0], from.room...)
	q.shift = from.shift
}

// need returns the uses that an open item lacks.
func (q *quota) need(item int32) int32 { return 1 - q.seeds[item]>>q.shift }

// roomOf returns the uses that a row has left.
func (m *matrix) roomOf(r int32) int {
	if !m.bounded {
		return 1
	}
	return int(m.room[r])
}

// take sets child, which may be parent, to the state after an option. With
// multiplicities the option must already be out of parent.
func (e *Engine) take(m *matrix, child, parent state, option int) {
	entries := m.entriesOf(option)
	if !m.bounded {
		m.tier.strike(m, child, parent, entries)
		return
	}
	e.struck = sized(e.struck, len(entries))
	struck, full, room := e.struck, 0, m.room
	for _, r := range entries {
		room[r]--
		struck[full] = r
		if room[r] == 0 {
			full++
		}
	}
	m.tier.strike(m, child, parent, struck[:full])
	seeds, unit, open := m.seeds[:len(m.items)], int32(1)<<m.shift, m.open(child)
	for _, r := range entries {
		if int(r) < len(seeds) {
			seeds[r] += unit
			var satisfied uint64
			if seeds[r] >= unit {
				satisfied = 1
			}
			open[r>>6] &^= satisfied << (r & 63)
		}
	}
}

// giveBack restores the quota of a matrix with multiplicities after take.
func (m *matrix) giveBack(option int) {
	seeds, unit, room := m.seeds[:len(m.items)], int32(1)<<m.shift, m.room
	for _, r := range m.entriesOf(option) {
		room[r]++
		if int(r) < len(seeds) {
			seeds[r] -= unit
		}
	}
}
