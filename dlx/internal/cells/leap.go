package cells

import "slices"

// A leaper gets a search for one solution out of a barren subtree. Such subtrees are rare
// but can be huge. To start again from the root is dear in a large problem, so the
// first leaps back are short.
type leaper struct {
	reach    uint64 // the entries that the next leap may bring back
	deadline uint64 // in updates; 0 until there has been a dead end since the last leap
}

const (
	firstReach = 10_000
	// patience is the updates that a search may be stuck, for each entry of its reach.
	patience = 3
)

// leap takes back some guesses without excluding their options, if that is due. The sets
// have changed their order and the items their weights, so the search goes another way.
func (e *Engine) leap() bool {
	l, now := &e.leaper, e.job.Stats.Updates
	if l.deadline == 0 {
		l.deadline = now + patience*l.reach
	}
	if e.job.Limit != 1 || now < l.deadline {
		return false
	}
	entries := uint64(len(e.Members))
	k := slices.IndexFunc(e.guesses, func(g guess) bool { return g.left > 0 && entries-uint64(g.before.Top) <= l.reach })
	// After some tries from the root there may well be no solution, and doubling wastes less of the proof.
	if l.deadline = 0; l.reach > 8*(entries+firstReach) {
		l.reach *= 2
	} else {
		l.reach += l.reach / 4
	}
	if k >= 0 {
		e.undo(&e.guesses[k])
		e.guesses, e.alive = e.guesses[:k], true
	}
	return k >= 0
}

// isHopeful reports whether a solution may be near: the search hardly ever backs
// up, or it wants only one and has not yet had time for a few leaps.
func (e *Engine) isHopeful() bool {
	return 2*e.deadEnds <= len(e.guesses) || e.job.Limit == 1 && e.job.Stats.Updates < 8*uint64(len(e.Members))
}
