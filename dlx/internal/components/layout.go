package components

import (
	"math/bits"

	"example.com/exactcover/cover"
	"example.com/exactcover/dlx/internal/sets"
)

// An option is numbered so that those of a part mostly lie in a few words.
type option int32

// A layout has the live options of some sets as sets of bits.
//
// A *hub* is an item with room for several options. Those do not clash on it, but it may yet join them.
type layout struct {
	sets    *sets.Sets
	origins []sets.Option
	// holders has the options of each item, and then those of each colour.
	holders [][]word
	// Option o has the primary items primaries[starts[o]:starts[o+1]].
	starts, primaries []int32
	// users has, for each word of options, the primary items and the options of each.
	users [][]user

	hubs   []int32
	fields []field // per item; only a hub's is set

	// rows has, for each option that has needed it, the option and all that clash with it.
	rows    [][]word
	space   []word // for more rows
	stored  int    // words, since the rows were last forgotten
	scratch union

	owed int // the work that the job has yet to hear of
}

type user struct {
	item int32
	bits uint64
}

// A field is where a key has what is still asked of a hub: in a word after those of the options.
type field struct {
	at         int32
	room, need uint8 // shifts
}

// newLayout numbers the options by their first primary item along a line of all the items.
func newLayout(s *sets.Sets, line []int32) layout {
	l := layout{sets: s, starts: make([]int32, 1, len(s.Starts)), origins: make([]sets.Option, 0, s.NumOptions())}
	numbered := make([]bool, s.NumOptions())
	for _, i := range line {
		for _, entry := range s.Live(i) {
			if o := s.Entries[entry].Option; l.isPrimary(i) && !numbered[o] {
				l.origins, numbered[o] = append(l.origins, o), true
			}
		}
	}
	l.listHolders()
	l.users, l.rows = make([][]user, l.numWords()), make([][]word, len(l.origins))
	for i, holders := range l.holders[:s.Matrix.NumPrimary] {
		for _, w := range holders {
			l.users[w.at] = append(l.users[w.at], user{int32(i), w.bits})
		}
	}
	l.placeFields()
	l.scratch.bits = make([]uint64, l.numWords()+len(s.Items)+1)
	l.owed += workPerLaidOut * (len(s.Members) - int(s.Top) + len(s.Items))
	return l
}

func (l *layout) listHolders() {
	s := l.sets
	l.holders = make([][]word, len(s.Items)+len(s.Matrix.ColorItems))
	// The first round only measures the lists.
	lengths, latest, total := make([]int32, len(l.holders)), make([]int32, len(l.holders)), 0
	l.eachHolder(func(list int32, o option) {
		if after := int32(o>>6) + 1; latest[list] != after {
			latest[list], lengths[list], total = after, lengths[list]+1, total+1
		}
	})
	space := make([]word, total)
	for list, length := range lengths {
		l.holders[list], space = space[:0:length], space[length:]
	}
	l.eachHolder(func(list int32, o option) { l.holders[list] = extend(l.holders[list], wordOf(o)) })
	for _, origin := range l.origins {
		for _, entry := range s.EntriesOf(origin) {
			if l.isPrimary(entry.Item) {
				l.primaries = append(l.primaries, entry.Item)
			}
		}
		l.starts = append(l.starts, int32(len(l.primaries)))
	}
}

func (l *layout) eachHolder(note func(list int32, o option)) {
	for o, origin := range l.origins {
		for entry := l.sets.Starts[origin]; entry < l.sets.Starts[origin+1]; entry++ {
			note(l.sets.Entries[entry].Item, option(o))
			if color := l.sets.Color(entry); color != cover.NoColor {
				note(l.listOf(color), option(o))
			}
		}
	}
}

func (l *layout) placeFields() {
	l.fields = make([]field, len(l.sets.Items))
	at, used := int32(l.numWords()), 0
	for i, it := range l.sets.Items {
		if !l.isHub(int32(i)) {
			continue
		}
		room, need := bits.Len32(uint32(it.Room)), bits.Len32(uint32(it.Need()))
		if used+room+need > 64 {
			at, used = at+1, 0
		}
		l.hubs, l.fields[i] = append(l.hubs, int32(i)), field{at, uint8(used), uint8(used + room)}
		used += room + need
	}
}

func (l *layout) numWords() int                  { return (len(l.origins) + 63) / 64 }
func (l *layout) isPrimary(i int32) bool         { return int(i) < l.sets.Matrix.NumPrimary }
func (l *layout) isHub(i int32) bool             { return l.sets.Items[i].Room > 1 }
func (l *layout) listOf(color cover.Color) int32 { return int32(len(l.sets.Items)) + int32(color) - 1 }
func (l *layout) primariesOf(o option) []int32   { return l.primaries[l.starts[o]:l.starts[o+1]] }

// row returns an option and all that clash with it.
func (l *layout) row(o option) []word {
	if l.rows[o] == nil {
		l.makeRow(o)
	}
	return l.rows[o]
}

func (l *layout) makeRow(o option) {
	// All the rows of a large problem would take gigabytes.
	const mostStored = 1 << 20
	s := l.sets
	l.scratch.add(wordOf(o))
	for entry := s.Starts[l.origins[o]]; entry < s.Starts[l.origins[o]+1]; entry++ {
		var agreeing []word
		i := s.Entries[entry].Item
		if color := s.Color(entry); color != cover.NoColor {
			agreeing = l.holders[l.listOf(color)]
		} else if l.isHub(i) {
			continue
		}
		for _, w := range l.holders[i] {
			if len(agreeing) > 0 && agreeing[0].at == w.at {
				w.bits, agreeing = w.bits&^agreeing[0].bits, agreeing[1:]
			}
			l.scratch.add(w)
		}
		l.owed += workPerRowWord * (len(l.holders[i]) + 2)
	}
	n := len(l.scratch.touched)
	if l.stored += n; l.stored > mostStored+8*len(l.rows) {
		clear(l.rows)
		l.stored = n
	}
	if cap(l.space) < n {
		l.space = make([]word, 0, n+l.stored/2)
	}
	l.rows[o] = l.scratch.drain(l.space)
	l.space, l.owed = l.rows[o][n:], l.owed+workPerStoredWord*n
}
