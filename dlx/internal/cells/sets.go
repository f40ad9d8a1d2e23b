package cells

import "example.com/exactcover/cover"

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
	members []member
	entries []entry
	starts  []int32       // option o has entries[starts[o]:starts[o+1]]
	colors  []cover.Color // per entry; empty if the problem has none

	removed []option // in order of removal
	chosen  []option // in order of choice
	// queue[:queued] are the items found to need all their live options.
	queue  []int32
	queued int
	// culprit is the item that was last left with too few options.
	culprit int32
	updates uint64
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

type member struct {
	option option
	entry  int32
}

type entry struct {
	item  int32
	place int32 // in members
}

func (s *sets) numOptions() int { return len(s.starts) - 1 }

func (s *sets) entriesOf(o option) []entry { return s.entries[s.starts[o]:s.starts[o+1]] }

func (s *sets) color(entry int32) cover.Color {
	if len(s.colors) == 0 {
		return cover.NoColor
	}
	return s.colors[entry]
}

// solved reports whether every option is decided. Short of a dead end, that is a solution.
func (s *sets) solved() bool { return len(s.removed) == s.numOptions() }

// nextForced returns an option that some item cannot do without.
func (s *sets) nextForced() (o option, found bool) {
	for s.queued > 0 {
		s.queued--
		if it := &s.items[s.queue[s.queued]]; it.tight > it.start {
			return s.members[it.start].option, true
		}
	}
	return 0, false
}

// take chooses a live option and removes all that clash with it. It returns false at a dead end.
func (s *sets) take(o option) bool {
	s.chosen = append(s.chosen, o)
	entries := s.entriesOf(o)
	for _, e := range entries {
		it := &s.items[e.item]
		it.room--
		it.tight -= it.step()
	}
	s.remove(o)
	for i, e := range entries {
		if it := &s.items[e.item]; it.room == 0 && !s.removeClashing(it, s.color(s.starts[o]+int32(i))) {
			return false
		}
	}
	return true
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
	for place := it.end - 1; place >= it.start; place-- {
		m := s.members[place]
		if (color == cover.NoColor || color != s.colors[m.entry]) && !s.remove(m.option) {
			return false
		}
	}
	return true
}

// remove takes a live option out of the sets of its items. It returns false at a dead end.
func (s *sets) remove(o option) bool {
	s.removed = append(s.removed, o)
	items, members, entries, queue, queued := s.items, s.members, s.entries, s.queue, s.queued
	first, end := s.starts[o], s.starts[o+1]
	for i := first; i < end; i++ {
		e := entries[i]
		it := &items[e.item]
		it.end--
		last := it.end
		moved := members[last]
		members[e.place], entries[moved.entry].place = moved, e.place
		members[last], entries[i].place = member{o, i}, last

		// Whether the item has become tight is unpredictable, so no branch depends on it.
		queue[queued] = e.item
		if last == it.tight {
			queued++
		}
		if last < it.tight {
			s.culprit = e.item
		}
	}
	s.queued = queued
	s.updates += uint64(end - first)
	return s.culprit == none
}

// none stands for no item.
const none = -1

// A mark is a state to which the sets can return.
type mark struct{ removed, chosen int32 }

func (s *sets) mark() mark { return mark{int32(len(s.removed)), int32(len(s.chosen))} }

// restore returns to a mark made while nothing was forced.
func (s *sets) restore(m mark) {
	items := s.items
	for _, o := range s.removed[m.removed:] {
		for _, e := range s.entriesOf(o) {
			items[e.item].end++
		}
	}
	for _, o := range s.chosen[m.chosen:] {
		for _, e := range s.entriesOf(o) {
			it := &items[e.item]
			it.tight += it.step()
			it.room++
		}
	}
	s.removed, s.chosen = s.removed[:m.removed], s.chosen[:m.chosen]
	s.queued, s.culprit = 0, none
}
