package learner

import "example.com/exactcover/dlx/internal/sets"

// A table is a list of lists.
type table[T ~int32] struct {
	starts []int32
	values []T
}

func (t *table[T]) reset() { t.starts, t.values = append(t.starts[:0], 0), t.values[:0] }

func (t *table[T]) size() int32 { return int32(len(t.starts) - 1) }

func (t *table[T]) of(row int32) []T { return t.values[t.starts[row]:t.starts[row+1]] }

// add appends a row, and returns its number.
func (t *table[T]) add(row []T) int32 {
	t.values = append(t.values, row...)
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
