package knuth

import (
	"encoding/binary"
	"math/bits"

	"example.com/exactcover/cover/internal/draft"
)

// A wordTable remembers the entries that short words stand for. It compares two
// integers where a map would hash a string, which is most of the time of reading.
// A word for which it has no room is merely read the slow way.
type wordTable struct {
	slots []knownWord
	added int
}

type knownWord struct {
	key   wordKey
	entry draft.Entry
}

// A wordKey is the bytes of a word, padded with zeros, of which a text has none.
type wordKey struct{ low, high uint64 }

const mostSlots = 1 << 20

func newWordTable(words int) wordTable {
	slots := make([]knownWord, 1<<bits.Len(uint(min(2*words, mostSlots-1))))
	clear(slots) // fresh memory that is read before it is written faults twice
	return wordTable{slots: slots}
}

// add puts a word in the slot that find gave, if any. Colours can make far
// more words than items, so a table that gets crowded starts again, larger.
func (t *wordTable) add(slot *knownWord, word knownWord) {
	if slot != nil {
		*slot = word
	}
	if t.added++; 2*t.added > len(t.slots) && len(t.slots) < mostSlots {
		*t = newWordTable(len(t.slots))
	}
}

// keyOf returns the key of the bytes before the first space, and their number.
// The key is zero if there are more than 15, or if it cannot look so far ahead.
func keyOf(text []byte) (key wordKey, length int) {
	if cap(text) < 16 {
		return wordKey{}, 0
	}
	low, high := binary.LittleEndian.Uint64(text[:8]), binary.LittleEndian.Uint64(text[8:16])
	if length = min(beforeSpace(low), len(text)); length < 8 {
		return wordKey{low: low & (1<<(8*length&63) - 1)}, length
	}
	if length = min(8+beforeSpace(high), len(text)); length < 16 {
		return wordKey{low, high & (1<<(8*length&63) - 1)}, length
	}
	return wordKey{}, 0
}

// beforeSpace counts the bytes below the lowest space, which is the lowest byte to borrow.
func beforeSpace(eight uint64) int {
	const ones = 0x0101010101010101
	eight ^= ' ' * ones
	return bits.TrailingZeros64((eight-ones)&^eight&(ones<<7)) / 8
}

// find returns the slot that has key, or else an empty one for it, or else nil.
func (t *wordTable) find(key wordKey) *knownWord {
	const golden, probes = 0x9e3779b97f4a7c15, 4
	high, low := bits.Mul64(key.low^key.high*golden, golden)
	for i := uint64(0); i < probes && key.low != 0; i++ {
		if slot := &t.slots[((high^low)>>32+i)&uint64(len(t.slots)-1)]; slot.key == key || slot.key.low == 0 {
			return slot
		}
	}
	return nil
}
