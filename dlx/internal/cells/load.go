package cells

import (
	"example.com/exactcover/cover"
	"example.com/exactcover/dlx/internal/engine"
)

// A residue is what a prefix leaves of a matrix. Laying that out afresh for each
// job is quicker than removing the rest, packs it into less cache, and makes the
// search independent of earlier jobs.
type residue struct {
	sets
	matrix  *engine.Matrix
	origins []cover.Option // per option, its number in the matrix

	barred []bool        // per option of the matrix: the prefix decides it
	fixed  []cover.Color // per item: the colour that the prefix gives it, full or free
	bounds [][2]int32    // per primary item, if there are multiplicities: the least and most uses left
}

// What the prefix makes of an item that it does not colour.
const (
	free cover.Color = 0
	full cover.Color = -1
)

func newResidue(m *engine.Matrix) residue {
	return residue{
		sets:   sets{items: make([]item, m.NumItems)},
		matrix: m,
		barred: make([]bool, m.NumOptions()),
		fixed:  make([]cover.Color, m.NumItems),
		bounds: make([][2]int32, len(m.Min)),
	}
}

// load lays out what a checked prefix leaves. It returns false if an item has too few options.
func (r *residue) load(taken, excluded []cover.Option) bool {
	r.assume(taken)
	clear(r.barred)
	for _, decided := range [][]cover.Option{taken, excluded} {
		for _, o := range decided {
			r.barred[o] = true
		}
	}
	r.copySurvivors()
	r.fillSets()
	r.chosen, r.top, r.head, r.tail, r.culprit = r.chosen[:0], 0, 0, 0, none
	r.trail = resize(r.trail, len(r.members))
	// An item is queued at the start, and then at most once each time that its set shrinks.
	r.queue = resize(r.queue, len(r.items)+len(r.members)+1)
	for i, it := range r.items[:r.matrix.NumPrimary] {
		if it.end < it.tight {
			return false
		}
		if it.end == it.tight && it.tight > it.start {
			r.queue[r.tail] = int32(i)
			r.tail++
		}
	}
	return true
}

// assume leaves every set empty at place 0, with the bounds that remain after the taken options.
func (r *residue) assume(taken []cover.Option) {
	m := r.matrix
	clear(r.fixed)
	for i := range r.items {
		r.items[i] = item{tight: -1, room: 1}
		if i < m.NumPrimary {
			r.items[i].tight, r.items[i].room = m.Bounds(int32(i))
		}
	}
	for _, o := range taken {
		for e := m.Starts[o]; e < m.Starts[o+1]; e++ {
			i := m.Items[e]
			r.items[i].tight--
			if r.items[i].room--; m.Color(e) != cover.NoColor {
				r.fixed[i] = m.Color(e)
			} else if r.items[i].room == 0 {
				r.fixed[i] = full
			}
		}
	}
	for i := range r.bounds {
		r.bounds[i] = [2]int32{r.items[i].tight, r.items[i].room}
	}
}

// copySurvivors copies the options that agree with the prefix, and counts each item's in its end.
func (r *residue) copySurvivors() {
	m := r.matrix
	r.origins, r.starts = r.origins[:0], append(r.starts[:0], 0)
	r.entries, r.colors = r.entries[:0], r.colors[:0]
	for o := range cover.Option(m.NumOptions()) {
		if r.barred[o] || r.clashes(o) {
			continue
		}
		for _, i := range m.ItemsOf(o) {
			r.entries = append(r.entries, entry{item: i, option: option(len(r.origins))})
			r.items[i].end++
		}
		if m.Colors != nil {
			r.colors = append(r.colors, m.Colors[m.Starts[o]:m.Starts[o+1]]...)
		}
		r.origins, r.starts = append(r.origins, o), append(r.starts, int32(len(r.entries)))
	}
}

func (r *residue) clashes(o cover.Option) bool {
	m := r.matrix
	for e := m.Starts[o]; e < m.Starts[o+1]; e++ {
		if fixed := r.fixed[m.Items[e]]; fixed != free && fixed != m.Color(e) {
			return true
		}
	}
	return false
}

// fillSets gives each item as many places as it has counted options, and puts those there.
func (r *residue) fillSets() {
	var place int32
	for i := range r.items {
		it := &r.items[i]
		size := it.end
		it.start, it.end, it.tight = place, place, place+it.tight
		place += size
	}
	r.members = resize(r.members, len(r.entries))
	for o := range option(r.numOptions()) {
		for i := r.starts[o]; i < r.starts[o+1]; i++ {
			it := &r.items[r.entries[i].item]
			r.members[it.end], r.entries[i].place = i, it.end
			it.end++
		}
	}
	r.entries = append(r.entries, entry{option: none})
}

// resize returns s with length n. It keeps all that was within the capacity of s,
// so that a slice of slices goes on reusing their memory.
func resize[T any](s []T, n int) []T {
	return append(s[:cap(s)], make([]T, max(n-cap(s), 0))...)[:n]
}
