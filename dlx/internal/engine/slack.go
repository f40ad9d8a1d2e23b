package engine

import (
	"slices"

	"example.com/exactcover/cover"
)

// A Slackless is a matrix less its slack options. Such an option has one item, which is wanted
// exactly once, and is in a solution just when no other option has that item. It is how a plain
// exact cover says "at most once". Searching is several times quicker if the item is secondary.
type Slackless struct {
	*Matrix
	whole   *Matrix
	kept    []cover.Option // per option: its id in whole
	slack   []cover.Option // in whole
	covered []bool         // scratch, per primary item of whole
}

// WithoutSlack returns nil if m has no slack option that it can do without.
func (m *Matrix) WithoutSlack() *Slackless {
	var alone []int32 // per primary item: the options that have no other item
	for option := range cover.Option(m.NumOptions()) {
		if items := m.ItemsOf(option); len(items) == 1 {
			if alone == nil {
				alone = make([]int32, m.NumPrimary)
			}
			alone[items[0]]++
		}
	}
	if alone == nil {
		return nil
	}
	hasSlack := func(item int32) bool { return alone[item] == 1 && m.boundsOf(item) == cover.Bounds{Min: 1, Max: 1} }
	spare := m.spareItems(hasSlack, 2)
	if spare == nil {
		return nil
	}
	s := &Slackless{whole: m, covered: make([]bool, m.NumPrimary)}
	for option := range cover.Option(m.NumOptions()) {
		if items := m.ItemsOf(option); len(items) == 1 && spare[items[0]] {
			s.slack = append(s.slack, option)
		} else {
			s.kept = append(s.kept, option)
		}
	}
	part := m.Select(s.kept)
	part.setBounds(func(item int) cover.Bounds {
		if spare[item] {
			return cover.Bounds{Max: 1}
		}
		return m.boundsOf(int32(item))
	})
	s.Matrix = part.Lean()
	return s
}

// IsSlack reports whether s lacks an option of the whole.
func (s *Slackless) IsSlack(option cover.Option) bool {
	_, found := slices.BinarySearch(s.slack, option)
	return found
}

// Renumber appends a prefix of the whole, which names no slack option, as one of s.
func (s *Slackless) Renumber(dst, prefix []cover.Decision) []cover.Decision {
	for _, d := range prefix {
		option, _ := slices.BinarySearch(s.kept, d.Option)
		dst = append(dst, cover.Decision{Option: cover.Option(option), Excluded: d.Excluded})
	}
	return dst
}

// Complete appends a solution of s as one of the whole. Its slack options come last.
func (s *Slackless) Complete(dst, solution []cover.Option) []cover.Option {
	clear(s.covered)
	for _, option := range solution {
		dst = append(dst, s.kept[option])
		for _, item := range s.whole.ItemsOf(s.kept[option]) {
			if int(item) < len(s.covered) {
				s.covered[item] = true
			}
		}
	}
	for _, option := range s.slack {
		if !s.covered[s.whole.ItemsOf(option)[0]] {
			dst = append(dst, option)
		}
	}
	return dst
}
