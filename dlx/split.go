package dlx

import (
	"slices"

	"example.com/exactcover/cover"
	"example.com/exactcover/dlx/internal/engine"
	"example.com/exactcover/dlx/internal/links"
)

// Split divides a prefix at its next choice. It returns two or more longer
// prefixes, and each solution that agrees with prefix agrees with exactly one of
// them. If no choice is left it returns none: prefix then has at most one
// solution, and is quickly counted.
//
// Each part is prefix, then the options that it forces, then one decision: to
// take one of the options of an item or, if there are multiplicities, to take or
// to exclude one option. The parts do not depend on the settings.
func (s *Solver) Split(prefix ...cover.Decision) ([][]cover.Decision, error) {
	if err := s.checkPrefix(prefix); err != nil {
		return nil, err
	}
	job, ok := s.explore(prefix)
	if !ok {
		return nil, nil
	}
	forced, branches := s.explorer.links.Branches(job)
	common := slices.Clone(prefix)
	for _, option := range forced {
		common = append(common, cover.Take(option))
	}
	var parts [][]cover.Decision
	for _, branch := range branches {
		parts = append(parts, append(slices.Clip(common), branch))
	}
	return parts, nil
}

// An explorer walks the tree for splits and estimates, so that they choose in
// the same way whatever the engine.
type explorer struct {
	links   *links.Links
	checker *engine.PrefixChecker
	job     engine.Job
}

// explore returns the explorer's job for a prefix, unless that contradicts itself.
func (s *Solver) explore(prefix []cover.Decision) (*engine.Job, bool) {
	if s.explorer == nil {
		m := s.searcher.matrix
		s.explorer = &explorer{links: links.New(m), checker: engine.NewPrefixChecker(m)}
	}
	job := &s.explorer.job
	job.Poll = nil
	job.Start()
	return job, s.explorer.checker.Load(job, prefix)
}
