package sets

import (
	"slices"

	"example.com/exactcover/cover"
	"example.com/exactcover/dlx/internal/engine"
)

// What the prefix makes of an item that it does not colour.
const (
	free cover.Color = 0
	full cover.Color = -1
)

// New returns sets for m, which are ready once they are loaded.
func New(m *engine.Matrix) *Sets {
	return &Sets{
		Matrix: m,
		Items:  make([]Item, m.NumItems),
		barred: make([]bool, m.NumOptions()),
		fixed:  make([]cover.Color, m.NumItems),
	}
}

// SetupWork is roughly the nanoseconds that New and a first Load take.
func SetupWork(m *engine.Matrix) int64 { return 25 * int64(len(m.Items)+m.NumItems) }

// Load lays out what a checked prefix leaves. It returns false if an item has too few options.
//
// Doing that afresh for each job is quicker than removing the rest, packs it into
// less cache, and makes a search independent of earlier jobs.
func (s *Sets) Load(taken, excluded []cover.Option) bool {
	s.assume(taken)
	clear(s.barred)
	for _, decided := range [][]cover.Option{taken, excluded} {
		for _, o := range decided {
			s.barred[o] = true
		}
	}
	s.copySurvivors()
	s.fillSets()
	s.Chosen, s.Top, s.head, s.tail, s.Culprit = s.Chosen[:0], 0, 0, 0, None
	s.Trail = Resize(s.Trail, len(s.Members))
	// An item is queued at the start, and then at most once each time that its set shrinks.
	s.queue = Resize(s.queue, len(s.Items)+len(s.Members)+1)
	for i, it := range s.Items[:s.Matrix.NumPrimary] {
		if it.End < it.Tight {
			return false
		}
		if it.End == it.Tight && it.Tight > it.Start {
			s.queue[s.tail] = int32(i)
			s.tail++
		}
	}
	return true
}

// assume leaves every set empty at place 0, with the bounds that remain after the taken options.
func (s *Sets) assume(taken []cover.Option) {
	m := s.Matrix
	clear(s.fixed)
	for i := range s.Items {
		s.Items[i] = Item{Tight: -1, Room: 1}
		if i < m.NumPrimary {
			s.Items[i].Tight, s.Items[i].Room = m.Bounds(int32(i))
		}
	}
	for _, o := range taken {
		for e := m.Starts[o]; e < m.Starts[o+1]; e++ {
			i := m.Items[e]
			s.Items[i].Tight--
			if s.Items[i].Room--; m.Color(e) != cover.NoColor {
				s.fixed[i] = m.Color(e)
			} else if s.Items[i].Room == 0 {
				s.fixed[i] = full
			}
		}
	}
}

// copySurvivors copies the options that agree with the prefix, and counts each item's in its end.
func (s *Sets) copySurvivors() {
	m := s.Matrix
	s.Origins, s.Starts = slices.Grow(s.Origins[:0], m.NumOptions()), append(slices.Grow(s.Starts[:0], len(m.Starts)), 0)
	s.Entries, s.Colors = slices.Grow(s.Entries[:0], len(m.Items)+1), slices.Grow(s.Colors[:0], len(m.Colors))
	for o := range cover.Option(m.NumOptions()) {
		if s.barred[o] || s.clashes(o) {
			continue
		}
		for _, i := range m.ItemsOf(o) {
			s.Entries = append(s.Entries, Entry{Item: i, Option: Option(len(s.Origins))})
			s.Items[i].End++
		}
		if m.Colors != nil {
			s.Colors = append(s.Colors, m.Colors[m.Starts[o]:m.Starts[o+1]]...)
		}
		s.Origins, s.Starts = append(s.Origins, o), append(s.Starts, int32(len(s.Entries)))
	}
}

func (s *Sets) clashes(o cover.Option) bool {
	m := s.Matrix
	for e := m.Starts[o]; e < m.Starts[o+1]; e++ {
		if fixed := s.fixed[m.Items[e]]; fixed != free && fixed != m.Color(e) {
			return true
		}
	}
	return false
}

// fillSets gives each item as many places as it has counted options, and puts those there.
func (s *Sets) fillSets() {
	var place int32
	for i := range s.Items {
		it := &s.Items[i]
		size := it.End
		it.Start, it.End, it.Tight = place, place, place+it.Tight
		place += size
	}
	s.Members = Resize(s.Members, len(s.Entries))
	for o := range Option(s.NumOptions()) {
		for i := s.Starts[o]; i < s.Starts[o+1]; i++ {
			it := &s.Items[s.Entries[i].Item]
			s.Members[it.End], s.Entries[i].Place = i, it.End
			it.End++
		}
	}
	s.Entries = append(s.Entries, Entry{Option: None})
}

// Resize returns s with length n. It keeps all that was within the capacity of s,
// so that a slice of slices goes on reusing their memory.
func Resize[T any](s []T, n int) []T {
	if cap(s) == 0 {
		return make([]T, n) // whose pages stay untouched until they are used
	}
	return append(s[:cap(s)], make([]T, max(n-cap(s), 0))...)[:n]
}

// Sort tells the options that are live or taken from those that have been removed,
// by their numbers in the matrix.
func (s *Sets) Sort() (kept, removed []cover.Option) {
	taken := make([]bool, s.NumOptions())
	for _, o := range s.Chosen {
		taken[o] = true
	}
	for o, origin := range s.Origins {
		if taken[o] || s.IsLive(Option(o)) {
			kept = append(kept, origin)
		} else {
			removed = append(removed, origin)
		}
	}
	return kept, removed
}
