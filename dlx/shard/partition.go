package shard

import (
	"fmt"
	"path/filepath"
	"slices"

	"example.com/exactcover/cover"
)

// checkPartition proves that every solution of the plan's problem agrees with
// exactly one of its prefixes.
func (p *Plan) checkPartition() error {
	prefixes := make([][]cover.Decision, len(p.parts))
	for i := range prefixes {
		var err error
		if prefixes[i], err = p.prefix(i); err != nil {
			return err
		}
	}
	if err := newProver(p.problem, prefixes).prove(0, len(prefixes), 0); err != nil {
		return fmt.Errorf("%s is %w: its prefixes are no partition: %w", filepath.Join(p.dir, planFile), ErrDamaged, err)
	}
	return nil
}

// A prover walks the tree that a list of prefixes spells out. It works from the
// definition of a solution and shares no code with the search that made them.
//
// Below a node come the prefixes that next take o1, then those that take o2, up
// to ok, and last those that exclude all of o1 to ok. That is a partition if no
// solution can take two of the options, and if the last group is there or no
// solution can do without them all.
type prover struct {
	problem   *cover.Problem
	prefixes  [][]cover.Decision
	optionsOf [][]cover.Option // per item

	// The decisions on the way to the current node.
	decided []bool        // per option
	uses    []int         // per item
	colors  []cover.Color // per item in use

	scratch []cover.Entry
}

func newProver(p *cover.Problem, prefixes [][]cover.Decision) *prover {
	v := &prover{
		problem:   p,
		prefixes:  prefixes,
		optionsOf: make([][]cover.Option, p.NumItems()),
		decided:   make([]bool, p.NumOptions()),
		uses:      make([]int, p.NumItems()),
		colors:    make([]cover.Color, p.NumItems()),
	}
	for option := range cover.Option(p.NumOptions()) {
		for _, entry := range v.entries(option) {
			v.optionsOf[entry.Item] = append(v.optionsOf[entry.Item], option)
		}
	}
	return v
}

// entries are valid until the next call.
func (v *prover) entries(option cover.Option) []cover.Entry {
	v.scratch = v.problem.AppendEntries(v.scratch[:0], option)
	return v.scratch
}

// prove checks that prefixes[first:end], which share their first depth
// decisions, partition the solutions that agree with those.
func (v *prover) prove(first, end, depth int) error {
	if end-first == 1 && len(v.prefixes[first]) == depth {
		return nil
	}
	if depth > maxDecisions {
		return fmt.Errorf("prefix %d is too long", first)
	}
	var taken []cover.Option
	next := first
	for next < end && len(v.prefixes[next]) > depth && !v.prefixes[next][depth].Excluded {
		start, take := next, v.prefixes[next][depth]
		for next < end && len(v.prefixes[next]) > depth && v.prefixes[next][depth] == take {
			next++
		}
		if err := v.proveTaking(take.Option, start, next, depth+1); err != nil {
			return err
		}
		taken = append(taken, take.Option)
	}
	if len(taken) == 0 {
		return fmt.Errorf("prefix %d overlaps its successor, or one is missing before it", first)
	}
	if !v.exclusive(taken) {
		return fmt.Errorf("prefixes %d to %d overlap", first, next-1)
	}
	return v.proveExcluding(taken, next, end, depth)
}

func (v *prover) proveTaking(option cover.Option, first, end, depth int) error {
	if !v.live(option) {
		return fmt.Errorf("prefix %d contradicts itself", first)
	}
	v.use(option, +1)
	defer v.use(option, -1)
	return v.prove(first, end, depth)
}

func (v *prover) use(option cover.Option, change int) {
	v.decided[option] = change > 0
	for _, entry := range v.entries(option) {
		v.uses[entry.Item] += change
		v.colors[entry.Item] = entry.Color
	}
}

func (v *prover) proveExcluding(options []cover.Option, first, end, depth int) error {
	exclusions := make([]cover.Decision, len(options))
	for i, option := range options {
		exclusions[i], v.decided[option] = cover.Exclude(option), true
	}
	defer func() {
		for _, option := range options {
			v.decided[option] = false
		}
	}()
	if first == end {
		if !slices.ContainsFunc(v.problem.Entries(options[0]), v.starved) {
			return fmt.Errorf("a prefix is missing after prefix %d", end-1)
		}
		return nil
	}
	for i := first; i < end; i++ {
		if rest := v.prefixes[i][depth:]; !slices.Equal(rest[:min(len(rest), len(exclusions))], exclusions) {
			return fmt.Errorf("prefix %d does not exclude what those before it take", i)
		}
	}
	return v.prove(first, end, depth+len(options))
}

// exclusive reports whether the options differ, and no solution can take two:
// they all hold a primary item that has room for just one more.
func (v *prover) exclusive(options []cover.Option) bool {
	holders := map[cover.Item]int{}
	for _, option := range slices.Compact(slices.Sorted(slices.Values(options))) {
		for _, entry := range v.entries(option) {
			holders[entry.Item]++
		}
	}
	for item, n := range holders {
		if n == len(options) && v.problem.Bounds(item).Max-v.uses[item] == 1 {
			return true
		}
	}
	return len(options) == 1
}

// starved reports whether too few options are left for an item to reach its lower bound.
func (v *prover) starved(entry cover.Entry) bool {
	wanted := v.problem.Bounds(entry.Item).Min - v.uses[entry.Item]
	for _, option := range v.optionsOf[entry.Item] {
		if wanted <= 0 {
			break
		}
		if v.live(option) {
			wanted--
		}
	}
	return wanted > 0
}

// live reports whether an option is undecided and fits with those taken.
func (v *prover) live(option cover.Option) bool {
	return !v.decided[option] && !slices.ContainsFunc(v.entries(option), func(entry cover.Entry) bool {
		if v.problem.IsPrimary(entry.Item) {
			return v.uses[entry.Item] == v.problem.Bounds(entry.Item).Max
		}
		return v.uses[entry.Item] > 0 && (entry.Color == cover.NoColor || entry.Color != v.colors[entry.Item])
	})
}
