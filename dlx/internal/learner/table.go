package learner

import (
	"iter"

	"example.com/exactcover/dlx/internal/sets"
)

// A table is a list of lists.
type table[T ~int32] struct {
	starts []int32
	values []T
}

func (t *table[T]) reset() { t.starts, t.values = append(t.starts[:0], 0), t.values[:0] }

func (t *table[T]) size() int32 { return int32(len(t.starts) - 1) }

func (t *table[T]) of(row int32) []T { return t.values[t.starts[row]:t.starts[row+1]] }

// add appends a row that has the values of all the parts, and returns its number.
func (t *table[T]) add(parts ...[]T) int32 {
	for _, part := range parts {
		t.values = append(t.values, part...)
	}
	t.starts = append(t.starts, int32(len(t.values)))
	return t.size() - 1
}

type pair struct{ row, value int32 }

// fill makes t so many rows, with the values that the pairs give them.
func (t *table[T]) fill(rows int, pairs []pair) {
	// Each row is counted two places on, so that filling it moves its start into place.
	t.starts, t.values = sets.Resize(t.starts, rows+2), sets.Resize(t.values, len(pairs))
	clear(t.starts)
	for _, p := range pairs {
		t.starts[p.row+2]++
	}
	for row := 1; row < len(t.starts); row++ {
		t.starts[row] += t.starts[row-1]
	}
	for _, p := range pairs {
		t.values[t.starts[p.row+1]] = T(p.value)
		t.starts[p.row+1]++
	}
	t.starts = t.starts[:rows+1]
}

// A grouper sorts entries into groups by a small key, in linear time.
type grouper struct {
	counts []int32 // per key
	keys   []int32
	sorted []int32
}

// split yields each key with its entries, in order of first appearance.
func (g *grouper) split(entries []int32, keyOf func(entry int32) int32) iter.Seq2[int32, []int32] {
	g.keys, g.sorted = g.keys[:0], sets.Resize(g.sorted, len(entries))
	for _, e := range entries {
		key := keyOf(e)
		if int(key) >= len(g.counts) {
			g.counts = sets.Resize(g.counts, int(key)+1)
		}
		if g.counts[key]++; g.counts[key] == 1 {
			g.keys = append(g.keys, key)
		}
	}
	var place int32
	for _, key := range g.keys {
		g.counts[key], place = place, place+g.counts[key]
	}
	for _, e := range entries {
		key := keyOf(e)
		g.sorted[g.counts[key]] = e
		g.counts[key]++
	}
	return func(yield func(int32, []int32) bool) {
		start, wanted := int32(0), true
		for _, key := range g.keys {
			wanted = wanted && yield(key, g.sorted[start:g.counts[key]])
			start, g.counts[key] = g.counts[key], 0
		}
	}
}
