package shard

import (
	"cmp"
	"context"
	"math/bits"
	"runtime"

	"example.com/exactcover/cover"
	"example.com/exactcover/dlx"
	"example.com/exactcover/internal/parallel"
	"example.com/exactcover/internal/priority"
)

const (
	// Many prefixes to a shard even out the errors of the estimates, which are rough.
	usualPerShard           = 24
	leastPerShard           = 4
	leastProbes, mostProbes = 16, 64 // for each prefix
	// A probe can take as long as the fastest engine needs for this many nodes
	// (15 queens in BenchmarkBalance), so one for each keeps planning near counting.
	nodesPerProbe = 1 << 14
	// A prefix is the most that a killed run loses, so a long count gets more of
	// them: one for so many nodes, up to mostPerShard or manyPrefixes in all.
	nodesPerPrefix = 1 << 22
	mostPerShard   = 64
	manyPrefixes   = 1 << 10

	// mostWork keeps sums of estimates finite.
	mostWork = 1e280

	// These bound the length of a prefix, and of all together.
	maxDecisions      = 1 << 18
	maxTotalDecisions = 1 << 24
)

// A branch is a node of the tree whose leaves become the plan's prefixes.
type branch struct {
	prefix   []cover.Decision // nil once it has children
	work     float64
	counted  bool // work is exact
	children []*branch
}

// A splitter divides the leaf with the most estimated work, again and again.
type splitter struct {
	problem  *cover.Problem
	settings Settings
	solvers  []*dlx.Solver // per thread, nil until needed
	nextSeed uint64        // each estimate has its own, so it does not matter which thread makes it

	open      priority.Queue[*branch] // the leaves that may yet be divided
	leaves    int
	decisions int     // in all leaves
	work      float64 // of all leaves
}

// split returns the parts of a plan, not yet dealt to shards.
func split(ctx context.Context, p *cover.Problem, settings Settings) ([]part, error) {
	threads := min(max(settings.Threads, 1), runtime.GOMAXPROCS(0))
	s := &splitter{problem: p, settings: settings, solvers: make([]*dlx.Solver, threads), nextSeed: bits.RotateLeft64(settings.Seed, 32)}
	s.open.Before = func(a, b *branch) bool { return a.work > b.work }
	top := &branch{}
	if err := s.addLeaves(ctx, top, [][]cover.Decision{nil}); err != nil {
		return nil, err
	}
	for s.wantsMore() {
		if err := s.divide(ctx, s.open.Pop()); err != nil {
			return nil, err
		}
		if settings.Progress != nil {
			settings.Progress(s.leaves, s.target())
		}
	}
	return top.appendParts(nil), nil
}

// measure estimates the work below new branches, with as many probes as the count is long enough to pay for.
func (s *splitter) measure(ctx context.Context, branches []*branch) error {
	probes, firstSeed := int(min(max(s.work/nodesPerProbe/float64(s.target()), leastProbes), mostProbes)), s.nextSeed
	s.nextSeed += uint64(len(branches))
	return parallel.For(ctx, len(s.solvers), len(branches), func(thread, i int) (err error) {
		if s.solvers[thread] == nil {
			// Faster engines pace their work by the CPU, which would show in the plan.
			if s.solvers[thread], err = dlx.NewSolver(s.problem, dlx.Settings{Engine: dlx.Links}); err != nil {
				return err
			}
		}
		b := branches[i]
		estimate, err := s.solvers[thread].Estimate(ctx, dlx.EstimateSettings{Seed: firstSeed + uint64(i), Probes: probes}, b.prefix...)
		b.work, b.counted = 1+min(estimate.Nodes.Mean, mostWork), estimate.Exact
		return cmp.Or(err, ctx.Err())
	})
}

// least returns the number of prefixes that an even deal needs, as far as the
// count is long enough to pay for their estimates.
func (s *splitter) least() int {
	affordable := s.work / (nodesPerProbe * leastProbes * float64(s.settings.Shards))
	perShard := int(max(min(affordable, usualPerShard), leastPerShard))
	return cmp.Or(s.settings.Prefixes, min(s.settings.Shards*perShard, MaxPrefixes/4))
}

// target returns the number of prefixes to aim for.
func (s *splitter) target() int {
	most := min(max(s.settings.Shards*mostPerShard, manyPrefixes), MaxPrefixes/4)
	return cmp.Or(s.settings.Prefixes, max(s.least(), int(min(s.work/nodesPerPrefix, float64(most)))))
}

// wantsMore goes past the target while one leaf is too large for an even deal,
// as happens when most are dead ends.
func (s *splitter) wantsMore() bool {
	least := s.least()
	return len(s.open.Items) > 0 && (s.leaves < s.target() || s.leaves < 4*least && s.open.Items[0].work > 4*s.work/float64(least))
}

// addLeaves gives parent a child for each prefix.
func (s *splitter) addLeaves(ctx context.Context, parent *branch, prefixes [][]cover.Decision) error {
	for _, prefix := range prefixes {
		parent.children = append(parent.children, &branch{prefix: prefix})
	}
	if err := s.measure(ctx, parent.children); err != nil {
		return err
	}
	var guessed []*branch
	var guessedWork, countedWork float64
	for _, leaf := range parent.children {
		if leaf.counted {
			countedWork += leaf.work
		} else {
			guessed, guessedWork = append(guessed, leaf), guessedWork+leaf.work
		}
	}
	// A few probes often miss nearly all of a subtree, which would then never be
	// divided. So a guess is drawn towards an even share of its family's work.
	family := max(guessedWork, (guessedWork+parent.work-countedWork)/2)
	for _, leaf := range guessed {
		leaf.work = (leaf.work + family/float64(len(guessed))) / 2
	}
	for _, leaf := range parent.children {
		s.open.Push(leaf)
		s.leaves, s.decisions, s.work = s.leaves+1, s.decisions+len(leaf.prefix), s.work+leaf.work
	}
	return nil
}

// divide leaves b as it is if it holds no choice, or if the plan would grow too large.
func (s *splitter) divide(ctx context.Context, b *branch) error {
	prefixes, err := s.solvers[0].Split(b.prefix...)
	if err != nil || len(prefixes) == 0 {
		return err
	}
	if length := len(prefixes[0]); length > maxDecisions || s.leaves+len(prefixes) > MaxPrefixes ||
		length > (maxTotalDecisions-s.decisions)/len(prefixes) {
		return nil
	}
	s.leaves, s.decisions, s.work = s.leaves-1, s.decisions-len(b.prefix), s.work-b.work
	b.prefix = nil
	return s.addLeaves(ctx, b, prefixes)
}

func (b *branch) appendParts(parts []part) []part {
	if b.children == nil {
		return append(parts, part{work: b.work, decisions: formatDecisions(b.prefix)})
	}
	for _, child := range b.children {
		parts = child.appendParts(parts)
	}
	return parts
}
