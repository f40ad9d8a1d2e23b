package bitmatrix

import (
	"math/bits"

	"example.com/exactcover/dlx/internal/unchecked"
)

const (
	closedKey  = 1 << 31
	censusStep = 32 // the keys that a kernel takes at once
)

// A census chooses in a sparse matrix without multiplicities. There an option
// rules out few others, so adjusting the sizes of the last node beats counting
// them all again. It works from the difference between two states, so the
// search can move anywhere without telling it.
type census struct {
	state state
	// keys has size<<shift | item for each row, plus closedKey unless it is open.
	keys    []uint32
	changes []chunk // scratch

	// For forced moves, which fill them in. Row r is chunks[chunkStarts[r]:chunkStarts[r+1]].
	chunks      []chunk
	chunkStarts []int32
	queue       []int32
}

func (m *matrix) startCensus() {
	c := &m.census
	c.state = zeroed(c.state, m.stride)
	c.changes, c.chunkStarts = sized(c.changes, len(m.options)+m.stride), c.chunkStarts[:0]
	c.keys = sized(c.keys, len(m.owners)+censusStep)
	for r := range c.keys {
		c.keys[r] = closedKey | uint32(r)&(1<<m.shift-1)
	}
}

func (m *matrix) chooseByCensus(s state) choice {
	m.recount(s)
	key := m.tier.leastKey(m.census.keys[:ceilDiv(len(m.items), censusStep)*censusStep])
	if key >= closedKey {
		return choice{noItem, 0}
	}
	return choice{int32(key & (1<<m.shift - 1)), int32(key >> m.shift)}
}

// recount brings the keys up to date with s. It lists the words that have
// changed, then takes their bits in one flat loop, so that the CPU has just one
// exit to mispredict.
func (m *matrix) recount(s state) {
	c := &m.census
	c.adjustSizes(m, s, c.listChanges(m.live(s), m.live(c.state)))
	for i := c.listChanges(m.open(s), m.open(c.state)) - 1; i >= 0; {
		item, done := c.changes[i].pop()
		c.keys[item] ^= closedKey
		i -= done
	}
}

// A chunk is some of the bits of one word of a state.
type chunk struct {
	bits uint64
	word int32
}

func oneUnlessZero(bits uint64) int32 { return int32((bits | -bits) >> 63) }

// pop removes a bit, and returns its number and 1 if it was the last.
func (p *chunk) pop() (bit int32, done int) {
	bit = p.word<<6 + int32(bits.TrailingZeros64(p.bits))
	if p.bits &= p.bits - 1; p.bits == 0 {
		done = 1
	}
	return bit, done
}

// listChanges copies now to before, and returns the number of changes.
func (c *census) listChanges(now, before state) int {
	changes, n := unchecked.View(c.changes), int32(0)
	before = before[:len(now)]
	for w, word := range now {
		differ := word ^ before[w]
		before[w] = word
		*changes.At(n) = chunk{differ, int32(w)}
		n += oneUnlessZero(differ)
	}
	return int(n)
}

func (c *census) adjustSizes(m *matrix, s state, n int) {
	keys, starts, entries := unchecked.View(c.keys), unchecked.View(m.starts), unchecked.View(m.entries)
	changes, live, unit := unchecked.View(c.changes), unchecked.View(s), uint32(1)<<(m.shift&31)
	for i := n - 1; i >= 0; {
		option, done := changes.At(int32(i)).pop()
		i -= done
		step := (uint32(*live.At(option >> 6)>>(option&63))&1*2 - 1) * unit // up if it is live again, or else down
		for entry, end := *starts.At(option), *starts.At(option + 1); entry < end; entry++ {
			*keys.At(*entries.At(entry)) += step
		}
	}
}
