package schedule

import (
	"slices"

	"example.com/exactcover/cover"
	"example.com/exactcover/dlx/internal/engine"
	"example.com/exactcover/dlx/internal/orbits"
)

// A brancher is what a search needs to branch on orbits.
type brancher struct {
	finder *orbits.Finder // nil if it does not
	// earned is the work that it may still put into looking for symmetries.
	earned int64
}

// SymmetricSearch returns a divided method for counts. It searches only one of the branches that
// symmetries map to each other, and withdraws if the query has none. It builds its engine when it needs it.
func SymmetricSearch(m *engine.Matrix, build func() engine.Engine) Run {
	s := newSearch(m)
	s.build, s.brancher.finder = build, orbits.New(m)
	return s.run
}

// branchOnOrbits returns a part for each orbit of the present one, unless that is better searched as it is.
func (s *search) branchOnOrbits() (parts []part, branched bool) {
	// The first look may be followed by so many more, beyond what searching has paid for.
	const looks, workPerLook = 4, 4
	b, t, isRoot := &s.brancher, s.turn, len(s.prefix) == len(s.turn.Prefix)
	if b.finder == nil || !s.part.untouched || !isRoot && b.earned+t.work/workPerLook < 0 {
		return nil, false
	}
	before := t.work + s.job.Unpaid()
	found := s.findOrbits(s.job.Taken)
	spent := t.work + s.job.Unpaid() - before
	if b.earned -= spent; isRoot {
		b.earned += looks * spent
	}
	if isRoot && len(found) < 2 {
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

func (s *search) findOrbits(taken []cover.Option) []orbits.Orbit {
	if !s.brancher.finder.Load(taken, s.job.Excluded, s.job.Spend) {
		return nil
	}
	return s.brancher.finder.Find()
}

// handBack ends the method. While a single orbit is all of an item, every method can take its option.
func (s *search) handBack(found []orbits.Orbit) {
	if len(found) == 1 {
		easier, taken := *s.turn.Query, slices.Clone(s.job.Taken)
		for easier.Prefix = slices.Clone(easier.Prefix); len(found) == 1; found = s.findOrbits(taken) {
			easier.Prefix, taken = append(easier.Prefix, cover.Take(found[0].Option)), append(taken, found[0].Option)
			easier.Weight = engine.Times(easier.Weight, cover.CountOf(found[0].Size))
		}
		s.finished.Easier = &easier
	}
	s.job.Fail(nil)
}
