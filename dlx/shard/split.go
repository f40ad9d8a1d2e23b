package shard

import (
	"cmp"
	"context"
	"slices"

	"example.com/exactcover/cover"
	"example.com/exactcover/internal/priority"
)

const (
	// Many prefixes to a shard even out the errors of the estimates, which are rough.
	usualPerShard   = 24
	leastPerShard   = 4
	probesPerPrefix = 16
	probesPerAudit  = 192
	auditsPerShard  = 4 // in the first round; each later one has half as many
	auditRounds     = 3
	// A probe can take as long as the fastest engine needs for this many nodes
	// (15 queens in BenchmarkBalance), so one for each keeps planning near counting.
	nodesPerProbe = 1 << 14
	// A prefix is the most that a killed run loses, so a long count gets more of
	// them: one for so many nodes, up to mostPerShard or manyPrefixes in all.
	nodesPerPrefix = 1 << 22
	mostPerShard   = 64
	manyPrefixes   = 1 << 10

	// These bound the length of a prefix, and of all together.
	maxDecisions      = 1 << 18
	maxTotalDecisions = 1 << 24
)

// A branch is a node of the tree whose leaves become the plan's prefixes.
type branch struct {
	prefix   []cover.Decision // nil once it has children
	work     float64
	settled  bool // work was counted, or audited
	children []*branch
}

// A splitter divides the leaf with the most estimated work, again and again.
type splitter struct {
	gauge    *gauge
	settings Settings

	open      priority.Queue[*branch] // the leaves that may yet be divided
	leaves    int
	decisions int     // in all leaves
	work      float64 // of all leaves
}

// split returns the parts of a plan, not yet dealt to shards.
func split(ctx context.Context, p *cover.Problem, settings Settings) ([]part, error) {
	s := &splitter{gauge: newGauge(p, settings), settings: settings}
	s.open.Before = func(a, b *branch) bool { return a.work > b.work }
	top := &branch{}
	err := s.addLeaves(ctx, top, [][]cover.Decision{nil})
	for round := 0; err == nil; round++ {
		if err = s.grow(ctx); err != nil || round == auditRounds {
			break
		}
		spare := (s.work/nodesPerProbe - float64(s.gauge.probes)) / probesPerAudit
		err = s.audit(ctx, int(max(min(float64(auditsPerShard*settings.Shards>>round), spare/2), 0)))
	}
	if err != nil {
		return nil, err
	}
	return top.appendParts(nil), nil
}

func (s *splitter) grow(ctx context.Context) error {
	for s.wantsMore() {
		if err := s.divide(ctx, s.open.Pop()); err != nil {
			return err
		}
		if s.settings.Progress != nil {
			s.settings.Progress(s.leaves, s.target())
		}
	}
	return nil
}

// audit takes a closer look at the n largest leaves that have not had one. A
// leaf that is far larger than it seems, and would upset the balance, is most
// likely among them.
func (s *splitter) audit(ctx context.Context, n int) error {
	leaves := slices.DeleteFunc(slices.Clone(s.open.Items), func(b *branch) bool { return b.settled })
	slices.SortStableFunc(leaves, func(a, b *branch) int { return cmp.Compare(b.work, a.work) })
	leaves = leaves[:min(n, len(leaves))]
	readings, err := s.gauge.measure(ctx, leaves, probesPerAudit)
	if err != nil {
		return err
	}
	for i, leaf := range leaves {
		work := readings[i].work
		if !readings[i].exact {
			work = (3*work + leaf.work) / 4
		}
		s.work += work - leaf.work
		leaf.work, leaf.settled = work, true
	}
	s.open.Reorder()
	return nil
}

// least returns the number of prefixes that an even deal needs, as far as the
// count is long enough to pay for their estimates.
func (s *splitter) least() int {
	affordable := s.work / (nodesPerProbe * probesPerPrefix * float64(s.settings.Shards))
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
	readings, err := s.gauge.measure(ctx, parent.children, probesPerPrefix)
	if err != nil {
		return err
	}
	var guessed []*branch
	var guessedWork, countedWork float64
	for i, leaf := range parent.children {
		if leaf.work, leaf.settled = readings[i].work, readings[i].exact; leaf.settled {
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
	prefixes, err := s.gauge.split(b.prefix)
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
