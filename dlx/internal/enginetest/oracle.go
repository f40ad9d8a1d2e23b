// Package enginetest holds what the tests of every engine share: an oracle that
// tries all subsets of options, generators of problems and prefixes, and a suite
// that checks an engine against its contract.
package enginetest

import (
	"slices"

	"example.com/exactcover/cover"
)

// Oracle returns the solutions of p that agree with prefix, in the form that
// [Sorted] gives. It tries every subset of the options, skipping only the
// supersets of one that already has a clash or too many uses of an item.
func Oracle(p *cover.Problem, prefix ...cover.Decision) [][]cover.Option {
	var solutions [][]cover.Option
	var extend func(subset []cover.Option, from cover.Option)
	extend = func(subset []cover.Option, from cover.Option) {
		if Agrees(subset, prefix) && p.Verify(subset) == nil {
			solutions = append(solutions, slices.Clone(subset))
		}
		for next := from; int(next) < p.NumOptions(); next++ {
			if !overfills(p, subset, next) {
				extend(append(subset, next), next+1)
			}
		}
	}
	extend(nil, 0)
	return Sorted(solutions)
}

func overfills(p *cover.Problem, subset []cover.Option, added cover.Option) bool {
	var buffer [16]cover.Entry
	for _, entry := range p.Entries(added) {
		uses := 1
		for _, option := range subset {
			for _, other := range p.AppendEntries(buffer[:0], option) {
				if other.Item == entry.Item && (entry.Color == cover.NoColor || other.Color != entry.Color) {
					uses++
				}
			}
		}
		if uses > max(p.Bounds(entry.Item).Max, 1) {
			return true
		}
	}
	return false
}

// Agrees reports whether a solution keeps every decision of a prefix.
func Agrees(solution []cover.Option, prefix []cover.Decision) bool {
	return !slices.ContainsFunc(prefix, func(d cover.Decision) bool {
		return slices.Contains(solution, d.Option) == d.Excluded
	})
}

// Sorted returns a copy of solutions with each one sorted, and in sorted order.
func Sorted(solutions [][]cover.Option) [][]cover.Option {
	var sorted [][]cover.Option
	for _, solution := range solutions {
		sorted = append(sorted, slices.Sorted(slices.Values(solution)))
	}
	slices.SortFunc(sorted, slices.Compare)
	return sorted
}
