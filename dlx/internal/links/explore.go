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
	if l.counted {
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

// A Turn is one decision on a random way down the tree.
type Turn struct {
	cover.Decision
	// Chance is the probability that it had, which is 1 if it was forced.
	Chance float64
}

// Probe appends the turns of a random walk from the job's prefix to a leaf.
func (l *Links) Probe(turns []Turn, job *engine.Job, random *rand.Rand) []Turn {
	defer l.finish()
	for alive := l.assume(job); ; {
		before := l.top.chosen
		i, ok := l.nextChoice(alive)
		for k := before; k < l.top.chosen; k++ {
			turns = append(turns, Turn{cover.Take(l.optionOf(*l.chosen.At(k))), 1})
		}
		if !ok {
			return turns
		}
		pick := l.pickOption
		if l.counted {
			pick = l.pickDecision
		}
		p, turn := pick(i, random.Float64())
		if turns = append(turns, turn); turn.Excluded {
			l.remove(p)
			alive = l.viable()
		} else {
			alive = l.try(p)
		}
	}
}

// pickOption turns a number drawn from [0, 1) into one of an item's options.
// Half the chance is spread evenly. The rest leans to the options that cover
// few items, since they leave the most to do.
func (l *Links) pickOption(i link, draw float64) (link, Turn) {
	var total float64
	for p := l.item(i).down; p != i; p = l.node(p).down {
		total += l.leaning(p)
	}
	for p := l.item(i).down; ; p = l.node(p).down {
		chance := (1/float64(l.item(i).degree) + l.leaning(p)/total) / 2
		if draw -= chance; draw < 0 || l.node(p).down == i {
			return p, Turn{cover.Take(l.optionOf(p)), chance}
		}
	}
}

func (l *Links) leaning(p link) float64 {
	const least = 1e-100
	weight := 1.0
	for q := l.node(p).right; q != p; q = l.node(q).right {
		l.work++
		if l.node(q).item < l.endOfPrimary && weight > least {
			weight /= 3
		}
	}
	return weight
}

// pickDecision is for multiplicities. It takes the item's first option about as
// often as a solution would: most subsets have half the options, unless the
// bounds rule that out.
func (l *Links) pickDecision(i link, draw float64) (link, Turn) {
	p, needs, room := l.item(i).down, max(l.item(i).needs, 0), l.item(i).room
	size := float64(l.item(i).degree + needs - 1)
	chance := min(max(size/2, float64(needs)), float64(room)) / size
	if draw < chance {
		return p, Turn{cover.Take(l.optionOf(p)), chance}
	}
	return p, Turn{cover.Exclude(l.optionOf(p)), 1 - chance}
}
