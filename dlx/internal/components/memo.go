package components

import (
	"encoding/binary"
	"hash/maphash"
	"math"
	"slices"
	"sync"

	"example.com/exactcover/dlx/internal/sets"
)

// Roughly the nanoseconds that it takes to look a part up, to store one, and for
// each option of either.
const (
	workPerKey   = 120
	workPerEntry = 450
	workPerKeyed = 3
)

// A keyMaker writes out parts, so that those with equal keys have the same solutions.
// A key is the set of the options, and then the bounds of the items that have others
// than once. No colour is needed, since the options that disagree with one are gone.
type keyMaker struct {
	words   []uint64 // a bit per option, all clear between calls
	touched []int32
	key     []byte
}

func (k *keyMaker) reset(s *sets.Sets) { k.words = sets.Resize(k.words, s.NumOptions()/64+1) }

// make returns a key that is valid until the next call.
func (k *keyMaker) make(s *sets.Sets, options []sets.Option) []byte {
	k.touched = k.touched[:0]
	for _, o := range options {
		if k.words[o>>6] == 0 {
			k.touched = append(k.touched, int32(o>>6))
		}
		k.words[o>>6] |= 1 << (o & 63)
	}
	slices.Sort(k.touched)
	k.key = binary.AppendUvarint(k.key[:0], uint64(len(k.touched)))
	for _, w := range k.touched {
		k.key = binary.LittleEndian.AppendUint64(binary.AppendUvarint(k.key, uint64(w)), k.words[w])
		k.words[w] = 0
	}
	if s.Matrix.Min != nil {
		k.addBounds(s, options)
	}
	return k.key
}

func (k *keyMaker) addBounds(s *sets.Sets, options []sets.Option) {
	k.touched = k.touched[:0]
	for _, o := range options {
		for _, entry := range s.EntriesOf(o) {
			i := entry.Item
			if int(i) < len(s.Matrix.Max) && s.Matrix.Max[i] > 1 && entry.Place == s.Items[i].Start && s.Joins(i) {
				k.touched = append(k.touched, i)
			}
		}
	}
	slices.Sort(k.touched)
	for _, i := range k.touched {
		it := &s.Items[i]
		for _, n := range [...]int32{i, it.Need(), min(it.Room, it.Size())} {
			k.key = binary.AppendUvarint(k.key, uint64(n))
		}
	}
}

// A Memo remembers the counts of parts, while any engine that shares it has a job.
type Memo struct {
	size int64 // bytes
	seed maphash.Seed

	mu      sync.Mutex
	members int
	// With threads, keys are dealt to several shelves, so that few wait for a lock.
	shelves []shelf
}

type shelf struct {
	mu    sync.Mutex
	nodes map[string]*node
	bytes int64
}

// NewMemo returns a memo of at most that many bytes, for that many threads.
func NewMemo(bytes int64, threads int) *Memo {
	// A process with 32 bits of address cannot count on more than a quarter of them.
	return &Memo{size: min(bytes, math.MaxInt/2), seed: maphash.MakeSeed(), shelves: make([]shelf, 1+4*max(threads-1, 0))}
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

func (m *Memo) lock(key []byte) *shelf {
	s := &m.shelves[0]
	if len(m.shelves) > 1 {
		s = &m.shelves[maphash.Bytes(m.seed, key)%uint64(len(m.shelves))]
	}
	s.mu.Lock()
	return s
}

func (m *Memo) find(key []byte) *node {
	s := m.lock(key)
	defer s.mu.Unlock()
	return s.nodes[string(key)]
}

// store remembers a node, and reports whether it had to forget others for that.
func (m *Memo) store(key []byte, n *node) (forgot bool) {
	s := m.lock(key)
	defer s.mu.Unlock()
	// The garbage collector lets the heap grow to twice what is in use.
	bytes := 2 * (int64(len(key)) + n.bytes())
	if forgot = s.bytes+bytes > m.size/int64(len(m.shelves)); forgot || s.nodes == nil {
		s.nodes, s.bytes = map[string]*node{}, 0
	}
	s.nodes[string(key)], s.bytes = n, s.bytes+bytes
	return forgot
}

// bytes is about what a node takes, with its place in a map.
func (n *node) bytes() int64 {
	bytes := 128 + 48*cap(n.ways)
	if _, small := n.count.Uint64(); !small {
		bytes += 64 + n.count.Big().BitLen()/8
	}
	for _, w := range n.ways {
		bytes += 4*cap(w.options) + 8*cap(w.factors)
	}
	return int64(bytes)
}
