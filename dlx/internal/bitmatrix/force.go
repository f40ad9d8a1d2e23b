package bitmatrix

import "example.com/exactcover/dlx/internal/unchecked"

// forceRun bounds a run of forced moves, so that polls stay frequent.
const forceRun = 1024

// force takes the only option of an item, and then of each item that is left
// with one. In a sparse matrix most moves are of this kind, and here they touch
// only the words that matter. The order of forced moves does not change where
// they lead. The census must be that of s.
func (e *Engine) force(m *matrix, s state, item int32) bool {
	c, depth := &m.census, len(e.chosen)
	if len(c.chunkStarts) == 0 {
		m.cutRows()
	}
	c.queue[0] = item
	alive := true
	for head, tail := 0, 1; alive && head < min(tail, forceRun); head++ {
		if item := c.queue[head]; c.keys[item] < closedKey {
			option := c.firstOption(s, item)
			e.chosen = append(e.chosen, m.options[option])
			tail, alive = c.dropOptions(m, c.strikeChunks(m, s, option), tail)
		}
	}
	copy(c.state, s)
	e.charge(m, uint64(len(e.chosen)-depth), 0)
	e.unpaid += (len(e.chosen) - depth) * m.nodeCost / 2
	more := !alive || e.visit(m, s)
	e.chosen = e.chosen[:depth]
	return more
}

// cutRows lists the words of each row that hold an option.
func (m *matrix) cutRows() {
	c := &m.census
	c.queue = sized(c.queue, 2*len(m.items)+2) // an item joins at sizes 1 and 0
	c.chunks, c.chunkStarts = c.chunks[:0], append(c.chunkStarts, 0)
	for r := range int32(len(m.owners)) {
		for w, word := range m.live(m.row(r)) {
			if word != 0 {
				c.chunks = append(c.chunks, chunk{word, int32(w)})
			}
		}
		c.chunkStarts = append(c.chunkStarts, int32(len(c.chunks)))
	}
}

// firstOption returns the first live option of an item that has one.
func (c *census) firstOption(s state, item int32) int {
	for i := c.chunkStarts[item]; ; i++ {
		p := c.chunks[i]
		if p.bits &= s[p.word]; p.bits != 0 {
			option, _ := p.pop()
			return int(option)
		}
	}
}

// strikeChunks takes an option in s and closes its items. It lists the options
// that die as changes, and returns the number of those.
func (c *census) strikeChunks(m *matrix, s state, option int) int {
	chunks, changes, live := unchecked.View(c.chunks), unchecked.View(c.changes), unchecked.View(s)
	n := int32(0)
	for _, r := range m.entriesOf(option) {
		for i, end := c.chunkStarts[r], c.chunkStarts[r+1]; i < end; i++ {
			p := *chunks.At(i)
			p.bits &= *live.At(p.word)
			*live.At(p.word) ^= p.bits
			*changes.At(n) = p
			n += oneUnlessZero(p.bits)
		}
		if int(r) < len(m.items) {
			c.keys[r] |= closedKey
			s.remove(m.openBit(r))
		}
	}
	return int(n)
}

// dropOptions takes the options in the first n changes out of the sizes, and
// queues the open items that fall below two. It returns the queue's new length,
// and false at a dead end.
func (c *census) dropOptions(m *matrix, n, tail int) (int, bool) {
	keys, starts, entries := unchecked.View(c.keys), unchecked.View(m.starts), unchecked.View(m.entries)
	changes, queue, unit := unchecked.View(c.changes), unchecked.View(c.queue), uint32(1)<<(m.shift&31)
	first := tail
	for i := n - 1; i >= 0; {
		option, done := changes.At(int32(i)).pop()
		i -= done
		for entry, end := *starts.At(option), *starts.At(option + 1); entry < end; entry++ {
			r := *entries.At(entry)
			key := *keys.At(r) - unit
			*keys.At(r), *queue.At(int32(tail)) = key, r
			tail += int((uint64(key) - uint64(2*unit)) >> 63)
		}
	}
	for _, item := range c.queue[first:tail] {
		if c.keys[item] < unit {
			return tail, false
		}
	}
	return tail, true
}
