package cells

import (
	"example.com/exactcover/cover"
	"example.com/exactcover/dlx/internal/engine"
)

// A backtracker searches the whole tree, depth first. At each branch it takes
// an option, and on coming back excludes it and chooses an item afresh.
type backtracker struct {
	residue
	chooser chooser
	job     *engine.Job
	guesses []guess
	// alive is false while the present node is a dead end or a reported solution.
	alive bool
}

// A guess is an option taken or, later, excluded.
type guess struct {
	option option
	left   int32 // the branches that the item had besides; 0 once the option is excluded
	before mark
	active int32 // the chooser's active items then
}

// An outcome is why a search has paused.
type outcome uint8

const (
	foundSolution outcome = iota
	exhausted
	outOfWork // the allowance is spent
	stopped   // by the job
)

func (b *backtracker) start(job *engine.Job) {
	b.job, b.guesses = job, b.guesses[:0]
	if b.alive = b.load(job.Taken, job.Excluded); b.alive {
		b.chooser.load(&b.sets, b.matrix.NumPrimary)
	}
}

// workPerUpdate is roughly the nanoseconds that it takes to remove an entry and put it back.
const workPerUpdate = 4

// run searches on to the next solution, which is then in chosen, or until the allowance of work is spent.
func (b *backtracker) run(allowance *int64) outcome {
	for *allowance > 0 {
		if !b.alive && !b.backUp() {
			return exhausted
		}
		if b.alive {
			if !b.spend(allowance) {
				return stopped
			}
			if o, found := b.nextForced(); found {
				b.alive = b.enter(o)
			} else if b.solved() {
				b.alive = false
				return foundSolution
			} else {
				b.branch()
			}
		}
	}
	return outOfWork
}

func (b *backtracker) spend(allowance *int64) bool {
	work := int(b.updates)*workPerUpdate + b.chooser.scanned
	b.job.Stats.Updates += b.updates
	b.updates, b.chooser.scanned = 0, 0
	*allowance -= int64(work)
	return b.job.Spend(work)
}

func (b *backtracker) enter(o option) bool {
	b.job.Stats.Nodes++
	return b.job.Admits(len(b.chosen), b.origins[o]) && b.take(o)
}

func (b *backtracker) branch() {
	it := &b.items[b.chooser.choose(&b.sets)]
	o := b.members[it.start].option
	b.job.Stats.Guesses++
	b.guesses = append(b.guesses, guess{o, it.branches() - 1, b.mark(), int32(len(b.chooser.active))})
	b.alive = b.enter(o)
}

// backUp excludes the latest option that was taken as a guess. It returns false if there is none.
func (b *backtracker) backUp() bool {
	if b.culprit != none {
		b.chooser.blame(b.culprit)
	}
	for ; len(b.guesses) > 0; b.guesses = b.guesses[:len(b.guesses)-1] {
		if g := &b.guesses[len(b.guesses)-1]; g.left > 0 {
			b.restore(g.before)
			b.chooser.active = b.chooser.active[:g.active]
			g.left = 0
			b.alive = b.remove(g.option)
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
