package bitmatrix

import (
	"math"
	"math/bits"
)

// A wordCounter counts depth first in a matrix of at most 64 options and 64
// open items, where a state is two registers. It is the bulk count for multiplicities,
// and for CPUs that cannot count in lanes.
type wordCounter struct {
	m *matrix
	subtotal
	budget, enough uint64 // the nodes, and the solutions, at which to give up

	items   [64]wordRow
	rows    []wordRow // all the rows, with multiplicities only
	effects [64]wordState
}

type wordState struct{ live, open uint64 }

type wordRow struct {
	wordState
	room int32
	// slack is the room that is left once the item has reached its lower bound.
	slack int32
}

func (w *wordCounter) count(m *matrix, s state, budget, enough uint64) subtotal {
	w.m, w.subtotal, w.budget, w.enough = m, subtotal{}, budget, enough
	w.rows = sized(w.rows, len(m.owners))
	for r := range w.rows {
		row := m.row(int32(r))
		w.rows[r] = wordRow{wordState: wordState{row[0], row[1]}}
	}
	if m.bounded {
		w.loadQuota()
		w.complete = w.bounded(s[0], s[1])
	} else {
		w.loadEffects(s)
		w.complete = w.exact(s[0], s[1])
	}
	return w.subtotal
}

func (w *wordCounter) loadEffects(s state) {
	copy(w.items[:], w.rows)
	for option := range s[:1].members() {
		var effect wordState
		for _, r := range w.m.entriesOf(option) {
			effect.live |= w.rows[r].live
			effect.open |= w.rows[r].open
		}
		w.effects[option] = effect
	}
}

func (w *wordCounter) loadQuota() {
	m := w.m
	for r, room := range m.room {
		w.rows[r].room = room
		if r < len(m.items) {
			w.rows[r].slack = room - (1 - m.seeds[r]>>m.shift)
		}
	}
}

// exact counts below a node without multiplicities. It returns false to give up.
func (w *wordCounter) exact(live, open uint64) bool {
	var least int
	for {
		if open == 0 {
			return w.lastLevel(1)
		}
		var forced uint64
		if least, forced = w.survey(live, open); least>>6 != 1 {
			break
		}
		// One survey shows many forced options. If two of them clash, it is a dead end.
		for ; forced != 0; forced &= forced - 1 {
			if live&forced&-forced == 0 {
				return true
			}
			effect := &w.effects[bits.TrailingZeros64(forced)&63]
			live, open = live&^effect.live, open&^effect.open
			w.nodes++
		}
	}
	branches := uint64(least >> 6)
	w.nodes += branches
	w.guesses += max(branches, 1) - 1
	if live&w.items[least&63].live == live {
		return w.lastLevel(branches)
	}
	for rest := live & w.items[least&63].live; rest != 0; rest &= rest - 1 {
		effect := &w.effects[bits.TrailingZeros64(rest)&63]
		if !w.exact(live&^effect.live, open&^effect.open) {
			return false
		}
	}
	return w.nodes <= w.budget
}

// survey returns the least of the open items' numbers of options, times 64 and plus
// that item, and all the options that are the only one of some item.
func (w *wordCounter) survey(live, open uint64) (least int, forced uint64) {
	least = math.MaxInt
	for ; open != 0; open &= open - 1 {
		item := bits.TrailingZeros64(open) & 63
		options := live & w.items[item].live
		n := bits.OnesCount64(options)
		least = min(least, n<<6|item)
		forced |= options & uint64(int64(n-2)>>63)
	}
	return least, forced
}

// lastLevel counts branches that are all solutions: see [matrix.isLastLevel].
func (w *wordCounter) lastLevel(branches uint64) bool {
	w.solutions += branches
	return w.solutions < w.enough
}

// bounded is like exact, with multiplicities.
func (w *wordCounter) bounded(live, open uint64) bool {
	rows := w.rows
	candidates, branches := live, bits.OnesCount64(live)
	if open == 0 {
		w.solutions++
		w.guesses += uint64(branches)
	} else {
		least := math.MaxInt
		for rest := open; rest != 0; rest &= rest - 1 {
			item := bits.TrailingZeros64(rest)
			row := &rows[item]
			least = min(least, (bits.OnesCount64(live&row.live)+int(1+row.slack-row.room))<<6|item)
		}
		candidates, branches = live&rows[least&63].live, least>>6
		w.guesses += uint64(max(branches, 1) - 1)
		if branches == bits.OnesCount64(live) && rows[least&63].room == 1 {
			w.nodes += uint64(branches)
			return w.lastLevel(uint64(branches))
		}
	}
	for ; branches > 0; branches-- {
		w.nodes++
		entries := w.m.entriesOf(bits.TrailingZeros64(candidates))
		live &^= candidates & -candidates
		candidates &= candidates - 1
		child := use(rows, entries, wordState{live, open})
		if !w.bounded(child.live, child.open) {
			return false
		}
		for _, r := range entries {
			rows[r].room++
		}
	}
	return w.nodes <= w.budget && w.solutions < w.enough
}

// use returns s after one more use of each of the given rows.
func use(rows []wordRow, entries []int32, s wordState) wordState {
	for _, r := range entries {
		row := &rows[r]
		row.room--
		s.live &^= row.live & allIfNegative(row.room-1)
		s.open &^= row.open & allIfNegative(row.room-1-row.slack)
	}
	return s
}

func allIfNegative(n int32) uint64 { return uint64(int64(n) >> 63) }
