package bound

import (
	"cmp"
	"slices"

	"example.com/exactcover/cover"
	"example.com/exactcover/dlx/internal/simplex"
)

const (
	// A value this near to 0 or 1 is whole.
	wholeTolerance = 1e-6
	// An option is tried both ways, for trialSteps each, until reliable rises have been
	// seen. At a node, trials end when lookahead in a row have found no better option.
	trialSteps = 30
	reliable   = 1
	lookahead  = 4
)

// A brancher picks the option whose two verdicts both raise the floor most. It goes
// by what the same decisions did elsewhere, and tries out those that are new to it
// (Achterberg, Koch and Martin, Branching rules revisited, 2005).
type brancher struct {
	// diving seeks a solution instead: it takes the option that is most nearly taken.
	diving     bool
	rises      [][2]mean // per option, when taken and when excluded: the rise for each unit of distance
	overall    [2]mean
	candidates []candidate
}

type mean struct{ sum, count float32 }

type candidate struct {
	option       cover.Option
	value, score float64
}

func newBrancher(numOptions int) brancher { return brancher{rises: make([][2]mean, numOptions)} }

func side(d cover.Decision) int {
	if d.Excluded {
		return 1
	}
	return 0
}

// learn is given the objective of a node.
func (b *brancher) learn(n *node, objective float64) {
	if n.distance > wholeTolerance && !b.diving {
		rise := float32(max(objective-n.objective, 0) / n.distance)
		for _, m := range []*mean{&b.rises[n.decision.Option][side(n.decision)], &b.overall[side(n.decision)]} {
			m.sum, m.count = m.sum+rise, m.count+1
		}
	}
	n.distance = 0
}

// score is the product of the rises that the two verdicts are expected to give.
func (b *brancher) score(c candidate) float64 {
	score := 1.0
	for _, d := range []cover.Decision{cover.Take(c.option), cover.Exclude(c.option)} {
		m := b.rises[c.option][side(d)]
		if m.count == 0 {
			m = b.overall[side(d)]
		}
		score *= (float64(m.sum/max(m.count, 1)) + wholeTolerance) * distance(d, c.value)
	}
	return score
}

// branch returns the node to solve next: a child, or n itself if more has been
// decided there, or nil.
func (t *Tree) branch(n *node) *node {
	b := &t.brancher
	b.candidates = b.candidates[:0]
	t.noteVerdicts()
	for option, verdict := range t.verdicts {
		value := t.solver.Value(int32(option))
		switch {
		case verdict == taken && value < 1-wholeTolerance, verdict == excluded && value > wholeTolerance:
			if t.status == simplex.Optimal {
				return n // tighten has overruled the solver
			}
		case verdict == open && wholeTolerance < value && value < 1-wholeTolerance:
			b.candidates = append(b.candidates, candidate{option: cover.Option(option), value: value})
		}
	}
	t.work += 3 * len(t.verdicts)
	at := point{objective: t.solver.Objective()}
	if !b.diving {
		at.basis = t.solver.Basis()
	}
	if len(b.candidates) == 0 {
		t.follow(n, at)
		return nil
	}
	if !b.diving {
		return t.branchOnBest(n, at)
	}
	nearest := slices.MaxFunc(b.candidates, func(x, y candidate) int { return cmp.Compare(x.value, y.value) })
	return t.descend(n, cover.Take(nearest.option), at)
}

func (t *Tree) branchOnBest(n *node, at point) *node {
	b := &t.brancher
	for i, c := range b.candidates {
		b.candidates[i].score = b.score(c)
	}
	slices.SortStableFunc(b.candidates, func(x, y candidate) int { return cmp.Compare(y.score, x.score) })
	best, idle := candidate{score: -1}, 0
	for _, c := range b.candidates {
		at.value = c.value
		for _, d := range []cover.Decision{cover.Take(c.option), cover.Exclude(c.option)} {
			if b.rises[c.option][side(d)].count < reliable && !t.try(n.child(d, at), at) {
				if t.stopped || !t.decide(opposite(d)) {
					return nil
				}
				return n.child(opposite(d), at)
			}
		}
		if c.score = b.score(c); c.score > best.score {
			best, idle = c, 0
		} else if idle++; idle == lookahead {
			break
		}
	}
	at.value = best.value
	return t.descend(n, cover.Take(best.option), at)
}

// try looks a few steps into a child, and comes back. It returns false if nothing there is wanted.
func (t *Tree) try(child *node, at point) (mayHold bool) {
	defer t.solver.SetBasis(at.basis)
	defer t.sets.Restore(t.sets.Mark())
	if !t.decide(child.decision) {
		return false
	}
	if t.noteVerdicts(); !t.solve(t.goal.Ceiling(), trialSteps) {
		return false
	}
	t.brancher.learn(child, t.solver.Objective())
	return true
}
