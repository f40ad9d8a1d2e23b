package memo

import (
	"slices"
	"sync"
	"unsafe"

	"example.com/exactcover/cover"
)

const ways = 16 // slots in a bucket

// A shard is a set-associative cache. Each bucket fills from the front.
type shard struct {
	sync.Mutex
	slots
}

type slots struct {
	used     int
	keyWords int
	tags     []uint8 // part of each key's hash, or 0 for an empty slot
	keys     []uint64
	entries  []Entry
}

func (s *slots) get(h hash, key []uint64) (Entry, bool) {
	if s.used > 0 {
		if slot, ok := s.find(h, key); ok && s.tags[slot] != 0 {
			return s.entries[slot], true
		}
	}
	return Entry{}, false
}

func (s *slots) put(h hash, key []uint64, entry Entry, b *budget) {
	if 4*s.used >= 3*len(s.tags) {
		s.grow(len(key), b)
	}
	if len(s.tags) == 0 {
		return
	}
	slot, ok := s.find(h, key)
	if !ok {
		slot = s.cheapest(h)
	}
	if b.spend(bigBytes(entry.Count) - bigBytes(s.entries[slot].Count)) {
		s.set(slot, h, key, entry)
	}
}

// bigBytes returns, with room for the allocator's rounding, the memory behind a count.
func bigBytes(count cover.Count) int64 {
	if _, small := count.Uint64(); small {
		return 0
	}
	return 96 + int64(count.Big().BitLen()/7)
}

// find returns the slot that has key, or else an empty one in its bucket.
func (s *slots) find(h hash, key []uint64) (slot int, ok bool) {
	bucket, want := s.bucket(h), h.tag()
	for way, tag := range s.tags[bucket : bucket+ways] {
		if tag == 0 || tag == want && slices.Equal(s.key(bucket+way), key) {
			return bucket + way, true
		}
	}
	return 0, false
}

// cheapest returns the slot to evict from a full bucket.
func (s *slots) cheapest(h hash) int {
	bucket := s.bucket(h)
	cheapest := bucket
	for slot := bucket + 1; slot < bucket+ways; slot++ {
		if s.entries[slot].Size < s.entries[cheapest].Size {
			cheapest = slot
		}
	}
	return cheapest
}

func (s *slots) bucket(h hash) int { return h.among(len(s.tags)/ways) * ways }

func (s *slots) key(slot int) []uint64 { return s.keys[slot*s.keyWords:][:s.keyWords] }

func (s *slots) set(slot int, h hash, key []uint64, entry Entry) {
	if s.tags[slot] == 0 {
		s.used++
	}
	s.tags[slot], s.entries[slot] = h.tag(), entry
	copy(s.key(slot), key)
}

// grow doubles the slots if the old and the new ones fit in the budget together.
// Each bucket splits in two, so nothing is evicted.
func (s *slots) grow(keyWords int, b *budget) {
	n, slotBytes := max(2*len(s.tags), ways), int64(1+8*keyWords)+int64(unsafe.Sizeof(Entry{}))
	if !b.spend(int64(n) * slotBytes) {
		return
	}
	old := *s
	*s = slots{keyWords: keyWords, tags: make([]uint8, n), keys: make([]uint64, n*keyWords), entries: make([]Entry, n)}
	for from, tag := range old.tags {
		if tag != 0 {
			key := old.key(from)
			h := hashOf(key)
			to, _ := s.find(h, key)
			s.set(to, h, key, old.entries[from])
		}
	}
	b.spend(-int64(len(old.tags)) * slotBytes)
}
