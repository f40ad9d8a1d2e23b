package components

import (
	"math/bits"
	"slices"

	"example.com/exactcover/dlx/internal/sets"
	"example.com/exactcover/dlx/internal/unchecked"
)

// A state is what the options taken so far leave of a layout. It keeps only the sizes of
// the primary items, where [sets.Sets] would keep the members of all.
type state struct {
	layout
	// live has the options of the one part that is being worked on, and size their number.
	live  []uint64
	size  int
	items []sets.Item // the primary ones

	chosen []option
	// trail[:top] has each time that an item has shrunk, and queue[:tail] the items that need all their options.
	trail     []loss
	queue     []int32
	top, tail int32
}

type loss struct{ item, options int32 }

// A mark is a state to which the items can return.
type mark struct{ top, chosen int32 }

// newState is for sets in which nothing is forced.
func newState(s *sets.Sets, line []int32) state {
	l := newLayout(s, line)
	return state{
		layout: l, live: make([]uint64, l.numWords()), items: slices.Clone(s.Items[:s.Matrix.NumPrimary]),
		trail: make([]loss, len(l.primaries)+1), queue: make([]int32, len(l.primaries)+1),
	}
}

func (s *state) mark() mark { return mark{s.top, int32(len(s.chosen))} }

func (s *state) restore(m mark) {
	items := unchecked.View(s.items)
	for _, l := range s.trail[m.top:s.top] {
		items.At(l.item).End += l.options
	}
	for _, o := range s.chosen[m.chosen:] {
		for _, i := range s.primariesOf(o) {
			items.At(i).Release()
		}
	}
	s.owed += workPerLoss * int(s.top-m.top)
	s.top, s.tail, s.chosen = m.top, 0, s.chosen[:m.chosen]
}

// enter makes the options of a part the live ones. No others are.
func (s *state) enter(p *part) {
	for _, w := range p.options() {
		s.live[w.at] = w.bits
	}
	s.size = p.size
}

func (s *state) leave(p *part) {
	for _, w := range p.options() {
		s.live[w.at] = 0
	}
}

// take chooses a live option and removes all that clash with it. It returns false at a dead end.
func (s *state) take(o option) bool {
	s.chosen = append(s.chosen, o)
	primaries := s.primariesOf(o)
	for _, i := range primaries {
		s.items[i].Use()
	}
	if !s.remove(s.row(o)) {
		return false
	}
	if len(s.hubs) > 0 {
		for _, i := range primaries {
			if s.items[i].Room == 0 && s.items[i].Size() > 0 && !s.remove(s.holders[i]) {
				return false
			}
		}
	}
	return true
}

// force takes every option that is forced. It returns false at a dead end.
func (s *state) force() bool {
	for head := int32(0); head < s.tail; head++ {
		if i := s.queue[head]; s.items[i].Need() > 0 && !s.take(s.firstLive(s.holders[i])) {
			return false
		}
	}
	s.tail = 0
	return true
}

// remove removes the live options of a set. It returns false at a dead end.
func (s *state) remove(set []word) bool {
	live, items, trail, queue := unchecked.View(s.live), unchecked.View(s.items), unchecked.View(s.trail), unchecked.View(s.queue)
	top, tail := s.top, s.tail
	var shortfall int32 // negative once any item falls short
	shrink := func(i, n int32) {
		it := items.At(i)
		it.End -= n
		spare := it.End - it.Tight
		// No processor can predict these, so both are written, and kept only if they count.
		*trail.At(top), *queue.At(tail) = loss{i, n}, i
		counts := min(n, 1)
		top, shortfall = top+counts, shortfall|spare
		if spare == 0 {
			tail += counts
		}
	}
	for _, w := range set {
		if w.bits &= *live.At(w.at); w.bits == 0 {
			continue
		}
		*live.At(w.at) ^= w.bits
		n := bits.OnesCount64(w.bits)
		s.size -= n
		if users := s.users[w.at]; len(users) <= 4*n {
			for _, u := range users {
				shrink(u.item, int32(bits.OnesCount64(u.bits&w.bits)))
			}
			continue
		}
		for ; w.bits != 0; w.bits &= w.bits - 1 {
			for _, i := range s.primariesOf(option(w.lowest())) {
				shrink(i, 1)
			}
		}
	}
	s.top, s.tail, s.owed = top, tail, s.owed+workPerRemoval+len(set)
	return shortfall >= 0
}

// firstLive returns the first live option of a set, or None.
func (s *state) firstLive(set []word) option {
	for _, w := range set {
		if w.bits &= s.live[w.at]; w.bits != 0 {
			return option(w.lowest())
		}
	}
	return sets.None
}

func (s *state) countLive(set []word) (n int) {
	for _, w := range set {
		n += bits.OnesCount64(w.bits & s.live[w.at])
	}
	s.owed += workPerTest + len(set)
	return n
}

// appendLive appends the live options of a set.
func (s *state) appendLive(dst []option, set []word) []option {
	for _, w := range set {
		for w.bits &= s.live[w.at]; w.bits != 0; w.bits &= w.bits - 1 {
			dst = append(dst, option(w.lowest()))
		}
	}
	return dst
}
