package probe

import (
	"math/bits"
	"slices"

	"example.com/exactcover/cover"
	"example.com/exactcover/dlx/internal/sets"
)

// A Tree is the search tree of Algorithm X: each node branches on the first item with the
// fewest branches, and then takes all that is forced. It does not depend on any engine.
type Tree struct {
	*sets.Sets
	// Accept, if set, says whether a solution counts. It is given the options beyond the prefix, and may append to them.
	Accept func(chosen []cover.Option) bool
	// Work is roughly the nanoseconds that walking has taken.
	Work     int64
	decisive []int32
}

// window is the most items that a choice looks at, so that the time for a long solution grows linearly.
const window = 2048

// Branches appends the options of the item to branch on, in ascending order, and returns the
// number of branches. Branch k takes option k and excludes those before it. There may be fewer
// branches than options, or one more, which excludes them all. A solution has none.
//
// No primary item before from may have an option. It also returns the first that has one.
func (t *Tree) Branches(dst []sets.Option, from int32) (options []sets.Option, branches int, first int32) {
	items := t.Items[:t.Matrix.NumPrimary]
	for first = from; int(first) < len(items) && items[first].Size() == 0; {
		first++
	}
	if int(first) == len(items) {
		return dst, 0, first
	}
	best, end := first, min(first+window, int32(len(items)))
	for i, fewest := first+1, items[first].Branches(); i < end && fewest > 2; i++ {
		if it := &items[i]; it.Size() > 0 && it.Branches() < fewest {
			best, fewest = i, it.Branches()
		}
		t.Work += 2
	}
	decisive := false
	for _, i := range t.decisive {
		if it := &items[i]; it.Size() > 0 && (!decisive || it.Branches() < items[best].Branches()) {
			best, decisive = i, true
		}
	}
	dst = t.AppendOptions(dst, best)
	t.Work += 200 + 20*int64(items[best].Size()) + int64(len(t.decisive))
	return dst, int(items[best].Branches()), first
}

// PutDecisiveFirst has the tree branch first on the items whose options each decide far more
// than is usual, such as the ways to fill a line of a Sudoku. It reports whether there are any.
// Left until they have the fewest options, those would end most walks, and late.
func (t *Tree) PutDecisiveFirst() bool {
	impacts := make([]float64, t.Matrix.NumPrimary)
	var open []float64
	for i := range impacts {
		for _, member := range t.Live(int32(i)) {
			for _, entry := range t.EntriesOf(t.Entries[member].Option) {
				impacts[i] += float64(t.Items[entry.Item].Size()) / float64(t.Items[i].Size())
			}
		}
		if impacts[i] > 0 {
			open = append(open, impacts[i])
		}
	}
	slices.Sort(open)
	t.decisive = nil
	for i, impact := range impacts {
		if impact > 2*open[len(open)/2] {
			t.decisive = append(t.decisive, int32(i))
		}
	}
	return t.decisive != nil
}

// accepted is for when the sets are solved.
func (t *Tree) accepted() bool {
	if t.Accept == nil {
		return true
	}
	chosen := t.AppendChosen(make([]cover.Option, 0, len(t.Chosen)), sets.Mark{})
	t.Work += 100 * int64(len(chosen))
	return t.Accept(chosen)
}

// Enter goes down a branch, and returns false at a dead end.
func (t *Tree) Enter(options []sets.Option, k int) (alive bool) {
	top := t.Top
	alive = !slices.ContainsFunc(options[:k], func(o sets.Option) bool { return !t.Remove(o) }) &&
		(k == len(options) || t.Take(options[k])) && t.Force()
	// A probe goes all over the sets, so each doubling past the caches makes its steps slower.
	slowness := 1 + 2*int64(bits.Len(uint(len(t.Entries)>>16)))
	t.Work += 30 + int64(t.Top-top)*sets.WorkPerUpdate*slowness
	return alive
}
