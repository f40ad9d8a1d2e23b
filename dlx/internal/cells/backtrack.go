package cells

import (
	"slices"

	"example.com/exactcover/cover"
	"example.com/exactcover/dlx/internal/engine"
	"example.com/exactcover/internal/turns"
)

// A backtracker searches the whole tree, depth first. At each branch it takes
// an option, and on coming back excludes it and chooses an item afresh.
type backtracker struct {
	residue
	chooser chooser
	job     *engine.Job
	guesses []guess
	// owed is the work that the job has yet to hear of, and unshared that which the rota has.
	owed     int
	unshared int64
	// alive is false while the present node is a dead end or a reported solution.
	alive bool
	// guide is empty, or holds the sorted options of a solution to make straight for.
	guide []option
}

// A guess is an option taken or, later, excluded.
type guess struct {
	option option
	left   int32 // the branches that the item had besides; 0 once the option is excluded
	before mark
	active int32 // the chooser's active items then
}

// start goes to the root of the job's tree. A guide, if any, is one of its solutions.
func (b *backtracker) start(job *engine.Job, guide []option) {
	b.guide = append(b.guide[:0], guide...)
	slices.Sort(b.guide)
	b.job, b.guesses, b.owed, b.unshared = job, b.guesses[:0], 0, 0
	if b.alive = b.load(job.Taken, job.Excluded); b.alive {
		b.chooser.load(&b.sets, b.matrix.NumPrimary)
	}
}

// Roughly the nanoseconds that it takes to shrink a set and grow it again, and to rank an item.
const (
	workPerUpdate = 6
	workPerScan   = 2
)

// run searches on to the next solution, which is then in chosen. It pauses for its rivals after each turn of work.
func (b *backtracker) run(rivals *turns.Rota, turn int64) outcome {
	for {
		if !b.alive {
			if !b.backUp() {
				return exhausted
			}
		} else if !b.spend(rivals, turn) {
			return stopped
		} else if o, found := b.nextForced(); found {
			b.enter(o)
		} else if b.solved() || b.branch() {
			b.alive, b.guide = false, b.guide[:0]
			return foundSolution
		}
	}
}

// spend returns false if the job says to stop, or a rival has settled it.
func (b *backtracker) spend(rivals *turns.Rota, turn int64) bool {
	work := b.owed
	if b.owed = 0; !b.job.Spend(work) {
		return false
	}
	if b.unshared += int64(work); b.unshared < turn {
		return true
	}
	shared := b.unshared
	if b.unshared = 0; b.lost() && b.matrix.Min == nil {
		shared *= lostCharge
	}
	return rivals.Spend(shared)
}

// A backtracker that has yet to come back to any of its first lostDepth guesses has
// seen a tiny part of its tree, and the learner's share is then lostCharge times as
// large. On hard 25x25 Sudoku that saves 15% of the work.
const (
	lostDepth  = 10
	lostCharge = 4
)

func (b *backtracker) lost() bool {
	return len(b.guesses) >= lostDepth && !slices.ContainsFunc(b.guesses[:lostDepth], func(g guess) bool { return g.left == 0 })
}

func (b *backtracker) enter(o option) {
	top := b.top
	b.job.Stats.Nodes++
	b.alive = b.job.Admits(len(b.chosen), b.origins[o]) && b.take(o)
	b.countUpdates(top)
}

func (b *backtracker) countUpdates(top int32) {
	b.job.Stats.Updates += uint64(b.top - top)
	b.owed += int(b.top-top) * workPerUpdate
}

// latest returns the mark made before the latest guess, or that of the root.
func (b *backtracker) latest() mark {
	if len(b.guesses) == 0 {
		return mark{}
	}
	return b.guesses[len(b.guesses)-1].before
}

// branch takes an option as a guess, and reports whether that has made a solution.
func (b *backtracker) branch() (solved bool) {
	it, scanned := b.chooser.choose(&b.sets, b.latest())
	b.owed += scanned * workPerScan
	o := b.preferredOption(it)
	b.job.Stats.Guesses++
	b.guesses = append(b.guesses, guess{o, it.branches() - 1, b.mark(), int32(len(b.chooser.active))})
	if !b.completes(o) {
		b.enter(o)
		return false
	}
	// Removing the item's other options for each in turn would take quadratic time.
	b.job.Stats.Nodes++
	if b.alive = b.job.Admits(len(b.chosen), b.origins[o]); b.alive {
		b.choose(o)
	}
	return b.alive
}

// completes reports whether an option holds all the primary items that are left.
func (b *backtracker) completes(o option) bool {
	entries, left := b.entriesOf(o), len(b.chooser.active)
	if len(entries) < left || b.matrix.Min != nil {
		return false
	}
	for _, e := range entries {
		if int(e.item) < b.matrix.NumPrimary {
			left--
		}
	}
	return left == 0
}

func (b *backtracker) preferredOption(it *item) option {
	if len(b.guide) > 0 {
		for _, e := range b.members[it.start:it.end] {
			if _, found := slices.BinarySearch(b.guide, b.entries[e].option); found {
				return b.entries[e].option
			}
		}
		// The item needs no more. Once the guide is all taken, nor does any other.
		if k := slices.IndexFunc(b.guide, b.isLive); k >= 0 {
			return b.guide[k]
		}
	}
	return b.firstOption(it)
}

// backUp excludes the latest option that was taken as a guess. It returns false if there is none.
func (b *backtracker) backUp() bool {
	if b.culprit != none {
		b.chooser.blame(&b.sets, b.latest())
	}
	for ; len(b.guesses) > 0; b.guesses = b.guesses[:len(b.guesses)-1] {
		if g := &b.guesses[len(b.guesses)-1]; g.left > 0 {
			b.restore(g.before)
			b.chooser.active = b.chooser.active[:g.active]
			g.left = 0
			b.alive = b.remove(g.option)
			b.countUpdates(g.before.top)
			return true
		}
	}
	return false
}

func (b *backtracker) appendPath(path []engine.Step) []engine.Step {
	for _, g := range b.guesses {
		path = append(path, engine.Step{Decision: cover.Decision{Option: b.origins[g.option], Excluded: g.left == 0}, Left: g.left})
	}
	return path
}
