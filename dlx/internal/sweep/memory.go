package sweep

import (
	"math"
	"sync"
	"unsafe"
)

// A memory hands out the arrays of tables, up to a cap. It keeps those that come
// back, since the next tables want the same sizes: left to the garbage collector
// they would take twice the cap. Threads share it.
type memory struct {
	mu      sync.Mutex
	size    int64 // bytes
	left    int64
	spare   int64 // bytes on the shelves
	entries shelf[uint64]
	indexes shelf[uint32]
}

// A shelf holds spare arrays by length.
type shelf[T any] map[int][][]T

func newMemory(bytes int64) *memory {
	// A process with 32 bits of address cannot count on more than a quarter of them.
	bytes = min(bytes, math.MaxInt/2)
	return &memory{size: bytes, left: bytes, entries: shelf[uint64]{}, indexes: shelf[uint32]{}}
}

// take reports whether there are that many bytes left, and takes them for good if
// so. The lock is held, or no other thread has started.
func (m *memory) take(bytes int64) bool {
	if bytes > m.left {
		clear(m.entries)
		clear(m.indexes)
		m.left, m.spare = m.left+m.spare, 0
	}
	if bytes > m.left {
		return false
	}
	m.left -= bytes
	return true
}

// inUse may be called while no thread is at work.
func (m *memory) inUse() int64 { return m.size - m.left - m.spare }

func bytesOf[T any](length int64) int64 { return length * int64(unsafe.Sizeof(*new(T))) }

// borrow returns an array that may hold anything, or nil if there is no room.
func (s shelf[T]) borrow(length int64, m *memory) []T {
	m.mu.Lock()
	defer m.mu.Unlock()
	if spares := s[int(min(length, math.MaxInt))]; len(spares) > 0 {
		array := spares[len(spares)-1]
		spares[len(spares)-1], s[len(array)] = nil, spares[:len(spares)-1]
		m.spare -= bytesOf[T](length)
		return array
	}
	if !m.take(bytesOf[T](length)) {
		return nil
	}
	return make([]T, length)
}

func (s shelf[T]) giveBack(array []T, m *memory) {
	if len(array) > 0 {
		m.mu.Lock()
		defer m.mu.Unlock()
		s[len(array)] = append(s[len(array)], array)
		m.spare += bytesOf[T](int64(len(array)))
	}
}
