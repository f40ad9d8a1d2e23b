// Package memo remembers the counts of subproblems: a [Table] holds them in
// bounded memory, and a [Ledger] says which are worth the trouble.
package memo

import (
	"math/bits"
	"slices"
	"unsafe"

	"example.com/exactcover/cover"
)

// An Entry is what is known of a subproblem.
type Entry struct {
	Count cover.Count
	// Size is the work of searching it again.
	Size uint64
}

const (
	ways       = 8 // slots in a bucket
	firstSlots = 256
)

// A Table maps keys of one length to entries. It is a cache: it doubles while
// its memory cap allows, and when a bucket is full it forgets the entry that is
// cheapest to work out again. Keys are compared in full.
type Table struct {
	keyWords int
	maxBytes int64
	used     int
	bigBytes int64 // held by counts past 64 bits

	tags    []uint8 // per slot: part of the key's hash, or 0 if empty
	keys    []uint64
	entries []Entry
}

// NewTable returns an empty table that never holds more than maxBytes, not even
// while it grows. It allocates nothing until the first Put.
func NewTable(keyWords int, maxBytes int64) *Table {
	return &Table{keyWords: keyWords, maxBytes: maxBytes}
}

// Get returns the entry of key, if the table has it.
func (t *Table) Get(key []uint64) (Entry, bool) {
	if t.used == 0 {
		return Entry{}, false
	}
	bucket, tag := t.locate(key)
	for slot := bucket; slot < bucket+ways; slot++ {
		if t.holds(slot, tag, key) {
			return t.entries[slot], true
		}
	}
	return Entry{}, false
}

// Put stores the entry of key, unless there is no room for it.
func (t *Table) Put(key []uint64, entry Entry) {
	if 8*t.used >= 5*len(t.tags) {
		t.grow()
	}
	if len(t.tags) == 0 {
		return
	}
	slot, tag := t.slotFor(key)
	extra := bigBytes(entry.Count)
	if t.tags[slot] != 0 {
		extra -= bigBytes(t.entries[slot].Count)
	}
	if t.Bytes()+extra <= t.maxBytes {
		t.bigBytes += extra
		t.set(slot, tag, key, entry)
	}
}

// Bytes returns the memory that the table holds.
func (t *Table) Bytes() int64 { return t.bytesFor(len(t.tags)) + t.bigBytes }

func (t *Table) bytesFor(slots int) int64 {
	return int64(slots) * int64(1+8*t.keyWords+int(unsafe.Sizeof(Entry{})))
}

// bigBytes returns, with room for the allocator's rounding, the memory behind a count.
func bigBytes(count cover.Count) int64 {
	if _, small := count.Uint64(); small {
		return 0
	}
	return 96 + int64(count.Big().BitLen()/7)
}

// slotFor returns the slot that has key, or else an empty one, or else the one to evict.
func (t *Table) slotFor(key []uint64) (slot int, tag uint8) {
	bucket, tag := t.locate(key)
	// A bucket fills from the front, so an empty slot ends the search.
	for slot = bucket; slot < bucket+ways; slot++ {
		if t.tags[slot] == 0 || t.holds(slot, tag, key) {
			return slot, tag
		}
	}
	cheapest := bucket
	for slot = bucket + 1; slot < bucket+ways; slot++ {
		if t.entries[slot].Size < t.entries[cheapest].Size {
			cheapest = slot
		}
	}
	return cheapest, tag
}

func (t *Table) holds(slot int, tag uint8, key []uint64) bool {
	return t.tags[slot] == tag && slices.Equal(t.key(slot), key)
}

func (t *Table) key(slot int) []uint64 { return t.keys[slot*t.keyWords:][:t.keyWords] }

func (t *Table) set(slot int, tag uint8, key []uint64, entry Entry) {
	if t.tags[slot] == 0 {
		t.used++
	}
	t.tags[slot], t.entries[slot] = tag, entry
	copy(t.key(slot), key)
}

// grow doubles the table, if the old and the new one fit in the cap together.
// Each bucket splits in two, so nothing is evicted.
func (t *Table) grow() {
	slots := 2 * len(t.tags)
	if slots == 0 {
		for slots = firstSlots; slots > ways && t.bytesFor(slots) > t.maxBytes; {
			slots /= 2
		}
	}
	if t.Bytes()+t.bytesFor(slots) > t.maxBytes {
		return
	}
	old := *t
	t.tags, t.keys, t.entries = make([]uint8, slots), make([]uint64, slots*t.keyWords), make([]Entry, slots)
	t.used = 0
	for from, tag := range old.tags {
		if tag != 0 {
			to, _ := t.slotFor(old.key(from))
			t.set(to, tag, old.key(from), old.entries[from])
		}
	}
}

// locate returns the first slot of the bucket of key, and its tag. The bucket
// comes from the top of the hash, so that growing writes memory in order.
func (t *Table) locate(key []uint64) (bucket int, tag uint8) {
	const odd = 0x9e3779b97f4a7c15 // 2^64 over the golden ratio
	hash := uint64(odd)
	for _, word := range key {
		high, low := bits.Mul64(hash^word, odd)
		hash = high ^ low
	}
	number, _ := bits.Mul64(hash*odd, uint64(len(t.tags)/ways))
	return int(number) * ways, max(uint8(hash), 1)
}
