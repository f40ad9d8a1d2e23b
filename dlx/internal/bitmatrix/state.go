package bitmatrix

import (
	"iter"
	"math/bits"
)

// A state is a node of the search: a bit for each live option, then, from the
// next whole word, a bit for each open item. An option is live if it can still
// be taken, and a primary item is open while it is below its lower bound.
//
//	| live options ...  0 | open items ...  0 | 0 ... |
//	0                     liveWords                   stride
//
// The rows of a matrix have the same layout.
type state []uint64

// strideFor returns the length of a state: whole cache lines.
func strideFor(options, items int) int {
	return ceilDiv(max(ceilDiv(options, 64)+ceilDiv(items, 64), 1), 8) * 8
}

func ceilDiv(n, d int) int { return (n + d - 1) / d }

func (s state) add(bit int)    { s[bit>>6] |= 1 << (bit & 63) }
func (s state) remove(bit int) { s[bit>>6] &^= 1 << (bit & 63) }

// half returns 32 bits, the unit of the vector kernels.
func (s state) half(i int) uint32 { return uint32(s[i>>1] >> (i & 1 * 32)) }

func (s state) count() int {
	n := 0
	for _, word := range s {
		n += bits.OnesCount64(word)
	}
	return n
}

// members yields the bits of s in increasing order.
func (s state) members() iter.Seq[int] {
	return func(yield func(int) bool) {
		for w, word := range s {
			for ; word != 0; word &= word - 1 {
				if !yield(w<<6 + bits.TrailingZeros64(word)) {
					return
				}
			}
		}
	}
}

// list returns the bits of s, in the space of dst.
func (s state) list(dst []int32) []int32 {
	dst = sized(dst, s.count())[:0]
	for bit := range s.members() {
		dst = append(dst, int32(bit))
	}
	return dst
}

// countShared returns the number of bits of s that t has too.
func (s state) countShared(t state) int {
	n, t := 0, t[:len(s)]
	for w, word := range s {
		n += bits.OnesCount64(word & t[w])
	}
	return n
}

// firstShared returns the least bit in both s and t, searching from the word
// that holds from. There must be one.
func (s state) firstShared(t state, from int) int {
	w := from >> 6
	for s[w]&t[w] == 0 {
		w++
	}
	return w<<6 + bits.TrailingZeros64(s[w]&t[w])
}

// nextShared is like firstShared, for the least bit above after.
func (s state) nextShared(t state, after int) int {
	from := after + 1
	if word := s[from>>6] & t[from>>6] >> (from & 63); word != 0 {
		return from + bits.TrailingZeros64(word)
	}
	return s.firstShared(t, from+64)
}

// sized returns a slice of n elements with any contents, reusing s if it can.
// A power of two keeps allocations rare, and aligned to cache lines.
func sized[S ~[]E, E any](s S, n int) S {
	if n <= cap(s) {
		return s[:n]
	}
	return make(S, n, 1<<bits.Len(uint(n-1)))
}

// zeroed is like sized, but the elements are zero.
func zeroed[S ~[]E, E any](s S, n int) S {
	s = sized(s, n)
	clear(s)
	return s
}
