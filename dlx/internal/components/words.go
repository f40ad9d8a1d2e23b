package components

import (
	"iter"
	"math/bits"
	"slices"
)

// A word is 64 members of a set, from 64*at on. A set is a list of the words that are not empty.
type word struct {
	at   int32
	bits uint64
}

const wordBytes = 16

func wordOf[T ~int32](member T) word { return word{int32(member >> 6), 1 << (member & 63)} }

// lowest returns the first member of a word that has one.
func (w word) lowest() int32 { return w.at<<6 | int32(bits.TrailingZeros64(w.bits)) }

func members[T ~int32](set []word) iter.Seq[T] {
	return func(yield func(T) bool) {
		for _, w := range set {
			for ; w.bits != 0; w.bits &= w.bits - 1 {
				if !yield(T(w.lowest())) {
					return
				}
			}
		}
	}
}

// extend adds a word to a set that has none beyond it.
func extend(set []word, w word) []word {
	if last := len(set) - 1; last >= 0 && set[last].at == w.at {
		set[last].bits |= w.bits
		return set
	}
	return append(set, w)
}

// A union makes a set of words that come in any order.
type union struct {
	bits    []uint64
	touched []int32
}

func (u *union) add(w word) {
	if u.bits[w.at] == 0 && w.bits != 0 {
		u.touched = append(u.touched, w.at)
	}
	u.bits[w.at] |= w.bits
}

// drain appends the set, and empties u.
func (u *union) drain(dst []word) []word {
	slices.Sort(u.touched)
	for _, at := range u.touched {
		dst, u.bits[at] = append(dst, word{at, u.bits[at]}), 0
	}
	u.touched = u.touched[:0]
	return dst
}
