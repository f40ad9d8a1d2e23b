package links

import (
	"math/rand/v2"
	"slices"

	"example.com/exactcover/cover"
	"example.com/exactcover/dlx/internal/engine"
)

// Branches returns the options that the job's prefix forces, and the branches
// of the first real choice after them. There are none if there is no choice.
func (l *Links) Branches(job *engine.Job) (forced []cover.Option, branches []cover.Decision) {
	defer l.finish()
	i, ok := l.nextChoice(l.assume(job))
	if !ok {
		return nil, nil
	}
	for p := l.node(i).down; p != i; p = l.node(p).down {
		branches = append(branches, cover.Take(l.optionOf(p)))
	}
	if l.quotas != nil {
		branches = append(branches[:1], cover.Exclude(branches[0].Option))
	}
	return slices.Clone(l.solution()), branches
}

// nextChoice makes the forced moves, and returns the item to branch on after
// them, unless they end in a solution or a dead end.
func (l *Links) nextChoice(alive bool) (i link, ok bool) {
	for alive && !l.solved() {
		i, degree := l.choose()
		if degree > 1 {
			return i, true
		}
		alive = l.branch(i, degree)
	}
	return 0, false
}

// A Turn is one random choice on the way down the tree.
type Turn struct {
	cover.Decision
	// Chance is the probability that this branch had.
	Chance float64
	// Nodes counts the options tried before the choice.
	Nodes uint64
}

// Probe appends the turns of a random walk from the job's prefix to a leaf.
func (l *Links) Probe(turns []Turn, job *engine.Job, random *rand.Rand) []Turn {
	defer l.finish()
	for i, ok := l.nextChoice(l.assume(job)); ok; {
		p, turn := l.pick(i, random)
		turn.Option, turn.Nodes = l.optionOf(p), job.Stats.Nodes
		turns = append(turns, turn)
		if turn.Excluded {
			l.remove(p)
			i, ok = l.nextChoice(l.viable())
		} else {
			i, ok = l.nextChoice(l.try(p))
		}
	}
	return turns
}

// pick draws one of the branches on an item.
func (l *Links) pick(i link, random *rand.Rand) (p link, turn Turn) {
	p, degree := l.node(i).down, l.item(i).degree
	if l.quotas == nil {
		for range random.Int32N(degree) {
			p = l.node(p).down
		}
		return p, Turn{Chance: 1 / float64(degree)}
	}
	// Take the first option as often as a typical solution would: most subsets
	// have half the options, unless the bounds rule that out.
	needs, room := max(l.quotaOf(i).needs, 0), l.quotaOf(i).room
	size := float64(degree + needs - 1)
	chance := min(max(size/2, float64(needs)), float64(room)) / size
	if random.Float64() < chance {
		return p, Turn{Chance: chance}
	}
	return p, Turn{Decision: cover.Decision{Excluded: true}, Chance: 1 - chance}
}
