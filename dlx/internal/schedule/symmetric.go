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

// branchOnOrbits returns a part for each branch of the present one, unless that is better searched as it is.
func (s *search) branchOnOrbits() (parts []part, branched bool) {
	t := s.turn
	if s.finder == nil || !s.part.untouched || !s.paysToLook() {
		return nil, false
	}
	before := t.work
	found := s.finder.Find(s.job.Taken, s.job.Excluded, s.job.Spend)
	if len(s.prefix) > len(t.Prefix) {
		s.looked += t.work + s.job.Unpaid() - before
	} else if s.saving = s.finder.Saving; len(found) < 2 {
		s.handBack(found)
	}
	all := 0
	for _, branch := range found {
		all += branch.Orbits
	}
	for _, branch := range slices.Backward(found) {
		parts = append(parts, part{
			decisions: slices.Concat(s.prefix, branch.Decisions), share: s.part.share * float64(branch.Orbits) / float64(all),
			weight: engine.Times(s.part.weight, cover.CountOf(branch.Weight)), untouched: !branch.Rigid,
		})
	}
	return parts, parts != nil || s.job.Stopped()
}

// paysToLook keeps looking to a quarter of the work, and to the parts that those so far suggest are large.
func (s *search) paysToLook() bool {
	const margin = 16
	work := s.turn.work
	return 4*s.looked <= work && float64(work)*s.part.share >= margin*float64(orbits.SetupWork(s.matrix))*s.finished.Fraction
}

// expectedSaving allows for more symmetries below the root. A mere sign of some counts only for a while, since it may be false.
func (s *search) expectedSaving() float64 {
	const patience, most = 10, 16
	saving := s.saving
	if saving == 0 && s.turn.work < patience*orbits.SetupWork(s.matrix) {
		saving = s.finder.Saving
	}
	return min(2*saving, most)
}

// fitOfLooking fades while the first look goes on. Symmetries that take long to find are mostly not there.
func (s *search) fitOfLooking() float64 {
	const usual = 4
	if s.saving > 0 {
		return 1
	}
	return min(usual*float64(orbits.SetupWork(s.matrix))/float64(s.turn.work+1), 1)
}

// handBack ends the method. While a single branch stands for all, every method can take it.
func (s *search) handBack(found []orbits.Branch) {
	for easier := *s.turn.Query; len(found) == 1; found = s.finder.Find(s.job.Taken, s.job.Excluded, s.job.Spend) {
		easier.Prefix, s.finished.Easier = slices.Concat(easier.Prefix, found[0].Decisions), &easier
		easier.Weight = engine.Times(easier.Weight, cover.CountOf(found[0].Weight))
		if found[0].Rigid || !s.checker.Load(&s.job, easier.Prefix) {
			break
		}
	}
	s.job.Fail(nil)
}
