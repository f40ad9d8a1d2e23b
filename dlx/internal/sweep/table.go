package sweep

import (
	"math/bits"
	"slices"
)

// A table is a block in which no state occurs twice, with a hash index. The zero
// value is empty. Methods that take a memory return false if it runs out, and
// the table can then only be released.
type table struct {
	block
	index []uint32 // open addressing: 1 + the place of a state, or 0
}

const (
	minRoom = 16
	maxRoom = 1 << 27 // keeps the slots within an int of 32 bits
	// slotsPerState keeps the index so empty that few probes meet another state.
	slotsPerState = 4
)

func mix(word uint64) uint64 {
	const goldenRatio = 0x9e3779b97f4a7c15 // as a fraction of 2^64
	high, low := bits.Mul64(word, goldenRatio)
	return (high ^ low) * goldenRatio
}

func hashOf(k key) (hash uint64) {
	for _, word := range k {
		hash = mix(hash ^ word)
	}
	return hash
}

// among picks one of n by half of a hash. A table uses the top half, and the
// bottom half divides a layer into parts.
func among(n int, half uint32) int { return int(uint64(half) * uint64(n) >> 32) }

func (t *table) firstSlot(hash uint64) int { return among(len(t.index), uint32(hash>>32)) }

// probe returns the slot of the index that has k, or else the one for it.
func (t *table) probe(k key) *uint32 {
	for slot := t.firstSlot(hashOf(k)); ; slot = (slot + 1) & (len(t.index) - 1) {
		if held := &t.index[slot]; *held == 0 || slices.Equal(t.key(int(*held-1)), k) {
			return held
		}
	}
}

// find returns the place of k, or -1.
func (t *table) find(k key) int {
	if t.size == 0 {
		return -1
	}
	return int(*t.probe(k)) - 1
}

// add adds n to the number of k, which starts at 0.
func (t *table) add(k key, n number, m *memory) bool {
	if (t.size == t.room || len(n) > t.limbs) && !t.reserve(1, len(k), len(n), m) {
		return false
	}
	held := t.probe(k)
	if *held == 0 {
		copy(t.key(t.size), k)
		clear(t.number(t.size))
		t.size++
		*held = uint32(t.size)
	}
	place := int(*held - 1)
	if t.number(place).add(n) {
		if !t.reserve(0, t.words, t.limbs+1, m) {
			return false
		}
		t.number(place)[t.limbs-1] = 1
	}
	return true
}

// addAll adds the states of a block.
func (t *table) addAll(from *block, m *memory) bool {
	if !t.reserve(from.size, from.words, from.limbs, m) {
		return false
	}
	for place := 0; ; place++ {
		if t.words == 1 && t.limbs == from.limbs {
			place = t.addNarrow(from, place)
		}
		if place == from.size {
			return true
		}
		if !t.add(from.key(place), from.number(place), m) {
			return false
		}
	}
}

// addNarrow is most of addAll for keys of one word. It begins at a place, and
// returns the first at which a sum might overflow. Whether a state is new is a
// toss-up, so it does not branch on that: it readies a new entry in any case.
func (t *table) addNarrow(from *block, place int) int {
	index, entries, stride, size := t.index, t.entries, t.stride(), uint32(t.size)
	for ; place < from.size; place++ {
		state := from.entries[place*stride:][:stride]
		fresh := entries[int(size)*stride:][:stride]
		fresh[0], fresh[1], fresh[stride-1] = state[0], 0, 0
		if stride > 3 {
			clear(fresh[1:])
		}
		slot := t.firstSlot(mix(state[0]))
		held := min(index[slot]-1, size)
		for entries[int(held)*stride] != state[0] {
			slot = (slot + 1) & (len(index) - 1)
			held = min(index[slot]-1, size)
		}
		entry := entries[int(held)*stride:][:stride]
		if (entry[stride-1]|state[stride-1])>>63 != 0 {
			break
		}
		var carry uint64
		for i := 1; i < len(entry); i++ {
			entry[i], carry = bits.Add64(entry[i], state[i], carry)
		}
		index[slot], size = held+1, max(size, held+1)
	}
	t.size = int(size)
	return place
}

// reserve makes room for so many more states, with numbers of so many limbs.
func (t *table) reserve(more, words, limbs int, m *memory) bool {
	if t.size+more <= t.room && limbs <= t.limbs {
		return true
	}
	old := t.block
	t.words, t.limbs = words, max(limbs, old.limbs)
	t.room = max(old.room, minRoom, 1<<bits.Len(uint(max(t.size+more, 1)-1)))
	if t.room > maxRoom {
		return false
	}
	t.entries = m.entries.borrow(int64(t.room)*int64(t.stride()), m)
	defer m.entries.giveBack(old.entries, m)
	if t.entries == nil {
		return false
	}
	if t.limbs == old.limbs {
		copy(t.entries, old.entries)
	} else {
		clear(t.entries[:t.size*t.stride()])
		for place := range t.size {
			copy(t.entries[place*t.stride():], old.entries[place*old.stride():][:old.stride()])
		}
	}
	return t.room == old.room || t.reindex(m)
}

func (t *table) reindex(m *memory) bool {
	m.indexes.giveBack(t.index, m)
	if t.index = m.indexes.borrow(slotsPerState*int64(t.room), m); t.index == nil {
		return false
	}
	clear(t.index)
	for place := range t.size {
		slot := t.firstSlot(hashOf(t.key(place)))
		for t.index[slot] != 0 {
			slot = (slot + 1) & (len(t.index) - 1)
		}
		t.index[slot] = uint32(place + 1)
	}
	return true
}

// release empties t.
func (t *table) release(m *memory) {
	m.indexes.giveBack(t.index, m)
	m.entries.giveBack(t.entries, m)
	*t = table{}
}
