// Package memo remembers the counts of subproblems: a [Table] holds them in
// bounded memory, and a [Ledger] says which are worth the trouble.
package memo

import (
	"math/bits"
	"sync/atomic"

	"example.com/exactcover/cover"
)

// An Entry is what is known of a subproblem.
type Entry struct {
	Count cover.Count
	// Size is the work of searching it again.
	Size uint64
}

// A Table maps keys, which must all have one length, to entries. Keys are
// compared in full. It is a cache: it grows while its memory cap allows, and
// then forgets the entries that are cheapest to work out again. It is safe for
// concurrent use.
type Table struct {
	budget budget
	serial atomic.Uint64
	// Shards keep threads apart, and let the table grow a small part at a time.
	shards [64]shard
}

// NewTable returns an empty table that never holds more than maxBytes, not even
// while it grows.
func NewTable(maxBytes int64) *Table { return &Table{budget: budget{most: maxBytes}} }

// Get returns the entry of key, if the table has it.
func (t *Table) Get(key []uint64) (Entry, bool) {
	h := hashOf(key)
	s := &t.shards[h.shard()]
	s.Lock()
	defer s.Unlock()
	return s.get(h, key)
}

// Put stores the entry of key, unless there is no room for it.
func (t *Table) Put(key []uint64, entry Entry) {
	h := hashOf(key)
	s := &t.shards[h.shard()]
	s.Lock()
	defer s.Unlock()
	s.put(h, key, entry, &t.budget)
}

// Serial returns a number, not 0, that it has never returned before. Keys that
// hold it are the caller's own.
func (t *Table) Serial() uint64 { return t.serial.Add(1) }

// Bytes returns the memory that the table holds.
func (t *Table) Bytes() int64 { return t.budget.used.Load() }

type budget struct {
	most int64
	used atomic.Int64
}

// spend reports whether there are that many bytes left, and takes them if so.
func (b *budget) spend(bytes int64) bool {
	for {
		used := b.used.Load()
		if bytes > b.most-used {
			return false
		}
		if bytes == 0 || b.used.CompareAndSwap(used, used+bytes) {
			return true
		}
	}
}

type hash uint64

func hashOf(key []uint64) hash {
	const odd = 0x9e3779b97f4a7c15 // 2^64 over the golden ratio
	h := uint64(odd)
	for _, word := range key {
		high, low := bits.Mul64(h^word, odd)
		h = high ^ low
	}
	h *= odd
	return hash(h ^ h>>32)
}

func (h hash) tag() uint8 { return max(uint8(h), 1) }
func (h hash) shard() int { return int(h >> 8 % hash(len(Table{}.shards))) }

// among picks one of n by the top of the hash, so that growing writes in order.
func (h hash) among(n int) int {
	pick, _ := bits.Mul64(uint64(h), uint64(n))
	return int(pick)
}
