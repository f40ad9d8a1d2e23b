package schedule

import (
	"iter"
	"slices"

	"example.com/exactcover/cover"
	"example.com/exactcover/dlx/internal/engine"
)

// A part is a prefix that is still to be searched. The parts of one path share
// their decisions, since there may be as many parts as decisions.
type part struct {
	decisions   []cover.Decision
	excludeLast bool    // whatever the last of decisions says
	share       float64 // its rough part of the whole search
	// weight is the solutions that each of its own stands for. Only an untouched part is looked through for symmetries.
	weight    cover.Count
	untouched bool
}

func whole(q *Query) part {
	return part{decisions: q.Prefix, share: 1, weight: cover.CountOf(1), untouched: true}
}

func (p part) appendPrefix(dst []cover.Decision) []cover.Decision {
	dst = append(dst, p.decisions...)
	if p.excludeLast {
		dst[len(dst)-1].Excluded = true
	}
	return dst
}

// remainder returns what a job left undone that was suspended at the end of a path, from the top of the tree down.
func (p part) remainder(path []engine.Step) []part {
	decisions, share := slices.Grow(p.appendPrefix(nil), len(path)), p.share
	var parts []part
	for step, shares := range sharesAlong(path) {
		decisions = append(decisions, step.Decision)
		if step.Left > 0 {
			parts = append(parts, part{decisions: decisions, excludeLast: true, share: share * shares.after, weight: p.weight})
		}
		share *= shares.below
	}
	return append(parts, part{decisions: decisions, share: share, weight: p.weight})
}

// fractionBefore guesses how much of a tree lies before the end of a path, and within a part of the subtree there.
func fractionBefore(path []engine.Step, within float64) float64 {
	done, share := 0.0, 1.0
	for _, shares := range sharesAlong(path) {
		// In a deep tree the product may come to 0, which would say that there is no telling.
		if done += share * shares.before; shares.before > 0 {
			done = max(done, 1e-300)
		}
		share *= shares.below
	}
	return done + share*within
}

// The shares of a step divide a subtree into what lies before it, below it and after it.
type shares struct{ before, below, after float64 }

// sharesAlong yields each step of a path with its shares of what the earlier steps left.
func sharesAlong(path []engine.Step) iter.Seq2[engine.Step, shares] {
	return func(yield func(engine.Step, shares) bool) {
		finished := 0.0
		for _, step := range path {
			p := shares{below: 1}
			if step.Excluded {
				finished++
			} else {
				branches := finished + 1 + float64(step.Left)
				p, finished = shares{finished / branches, 1 / branches, float64(step.Left) / branches}, 0
			}
			if !yield(step, p) {
				return
			}
		}
	}
}
