// Package sets holds what is left of an exact-cover problem, as options are taken
// and removed. The cells engine, the simplifier and the probes of an estimate all
// walk their trees with it, and other methods start from it.
package sets

import (
	"slices"

	"example.com/exactcover/cover"
	"example.com/exactcover/dlx/internal/engine"
	"example.com/exactcover/dlx/internal/unchecked"
)

// An Option is numbered among those that the prefix leaves.
type Option int32

// Sets holds each item's live options as a sparse set (Briggs and Torczon, 1993;
// Knuth's "dancing cells"). An option leaves a set by trading places with the
// last live member, so it comes back just by moving the end of the set up again:
//
//	Members:  ... | live  live  live | gone  gone | ...
//	              ^Start             ^End
//
// An option is live in the sets of all its items or of none. Other packages only
// read the fields.
type Sets struct {
	Matrix  *engine.Matrix
	Origins []cover.Option // per option, its number in the matrix

	Items   []Item
	Members []int32       // indexes into Entries
	Entries []Entry       // ends with one that belongs to no option
	Starts  []int32       // option o has Entries[Starts[o]:Starts[o+1]]
	Colors  []cover.Color // per entry; empty if the problem has none

	Chosen []Option
	// Trail[:Top] has an item for each time that its set has shrunk.
	Trail []int32
	Top   int32
	// queue[head:tail] are items that need all their live options.
	queue      []int32
	head, tail int32
	// Culprit is the item that has too few options, or None.
	Culprit int32

	barred []bool        // per option of the matrix: the prefix decides it
	fixed  []cover.Color // per item: the colour that the prefix gives it, full or free
	sink   int32         // keeps the compiler from dropping the loads of Warm
}

// An Item is a set, and what is still asked of it.
type Item struct {
	Start, End int32
	// Tight is Start plus the number of options that the item still needs. When
	// End comes down to it they are all forced, and below it lies a dead end.
	Tight int32
	// Room is the number of options that the item can still take. When it comes
	// down to 0, the options that clash on the item are removed.
	Room int32
}

// Size returns the number of live options.
func (it *Item) Size() int32 { return it.End - it.Start }

// Need returns the number of options that the item still needs.
func (it *Item) Need() int32 { return max(it.Tight-it.Start, 0) }

// Branches returns the number of ways to choose the item's next option, or to choose no more.
func (it *Item) Branches() int32 { return it.End + 1 - max(it.Tight, it.Start) }

// Binds reports whether taking one of the item's options may bear on the others, colours aside.
func (it *Item) Binds() bool { return it.Tight > it.Start || it.Size() > it.Room && it.Room > 0 }

// Use counts an option of the item as taken.
func (it *Item) Use() {
	it.Room--
	it.Tight -= it.step()
}

// Release undoes the latest Use.
func (it *Item) Release() {
	it.Tight += it.step()
	it.Room++
}

// step is how far tight fell with the item's latest use. With the last that it
// has room for, tight falls out of reach, so that emptying the set queues nothing.
func (it *Item) step() int32 {
	if it.Room == 0 {
		return 2
	}
	return 1
}

// An Entry is an item of an option.
type Entry struct {
	Item   int32
	Place  int32 // in Members
	Option Option
}

// None stands for no item or option.
const None = -1

// WorkPerUpdate is roughly the nanoseconds that it takes to shrink a set and grow it again.
const WorkPerUpdate = 6

func (s *Sets) NumOptions() int { return len(s.Starts) - 1 }

func (s *Sets) EntriesOf(o Option) []Entry { return s.Entries[s.Starts[o]:s.Starts[o+1]] }

func (s *Sets) Color(entry int32) cover.Color {
	if len(s.Colors) == 0 {
		return cover.NoColor
	}
	return s.Colors[entry]
}

// Solved reports whether every option is decided. Short of a dead end, that is a solution.
func (s *Sets) Solved() bool { return int(s.Top) == len(s.Members) }

// Live returns the entries of an item's live options, until the sets change.
func (s *Sets) Live(i int32) []int32 { return s.Members[s.Items[i].Start:s.Items[i].End] }

// AppendOptions appends an item's live options, in the order of the matrix.
func (s *Sets) AppendOptions(dst []Option, i int32) []Option {
	first := len(dst)
	for _, entry := range s.Live(i) {
		dst = append(dst, s.Entries[entry].Option)
	}
	slices.Sort(dst[first:])
	return dst
}

// Clash reports whether two entries of an item that has room for one cannot both be taken.
func (s *Sets) Clash(a, b int32) bool {
	return len(s.Colors) == 0 || s.Colors[a] == cover.NoColor || s.Colors[a] != s.Colors[b]
}

// Joins reports whether taking one of an item's options bears on the others.
func (s *Sets) Joins(i int32) bool {
	if it := &s.Items[i]; it.Need() > 0 || !it.Binds() {
		return it.Binds()
	}
	live := s.Live(i)
	for _, entry := range live[1:] {
		if s.Clash(live[0], entry) {
			return true
		}
	}
	return false
}

func (s *Sets) IsLive(o Option) bool {
	e := s.Entries[s.Starts[o]]
	return e.Place < s.Items[e.Item].End
}

// FirstOption returns a live option of an item that has one.
func (s *Sets) FirstOption(it *Item) Option { return s.Entries[s.Members[it.Start]].Option }

// NextForced returns an option that some item cannot do without.
func (s *Sets) NextForced() (o Option, found bool) {
	for s.head < s.tail {
		it := &s.Items[s.queue[s.head]]
		if s.head++; it.Tight > it.Start {
			return s.FirstOption(it), true
		}
	}
	s.head, s.tail = 0, 0
	return None, false
}

// Force takes every option that is forced. It returns false at a dead end.
func (s *Sets) Force() bool {
	for o, found := s.NextForced(); found; o, found = s.NextForced() {
		if !s.Take(o) {
			return false
		}
	}
	return true
}

// Take chooses a live option and removes all that clash with it. It returns false at a dead end.
func (s *Sets) Take(o Option) bool {
	s.Choose(o)
	s.Remove(o) // cannot fail: each of its items needs one fewer
	for i, e := range s.EntriesOf(o) {
		if it := &s.Items[e.Item]; it.Room == 0 && !s.removeClashing(it, s.Color(s.Starts[o]+int32(i))) {
			return false
		}
	}
	return true
}

// Choose counts an option as taken, but removes nothing.
func (s *Sets) Choose(o Option) {
	s.Chosen = append(s.Chosen, o)
	for _, e := range s.EntriesOf(o) {
		s.Items[e.Item].Use()
	}
}

// removeClashing removes the options of an item but those that give it that colour.
func (s *Sets) removeClashing(it *Item, color cover.Color) bool {
	members, entries := unchecked.View(s.Members), unchecked.View(s.Entries)
	if it.Size() >= 16 {
		s.Warm(it)
	}
	for place := it.End - 1; place >= it.Start; place-- {
		e := *members.At(place)
		if (color == cover.NoColor || color != s.Colors[e]) && !s.Remove(entries.At(e).Option) {
			return false
		}
	}
	return true
}

// Warm brings an item's options into the cache. These loads overlap, where those of Remove would each wait.
func (s *Sets) Warm(it *Item) {
	entries, starts, sum := unchecked.View(s.Entries), unchecked.View(s.Starts), int32(0)
	for _, e := range s.Members[it.Start:it.End] {
		o := int32(entries.At(e).Option)
		sum += entries.At(*starts.At(o)).Item + entries.At(*starts.At(o + 1)).Item + int32(s.Color(e))
	}
	s.sink = sum
}

// Remove takes a live option out of the sets of its items. It returns false at a dead end.
func (s *Sets) Remove(o Option) bool {
	items, members, entries := unchecked.View(s.Items), unchecked.View(s.Members), unchecked.View(s.Entries)
	tail, top := s.tail, s.Top
	var shortfall int32 // negative once any item falls short
	for i := s.Starts[o]; entries.At(i).Option == o; i++ {
		e := entries.At(i)
		it := items.At(e.Item)
		*unchecked.View(s.Trail).At(top) = e.Item
		top++
		// No processor can predict which items become tight, so each is written
		// to the queue, and the tail moves on only for those that do.
		*unchecked.View(s.queue).At(tail) = e.Item

		it.End--
		last, place := it.End, e.Place
		moved := *members.At(last)
		*members.At(place), entries.At(moved).Place = moved, place
		*members.At(last), e.Place = i, last

		spare := last - it.Tight
		shortfall |= spare
		if spare == 0 {
			tail++
		}
	}
	s.tail, s.Top = tail, top
	if shortfall < 0 {
		s.findCulprit(o)
	}
	return shortfall >= 0
}

func (s *Sets) findCulprit(removed Option) {
	for _, e := range s.EntriesOf(removed) {
		if it := &s.Items[e.Item]; it.End < it.Tight {
			s.Culprit = e.Item
		}
	}
}

// A Mark is a state to which the sets can return.
type Mark struct{ Top, Chosen int32 }

func (s *Sets) Mark() Mark { return Mark{s.Top, int32(len(s.Chosen))} }

// AppendChosen appends the options taken since a mark, by their numbers in the matrix. The zero mark gives all.
func (s *Sets) AppendChosen(dst []cover.Option, since Mark) []cover.Option {
	for _, o := range s.Chosen[since.Chosen:] {
		dst = append(dst, s.Origins[o])
	}
	return dst
}

// Restore returns to a mark made while nothing was forced.
func (s *Sets) Restore(m Mark) {
	items := unchecked.View(s.Items)
	for _, i := range s.Trail[m.Top:s.Top] {
		items.At(i).End++
	}
	for _, o := range s.Chosen[m.Chosen:] {
		for _, e := range s.EntriesOf(o) {
			items.At(e.Item).Release()
		}
	}
	s.Top, s.Chosen = m.Top, s.Chosen[:m.Chosen]
	s.head, s.tail, s.Culprit = 0, 0, None
}
