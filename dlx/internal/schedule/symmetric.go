package schedule

import (
	"slices"

	"example.com/exactcover/cover"
	"example.com/exactcover/dlx/internal/engine"
	"example.com/exactcover/dlx/internal/orbits"
)

// SymmetricSearch returns a divided method for counts. It searches only one of the branches that
// symmetries map to each other, and withdraws if the query has none. It builds its engine when it needs it.
func SymmetricSearch(m *engine.Matrix, build func() engine.Engine) Run {
	s := newSearch(m)
	s.build, s.finder = build, orbits.New(m)
	return s.run
}

// branchOnOrbits returns a part for each orbit of the present one, unless that is better searched as it is.
func (s *search) branchOnOrbits() (parts []part, branched bool) {
	// Below the root, looking for symmetries may take a quarter of the work.
	t := s.turn
	if s.finder == nil || !s.part.untouched || 4*s.looked > t.work {
		return nil, false
	}
	before := t.work
	found := s.finder.Find(s.job.Taken, s.job.Excluded, s.job.Spend)
	if len(s.prefix) > len(t.Prefix) {
		s.looked += t.work + s.job.Unpaid() - before
	} else if len(found) < 2 {
		s.handBack(found)
	}
	for _, orbit := range slices.Backward(found) {
		parts = append(parts, part{
			decisions: append(slices.Clone(s.prefix), cover.Take(orbit.Option)), share: s.part.share / float64(len(found)),
			weight: engine.Times(s.part.weight, cover.CountOf(orbit.Size)), untouched: true,
		})
	}
	return parts, parts != nil || s.job.Stopped()
}

// handBack ends the method. While a single orbit is all of an item, every method can take its option.
func (s *search) handBack(found []orbits.Orbit) {
	easier, taken := *s.turn.Query, slices.Clone(s.job.Taken)
	for easier.Prefix = slices.Clone(easier.Prefix); len(found) == 1; found = s.finder.Find(taken, s.job.Excluded, s.job.Spend) {
		easier.Prefix, taken = append(easier.Prefix, cover.Take(found[0].Option)), append(taken, found[0].Option)
		easier.Weight, s.finished.Easier = engine.Times(easier.Weight, cover.CountOf(found[0].Size)), &easier
	}
	s.job.Fail(nil)
}
