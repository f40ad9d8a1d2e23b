package sweep

import (
	"math"
	"slices"

	"example.com/exactcover/cover"
	"example.com/exactcover/dlx/internal/engine"
	"example.com/exactcover/dlx/internal/sets"
)

// A residue is the problem that a prefix leaves. Its items keep the numbers of
// the matrix, and so do its options.
type residue struct {
	*engine.Matrix
	items []item
}

// An item is what the residue still asks of one.
type item struct {
	least, most int32
	options     []cover.Option // those that can still be chosen
	colors      []cover.Color  // that those options give it, sorted; NoColor is not one
	// idle marks a secondary item on which no two options clash.
	idle bool
	// pivot marks an item that an order may list. While it has more than hubSize options left, it is a hub.
	pivot   bool
	hubSize int32
}

// exclusive reports whether a solution has at most one of the item's options.
func (it *item) exclusive() bool { return it.most <= 1 && len(it.colors) == 0 }

// startsAsHub reports whether the item is a hub before any option is decided.
func (it *item) startsAsHub() bool { return len(it.options) > int(it.hubSize) }

// newResidue returns what is left of m by the prefix of job, or nil if that plainly has no solution.
func newResidue(m *engine.Matrix, job *engine.Job) *residue {
	s := sets.New(m)
	if !s.Load(job.Taken, job.Excluded) {
		return nil
	}
	r := &residue{Matrix: m, items: make([]item, m.NumItems)}
	space := make([]cover.Option, len(s.Members))
	for i, it := range s.Items {
		if r.items[i] = (item{least: it.Need(), most: 1, options: space[it.Start:it.Start:it.End]}); i < m.NumPrimary {
			r.items[i].most = it.Room
		}
	}
	// The sweep would find by itself what clashes with a forced option, but the choice of an order is better for knowing.
	if !s.Force() {
		return nil
	}
	kept, _ := s.Sort()
	for _, option := range kept {
		for _, i := range m.ItemsOf(option) {
			r.items[i].options = append(r.items[i].options, option)
		}
	}
	r.findColors(kept)
	r.findPivots(kept)
	return r
}

func (r *residue) findColors(options []cover.Option) {
	plain := make([]bool, r.NumItems) // some option gives it no colour
	for _, option := range options {
		for entry := r.Starts[option]; entry < r.Starts[option+1]; entry++ {
			if i, color := r.Items[entry], r.Color(entry); color == cover.NoColor {
				plain[i] = true
			} else {
				r.items[i].colors = append(r.items[i].colors, color)
			}
		}
	}
	for i := r.NumPrimary; i < r.NumItems; i++ {
		it := &r.items[i]
		slices.Sort(it.colors)
		it.colors = slices.Compact(it.colors)
		it.idle = len(it.options) < 2 || len(it.colors) == 1 && !plain[i]
	}
}

// findPivots marks the primary items. A hub has far more options than most items, as a piece has on a long
// board, and says nothing of their order. So where an option has only hubs, its secondary items serve too.
func (r *residue) findPivots(options []cover.Option) {
	entries, used := 0, 1
	for _, it := range r.items {
		if len(it.options) > 0 && !it.idle {
			entries, used = entries+len(it.options), used+1
		}
	}
	for i := range r.items {
		it, times := &r.items[i], 64
		if it.most > 1 { // its options take a step each, so their order matters sooner
			times = 4
		}
		it.pivot, it.hubSize = i < r.NumPrimary, int32(min(int64(times)*int64(entries/used+1), math.MaxInt32))
	}
	places := func(i int32) bool { return int(i) < r.NumPrimary && !r.items[i].startsAsHub() }
	for _, option := range options {
		if items := r.ItemsOf(option); !slices.ContainsFunc(items, places) {
			for _, i := range items {
				r.items[i].pivot = !r.items[i].idle
			}
		}
	}
}
