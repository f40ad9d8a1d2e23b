package sweep

import (
	"slices"

	"example.com/exactcover/cover"
	"example.com/exactcover/dlx/internal/engine"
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
}

// newResidue returns what is left of m by the prefix of job. holders has the
// options of each item.
func newResidue(m *engine.Matrix, holders [][]cover.Option, job *engine.Job) *residue {
	r := &residue{Matrix: m, items: make([]item, m.NumItems)}
	for i := range r.items {
		r.items[i].most = 1
		if i < m.NumPrimary {
			r.items[i].least, r.items[i].most = m.Bounds(int32(i))
		}
	}
	s := sieve{r, holders, make([]bool, m.NumOptions()), slices.Clone(m.Sizes), nil}
	for _, option := range slices.Concat(job.Excluded, job.Taken) {
		s.strike(option)
	}
	for _, option := range job.Taken {
		s.strikeClashes(option)
		for _, i := range m.ItemsOf(option) {
			if it := &r.items[i]; int(i) < m.NumPrimary {
				it.least, it.most = max(it.least-1, 0), it.most-1
			}
		}
	}
	s.followForcedOptions()

	space := make([]cover.Option, 0, len(m.Items))
	for i, options := range holders {
		start := len(space)
		for _, option := range options {
			if !s.struck[option] {
				space = append(space, option)
			}
		}
		r.items[i].options = space[start:]
	}
	r.findColors(s.struck)
	return r
}

func (r *residue) findColors(struck []bool) {
	plain := make([]bool, r.NumItems) // some option gives it no colour
	for option := range cover.Option(r.NumOptions()) {
		for entry := r.Starts[option]; entry < r.Starts[option+1] && !struck[option]; entry++ {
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

// lacksOptions reports whether some item needs more options than it has.
func (r *residue) lacksOptions() bool {
	return slices.ContainsFunc(r.items, func(it item) bool { return int(it.least) > len(it.options) })
}

// A sieve strikes out the options that can be in no solution.
type sieve struct {
	*residue
	holders [][]cover.Option
	struck  []bool
	sizes   []int32 // per item: its options that are not struck
	queue   []int32 // items that may be down to one option
}

func (s *sieve) strike(option cover.Option) {
	if s.struck[option] {
		return
	}
	s.struck[option] = true
	for _, i := range s.ItemsOf(option) {
		if s.sizes[i]--; s.sizes[i] == 1 {
			s.queue = append(s.queue, i)
		}
	}
}

// strikeClashes strikes out the options that cannot be chosen along with one.
func (s *sieve) strikeClashes(option cover.Option) {
	for entry := s.Starts[option]; entry < s.Starts[option+1]; entry++ {
		i, color := s.Items[entry], s.Color(entry)
		if s.items[i].most > 1 {
			continue
		}
		for _, other := range s.holders[i] {
			if other != option && !s.struck[other] && (color == cover.NoColor || color != s.colorOf(other, i)) {
				s.strike(other)
			}
		}
	}
}

func (r *residue) colorOf(option cover.Option, i int32) cover.Color {
	return r.Color(r.Starts[option] + int32(slices.Index(r.ItemsOf(option), i)))
}

// followForcedOptions strikes out what clashes with an option that some item
// cannot do without. The sweep would find that by itself, but the choice of an
// order is better for knowing it.
func (s *sieve) followForcedOptions() {
	for i, it := range s.items {
		if s.sizes[i] == 1 {
			s.queue = append(s.queue, int32(i))
		}
		if it.most == 0 {
			for _, option := range s.holders[i] {
				s.strike(option)
			}
		}
	}
	for next := 0; next < len(s.queue); next++ {
		if i := s.queue[next]; s.items[i].least > 0 && s.sizes[i] == 1 {
			s.strikeClashes(s.holders[i][slices.IndexFunc(s.holders[i], func(o cover.Option) bool { return !s.struck[o] })])
		}
	}
}
