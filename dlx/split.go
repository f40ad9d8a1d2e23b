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
// The parts depend only on the problem and the prefix, not on the settings.
func (s *Solver) Split(prefix ...cover.Decision) ([][]cover.Decision, error) {
	if err := s.checkPrefix(prefix); err != nil {
		return nil, err
	}
	job, ok := s.explore(prefix)
	if !ok {
		return nil, nil
	}
	options, exclusive := s.explorer.links.Branches(job)
	var parts [][]cover.Decision
	for _, option := range options {
		parts = append(parts, slices.Concat(prefix, []cover.Decision{cover.Take(option)}))
		if !exclusive {
			parts = append(parts, slices.Concat(prefix, []cover.Decision{cover.Exclude(option)}))
		}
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
		m := s.team.matrix
		s.explorer = &explorer{links: links.New(m), checker: engine.NewPrefixChecker(m)}
	}
	job := &s.explorer.job
	job.Poll = nil
	job.Start()
	return job, s.explorer.checker.Load(job, prefix)
}
