package components

import (
	"math"
	"math/bits"
	"slices"
	"sync"

	"example.com/exactcover/cover"
)

// A Memo remembers the counts of parts, while any engine that shares it has a job.
type Memo struct {
	size int64 // bytes

	mu      sync.Mutex
	members int
	// With threads, keys are dealt to several shelves, so that few wait for a lock.
	shelves []shelf
}

type shelf struct {
	mu sync.Mutex
	table
}

// A table has entries of a head and a key. The head has the key's length, and its count or its place in large.
// So most of it is nothing that the garbage collector must look at.
type table struct {
	slots   []slot // open addressing
	pages   [][]word
	large   []result
	entries int
	bytes   int64
}

type slot struct {
	hash       uint32 // never 0 if it is in use
	page, head int32
}

const (
	slotBytes = 12
	isLarge   = 1 << 63
)

// NewMemo returns a memo of at most that many bytes, for that many threads.
func NewMemo(bytes int64, threads int) *Memo {
	// A process with 32 bits of address cannot count on more than a quarter of them.
	return &Memo{size: min(bytes, math.MaxInt/2), shelves: make([]shelf, 1+16*max(threads-1, 0))}
}

func (m *Memo) enter() {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.members++
}

func (m *Memo) leave() {
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.members--; m.members == 0 {
		clear(m.shelves)
	}
}

func hashOf(key []word) (hash uint64) {
	const goldenRatio = 0x9e3779b97f4a7c15 // as a fraction of 2^64
	for _, w := range key {
		high, low := bits.Mul64(hash+uint64(w.at)*goldenRatio^w.bits, goldenRatio)
		hash = high ^ low
	}
	return hash*goldenRatio | 1<<32
}

func (m *Memo) lock(hash uint64) *shelf {
	s := &m.shelves[hash>>16&0xffff*uint64(len(m.shelves))>>16]
	s.mu.Lock()
	return s
}

func (m *Memo) find(key []word, hash uint64) (r result, known bool) {
	s := m.lock(hash)
	defer s.mu.Unlock()
	if s.entries == 0 {
		return r, false
	}
	for k := s.firstSlot(uint32(hash >> 32)); s.slots[k].hash != 0; k = (k + 1) & (len(s.slots) - 1) {
		if slot := s.slots[k]; slot.hash == uint32(hash>>32) {
			entry := s.pages[slot.page][slot.head:]
			if head := entry[0]; !slices.Equal(entry[1:1+head.at], key) {
				continue
			} else if head.bits >= isLarge {
				return s.large[head.bits-isLarge], true
			}
			return result{count: cover.CountOf(entry[0].bits)}, true
		}
	}
	return r, false
}

// store remembers a result, and reports whether it had to forget others for that.
func (m *Memo) store(key []word, hash uint64, r result) (forgot bool) {
	s := m.lock(hash)
	defer s.mu.Unlock()
	count, _ := r.count.Uint64()
	// The slots are at least a quarter full, and the pages leave some room.
	bytes, large := int64(4*slotBytes+(wordBytes+2)*(1+len(key))), count >= isLarge || r.node != nil
	if large {
		bytes += r.bytes()
	}
	// The garbage collector lets the heap grow to twice what is in use.
	if forgot = s.bytes+2*bytes > m.size/int64(len(m.shelves)); forgot {
		s.table = table{}
	}
	if s.bytes += 2 * bytes; large {
		count, s.large = isLarge+uint64(len(s.large)), append(s.large, r)
	}
	s.add(word{int32(len(key)), count}, key, uint32(hash>>32))
	return forgot
}

func (t *table) add(head word, key []word, hash uint32) {
	if t.entries++; 2*t.entries > len(t.slots) {
		old := t.slots
		t.slots = make([]slot, max(2*len(old), 4))
		for _, s := range old {
			if s.hash != 0 {
				t.insert(s)
			}
		}
	}
	last := len(t.pages) - 1
	if last < 0 || cap(t.pages[last])-len(t.pages[last]) <= len(key) {
		t.pages, last = append(t.pages, make([]word, 0, 1+len(key)+int(t.bytes/256))), last+1
	}
	t.insert(slot{hash, int32(last), int32(len(t.pages[last]))})
	t.pages[last] = append(append(t.pages[last], head), key...)
}

func (t *table) firstSlot(hash uint32) int { return int(uint64(hash) * uint64(len(t.slots)) >> 32) }

func (t *table) insert(s slot) {
	k := t.firstSlot(s.hash)
	for t.slots[k].hash != 0 {
		k = (k + 1) & (len(t.slots) - 1)
	}
	t.slots[k] = s
}

// bytes is about what a large result takes.
func (r result) bytes() int64 {
	bytes := 48
	if _, small := r.count.Uint64(); !small {
		bytes += 64 + r.count.Big().BitLen()/8
	}
	if r.node != nil {
		bytes += 64 + 48*cap(r.node.ways)
		for _, w := range r.node.ways {
			bytes += 4*cap(w.options) + 8*cap(w.factors)
		}
	}
	return int64(bytes)
}
