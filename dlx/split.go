package dlx

import (
	"slices"

	"example.com/exactcover/cover"
	"example.com/exactcover/dlx/internal/engine"
	"example.com/exactcover/dlx/internal/probe"
	"example.com/exactcover/dlx/internal/sets"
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
	tree := s.explore(prefix)
	if tree == nil {
		return nil, nil
	}
	common := slices.Clone(prefix)
	for _, o := range tree.Chosen {
		common = append(common, cover.Take(tree.Origins[o]))
	}
	var parts [][]cover.Decision
	options, _, _ := tree.Branches(nil, 0)
	for _, o := range options {
		if parts = append(parts, append(slices.Clip(common), cover.Take(tree.Origins[o]))); s.matrix.Min != nil {
			return append(parts, append(common, cover.Exclude(tree.Origins[o]))), nil
		}
	}
	return parts, nil
}

// An explorer is the scratch state of splits and estimates.
type explorer struct {
	sets    *sets.Sets
	checker *engine.PrefixChecker
	job     engine.Job
}

// explore returns the tree below a prefix and what it forces, or nil if that is a dead end.
func (s *Solver) explore(prefix []cover.Decision) *probe.Tree {
	if s.explorer == nil {
		s.explorer = &explorer{sets: sets.New(s.matrix), checker: engine.NewPrefixChecker(s.matrix)}
	}
	e := s.explorer
	if !e.checker.Load(&e.job, prefix) || !e.sets.Load(e.job.Taken, e.job.Excluded) || !e.sets.Force() {
		return nil
	}
	return &probe.Tree{Sets: e.sets}
}
