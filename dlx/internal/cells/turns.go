package cells

import (
	"slices"

	"example.com/exactcover/dlx/internal/engine"
)

// turns are the allowances of work of the two searches.
type turns struct {
	first       int64 // the backtracker's, before the learner is set up
	backtracker int64 // each later one
	racing      int64 // the learner's in a race
	scouting    int64 // the learner's when it only looks for a guide
}

func turnsFor(m *engine.Matrix) turns {
	const millisecond = 1_000_000
	// Setting the learner up costs about as much as a few descents without a mistake.
	descent := int64(len(m.Items)) * workPerUpdate
	return turns{first: 2*millisecond + 4*descent, backtracker: 2 * millisecond, racing: 4 * millisecond, scouting: millisecond}
}

// race gives the two searches turns until either ends the job.
func (e *Engine) race() {
	b, l := &e.backtracker, &e.learner
	e.reported = e.reported[:0]
	if b.allowance = e.turns.first; !e.takeTurn(b.run, &b.chosen) {
		return
	}
	l.start(e.job, &b.residue)
	forbidden := 0
	learn := func() outcome {
		for ; forbidden < len(e.reported); forbidden++ {
			l.forbid(e.reported[forbidden])
		}
		return l.run()
	}
	for more := true; more; {
		l.allowance += e.turns.racing
		b.allowance += e.turns.backtracker
		more = e.takeTurn(learn, &l.chosen) && e.takeTurn(b.run, &b.chosen)
	}
}

// takeTurn runs a search until its allowance is spent. It returns false if the job is over.
func (e *Engine) takeTurn(run func() outcome, chosen *[]option) bool {
	for {
		if why := run(); why != foundSolution {
			return why == outOfWork
		}
		if e.remember(*chosen) && !e.report(*chosen) {
			return false
		}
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

// reachFirst gives the two searches turns until one finds a solution. If that is
// the learner, the backtracker starts again with it as a guide, and so goes on
// from a part of the tree where there are solutions. It returns false if the job is over.
func (e *Engine) reachFirst() bool {
	b, l := &e.backtracker, &e.learner
	b.allowance = e.turns.first
	for turn := 0; ; turn++ {
		if why := b.run(); why != outOfWork {
			return why == foundSolution && e.report(b.chosen)
		}
		if turn == 0 {
			l.start(e.job, &b.residue)
		}
		l.allowance += e.turns.scouting
		b.allowance += e.turns.backtracker
		if why := l.run(); why == foundSolution {
			b.start(e.job, l.chosen)
			return true
		} else if why != outOfWork {
			return false
		}
	}
}
