package cells

import (
	"slices"

	"example.com/exactcover/dlx/internal/engine"
)

// A pace says how the backtracker and its rivals share the work, in the units of [engine.Job.Spend].
type pace struct {
	first int64 // the backtracker's, before they are set up
	turn  int64 // the backtracker's in each turn: enough to make up for refilling the caches
	// The learner's share in a race, and when it only looks for a guide.
	racing, scouting float64
	walking          float64
}

func paceFor(m *engine.Matrix) pace {
	const millisecond = 1_000_000
	// Setting the learner up costs about as much as a few descents without a mistake.
	descent := int64(len(m.Items)) * workPerUpdate
	return pace{first: 4 * descent, turn: 2 * millisecond, racing: 2, scouting: 0.5, walking: 1}
}

// maxRaceLimit is the most solutions that the learner competes to find. It needs
// a long clause for each, and so soon falls behind the backtracker.
const maxRaceLimit = 16

// race has the learner report solutions, until it has ended the job or must give up.
func (e *Engine) race(spend func(work int64) bool) (settled bool) {
	l := &e.learner
	l.start(e.job, &e.backtracker.residue, e.tiring(spend))
	for forbidden := 0; ; {
		for ; forbidden < len(e.reported); forbidden++ {
			l.forbid(e.reported[forbidden])
		}
		if why := l.run(); why != foundSolution {
			return why == exhausted || e.job.Stopped()
		}
		if !e.report(l.chosen) {
			return true
		}
	}
}

// scout has the learner look for one solution. The backtracker starts again with
// that as its guide, and so goes on from a part of the tree where there are solutions.
func (e *Engine) scout(spend func(work int64) bool) (settled bool) {
	e.learner.start(e.job, &e.backtracker.residue, e.tiring(spend))
	why := e.learner.run()
	if why == foundSolution {
		e.guided, e.guide = true, e.learner.chosen
	}
	return why != stopped || e.job.Stopped()
}

// walk is like scout, for the walker. It is of no more use once a race has a solution.
func (e *Engine) walk(spend func(work int64) bool) (settled bool) {
	e.walker.start(&e.backtracker.residue)
	spend = e.tiring(spend)
	found := e.walker.run(func(work int) bool { return e.job.Spend(work) && spend(int64(work)) && len(e.reported) == 0 })
	if found {
		e.guided, e.guide = true, e.walker.chosen
	}
	return found || e.job.Stopped()
}

// With multiplicities a rival wins early or seldom, so after a sprint of so much
// work for each entry its share is cut. The walker solves rotas in a few hundred;
// on a partridge puzzle neither rival helps, and uncut they triple the time.
const (
	sprint   = 1000
	slowdown = 64
)

func (e *Engine) tiring(spend func(work int64) bool) func(work int64) bool {
	if e.backtracker.matrix.Min == nil {
		return spend
	}
	left := sprint * int64(len(e.backtracker.members))
	return func(work int64) bool {
		if left -= work; left < 0 {
			work *= slowdown
		}
		return spend(work)
	}
}

// remember adds a solution to those reported, unless it is among them.
func (e *Engine) remember(chosen []option) (isNew bool) {
	n := len(e.reported)
	e.reported = resize(e.reported, n+1)
	sorted := append(e.reported[n][:0], chosen...)
	slices.Sort(sorted)
	e.reported[n] = sorted
	if slices.ContainsFunc(e.reported[:n], func(old []option) bool { return slices.Equal(old, sorted) }) {
		e.reported = e.reported[:n]
	}
	return len(e.reported) > n
}
