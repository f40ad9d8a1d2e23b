package cells

import (
	"example.com/exactcover/cover"
	"example.com/exactcover/dlx/internal/unchecked"
)

// An option is numbered among those that the job's prefix leaves.
type option int32

// sets holds each item's live options as a sparse set (Briggs and Torczon, 1993;
// Knuth's "dancing cells"). An option leaves a set by trading places with the
// last live member, so it comes back just by moving the end of the set up again:
//
//	members:  ... | live  live  live | gone  gone | ...
//	              ^start             ^end
//
// An option is live in the sets of all its items or of none.
type sets struct {
	items   []item
	members []int32       // indexes into entries
	entries []entry       // ends with one that belongs to no option
	starts  []int32       // option o has entries[starts[o]:starts[o+1]]
	colors  []cover.Color // per entry; empty if the problem has none

	chosen []option
	// trail[:top] has an item for each time that its set has shrunk.
	trail []int32
	top   int32
	// queue[head:tail] are items that need all their live options.
	queue      []int32
	head, tail int32
	// culprit is the item that has too few options, or none.
	culprit int32
}

type item struct {
	start, end int32
	// tight is start plus the number of options that the item still needs. When
	// end comes down to it they are all forced, and below it lies a dead end.
	tight int32
	// room is the number of options that the item can still take. When it comes
	// down to 0, the options that clash on the item are removed.
	room int32
}

type entry struct {
	item   int32
	place  int32 // in members
	option option
}

// none stands for no item or option.
const none = -1

func (s *sets) numOptions() int { return len(s.starts) - 1 }

func (s *sets) entriesOf(o option) []entry { return s.entries[s.starts[o]:s.starts[o+1]] }

func (s *sets) color(entry int32) cover.Color {
	if len(s.colors) == 0 {
		return cover.NoColor
	}
	return s.colors[entry]
}

// solved reports whether every option is decided. Short of a dead end, that is a solution.
func (s *sets) solved() bool { return int(s.top) == len(s.members) }

// allMembers returns the entries of an item, live or not, in no lasting order.
func (s *sets) allMembers(i int32) []int32 {
	if int(i)+1 == len(s.items) {
		return s.members[s.items[i].start:]
	}
	return s.members[s.items[i].start:s.items[i+1].start]
}

func (s *sets) isLive(o option) bool {
	e := s.entries[s.starts[o]]
	return e.place < s.items[e.item].end
}

// firstOption returns a live option of an item that has one.
func (s *sets) firstOption(it *item) option { return s.entries[s.members[it.start]].option }

// nextForced returns an option that some item cannot do without.
func (s *sets) nextForced() (o option, found bool) {
	for s.head < s.tail {
		it := &s.items[s.queue[s.head]]
		if s.head++; it.tight > it.start {
			return s.firstOption(it), true
		}
	}
	s.head, s.tail = 0, 0
	return none, false
}

// take chooses a live option and removes all that clash with it. It returns false at a dead end.
func (s *sets) take(o option) bool {
	s.choose(o)
	s.remove(o) // cannot fail: each of its items needs one fewer
	for i, e := range s.entriesOf(o) {
		if it := &s.items[e.item]; it.room == 0 && !s.removeClashing(it, s.color(s.starts[o]+int32(i))) {
			return false
		}
	}
	return true
}

func (s *sets) choose(o option) {
	s.chosen = append(s.chosen, o)
	for _, e := range s.entriesOf(o) {
		it := &s.items[e.item]
		it.room--
		it.tight -= it.step()
	}
}

// step is how far tight fell with the item's latest use. With the last that it
// has room for, tight falls out of reach, so that emptying the set queues nothing.
func (it *item) step() int32 {
	if it.room == 0 {
		return 2
	}
	return 1
}

// removeClashing removes the options of an item but those that give it that colour.
func (s *sets) removeClashing(it *item, color cover.Color) bool {
	members, entries := unchecked.View(s.members), unchecked.View(s.entries)
	for place := it.end - 1; place >= it.start; place-- {
		e := *members.At(place)
		if (color == cover.NoColor || color != s.colors[e]) && !s.remove(entries.At(e).option) {
			return false
		}
	}
	return true
}

// remove takes a live option out of the sets of its items. It returns false at a dead end.
func (s *sets) remove(o option) bool {
	items, members, entries := unchecked.View(s.items), unchecked.View(s.members), unchecked.View(s.entries)
	tail, top := s.tail, s.top
	var shortfall int32 // negative once any item falls short
	for i := s.starts[o]; entries.At(i).option == o; i++ {
		e := entries.At(i)
		it := items.At(e.item)
		*unchecked.View(s.trail).At(top) = e.item
		top++
		// No processor can predict which items become tight, so each is written
		// to the queue, and the tail moves on only for those that do.
		*unchecked.View(s.queue).At(tail) = e.item

		it.end--
		last, place := it.end, e.place
		moved := *members.At(last)
		*members.At(place), entries.At(moved).place = moved, place
		*members.At(last), e.place = i, last

		spare := last - it.tight
		shortfall |= spare
		if spare == 0 {
			tail++
		}
	}
	s.tail, s.top = tail, top
	if shortfall < 0 {
		s.findCulprit(o)
	}
	return shortfall >= 0
}

func (s *sets) findCulprit(removed option) {
	for _, e := range s.entriesOf(removed) {
		if it := &s.items[e.item]; it.end < it.tight {
			s.culprit = e.item
		}
	}
}

// A mark is a state to which the sets can return.
type mark struct{ top, chosen int32 }

func (s *sets) mark() mark { return mark{s.top, int32(len(s.chosen))} }

// restore returns to a mark made while nothing was forced.
func (s *sets) restore(m mark) {
	items := unchecked.View(s.items)
	for _, i := range s.trail[m.top:s.top] {
		items.At(i).end++
	}
	for _, o := range s.chosen[m.chosen:] {
		for _, e := range s.entriesOf(o) {
			it := items.At(e.item)
			it.tight += it.step()
			it.room++
		}
	}
	s.top, s.chosen = m.top, s.chosen[:m.chosen]
	s.head, s.tail, s.culprit = 0, 0, none
}
