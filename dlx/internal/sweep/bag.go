package sweep

import "math/bits"

// A block is a list of states, each a key and then a number.
type block struct {
	words, limbs int // in a key; in a number
	size, room   int // the states held, and the most that fit
	entries      []uint64
}

func (b *block) stride() int { return b.words + b.limbs }

func (b *block) key(place int) key { return b.entries[place*b.stride():][:b.words] }

func (b *block) number(place int) number { return b.entries[place*b.stride()+b.words:][:b.limbs] }

// A bag is a list of states in which one may occur many times. Adding to it only
// writes the next few words, however large it is. The zero value is empty.
type bag struct {
	block         // the one being filled
	full  []block // the earlier ones
}

// blockWords is a page of memory. A thread fills hundreds of blocks at a time.
const blockWords = 512

// push adds a state, and returns false if memory runs out.
func (b *bag) push(k key, n number, m *memory) bool {
	if (b.size == b.room || b.limbs < len(n)) && !b.renew(len(k), max(len(n), b.limbs), m) {
		return false
	}
	entry := b.entries[b.size*b.stride():][:b.stride()]
	b.size++
	if entry[0] = k[0]; len(k) > 1 {
		copy(entry, k)
	}
	for i, limb := range n {
		entry[len(k)+i] = limb
	}
	if len(n) < b.limbs {
		clear(entry[len(k)+len(n):])
	}
	return true
}

// pushSmall is push for a key and a number of one word each, if b has room for such
// a state. Unlike push it is inlined.
func (b *bag) pushSmall(k, n uint64) bool {
	if b.size == b.room || b.limbs != 1 {
		return false
	}
	b.entries[2*b.size], b.entries[2*b.size+1] = k, n
	b.size++
	return true
}

func (b *bag) renew(words, limbs int, m *memory) bool {
	if b.size > 0 {
		b.full = append(b.full, b.block)
	}
	entries := m.entries.borrow(max(blockWords, int64(4)<<bits.Len(uint(words+limbs))), m)
	b.block = block{words: words, limbs: limbs, room: len(entries) / (words + limbs), entries: entries}
	return entries != nil
}

// pushAll adds the states of a block.
func (b *bag) pushAll(from *block, m *memory) bool {
	for place := range from.size {
		if !b.push(from.key(place), from.number(place), m) {
			return false
		}
	}
	return true
}

// blocks appends the blocks of b, which keeps them.
func (b *bag) blocks(dst []block) []block {
	if dst = append(dst, b.full...); b.size > 0 {
		dst = append(dst, b.block)
	}
	return dst
}

// drain is like blocks, but empties b.
func (b *bag) drain(dst []block) []block {
	dst, *b = b.blocks(dst), bag{}
	return dst
}

func (b *bag) release(m *memory) {
	for _, block := range b.drain(nil) {
		m.entries.giveBack(block.entries, m)
	}
}

func countStates(blocks []block) (states int) {
	for i := range blocks {
		states += blocks[i].size
	}
	return states
}
