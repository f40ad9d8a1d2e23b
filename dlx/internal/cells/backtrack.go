package cells

import (
	"slices"

	"example.com/exactcover/dlx/internal/sets"
)

func (e *Engine) enter(o sets.Option) {
	top := e.Top
	e.job.Stats.Nodes++
	e.alive = e.job.Admits(len(e.Chosen), e.Origins[o]) && e.Take(o)
	e.countUpdates(top)
}

func (e *Engine) countUpdates(top int32) {
	e.job.Stats.Updates += uint64(e.Top - top)
	e.owed += int(e.Top-top) * sets.WorkPerUpdate
}

// latest returns the mark made before the latest guess, or that of the root.
func (e *Engine) latest() sets.Mark {
	if len(e.guesses) == 0 {
		return sets.Mark{}
	}
	return e.guesses[len(e.guesses)-1].before
}

// branch takes an option as a guess, and reports whether that has made a solution.
func (e *Engine) branch() (solved bool) {
	it, scanned := e.chooser.choose(e.Sets, e.latest())
	e.owed += scanned * workPerScan
	o := e.preferredOption(it)
	e.job.Stats.Guesses++
	e.guesses = append(e.guesses, guess{o, it.Branches() - 1, e.Mark(), int32(len(e.chooser.active))})
	if !e.completes(o) {
		e.enter(o)
		return false
	}
	// Removing the item's other options for each in turn would take quadratic time.
	e.job.Stats.Nodes++
	if e.alive = e.job.Admits(len(e.Chosen), e.Origins[o]); e.alive {
		e.Choose(o)
	}
	return e.alive
}

// completes reports whether an option holds all the primary items that are left.
func (e *Engine) completes(o sets.Option) bool {
	entries, left := e.EntriesOf(o), len(e.chooser.active)
	if len(entries) < left || e.Matrix.Min != nil {
		return false
	}
	for _, entry := range entries {
		if int(entry.Item) < e.Matrix.NumPrimary {
			left--
		}
	}
	return left == 0
}

func (e *Engine) preferredOption(it *sets.Item) sets.Option {
	if len(e.guide) > 0 {
		for _, entry := range e.Members[it.Start:it.End] {
			if _, found := slices.BinarySearch(e.guide, e.Entries[entry].Option); found {
				return e.Entries[entry].Option
			}
		}
		// The item needs no more. Once the guide is all taken, nor does any other.
		if k := slices.IndexFunc(e.guide, e.IsLive); k >= 0 {
			return e.guide[k]
		}
	}
	return e.FirstOption(it)
}

// undo returns to where a guess was made.
func (e *Engine) undo(g *guess) {
	e.Restore(g.before)
	e.chooser.active = e.chooser.active[:g.active]
}

// backUp excludes the latest option that was taken as a guess. It returns false if there is none.
func (e *Engine) backUp() bool {
	if e.Culprit != sets.None {
		e.chooser.blame(e.Sets, e.latest())
	}
	if e.leap() {
		return true
	}
	for ; len(e.guesses) > 0; e.guesses = e.guesses[:len(e.guesses)-1] {
		if g := &e.guesses[len(e.guesses)-1]; g.left > 0 {
			e.undo(g)
			g.left = 0
			e.alive = e.Remove(g.option)
			e.countUpdates(g.before.Top)
			return true
		}
	}
	return false
}
