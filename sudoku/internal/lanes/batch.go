package lanes

import "context"

// laneSteps is how long a puzzle may keep a lane of a batch. The hardest known
// puzzles need about a quarter of it. It keeps state.guesses within 16 bits.
const laneSteps = 4096

// Batch counts each job's solutions up to limit, where 0 is no limit, giving
// every job a lane of its own. It leaves Unfinished those that take too long
// for that, and those that ctx cut off. A job's outcome does not depend on the others.
func (s *Solver) Batch(ctx context.Context, jobs []Job, limit uint64) {
	b := batch{Solver: s, waiting: jobs, limit: limit}
	for b.refill(); b.busy != 0; b.refill() {
		b.advance()
		if b.now%pollSteps == 0 {
			if ctx.Err() != nil {
				break
			}
			b.evictOverdue()
		}
	}
	b.deliver()
}

type batch struct {
	*Solver
	waiting []Job
	limit   uint64
	now     int // steps made

	busy    laneSet
	jobs    [laneCount]*Job
	started [laneCount]int

	// The first solutions of owed[:owing] wait in state.solved.
	owed  [laneCount]*Job
	owing int
}

// refill gives the next jobs to the idle lanes.
func (b *batch) refill() {
	var fresh, marked laneSet
	for idle := ^b.busy; idle != 0 && len(b.waiting) > 0; idle &= idle - 1 {
		lane, job := first(idle), &b.waiting[0]
		b.waiting = b.waiting[1:]
		b.jobs[lane], b.started[lane] = job, b.now
		b.state.clues[lane].values = *job.Clues
		fresh |= 1 << lane
		if job.Marks != nil {
			marked |= 1 << lane
		}
	}
	if fresh == 0 {
		return
	}
	b.load(b.state, fresh)
	for ; marked != 0; marked &= marked - 1 {
		b.state.applyMarks(first(marked), b.jobs[first(marked)].Marks)
	}
	b.busy |= fresh
}

func (b *batch) advance() {
	b.now++
	_, solved, ended := b.step(b.busy)
	if solved != 0 {
		b.record(solved)
	}
	if ended &= b.busy; ended != 0 {
		for exhausted := b.pop(b.state, ended); exhausted != 0; exhausted &= exhausted - 1 {
			b.finish(first(exhausted), Exhausted)
		}
	}
}

func (b *batch) record(solved laneSet) {
	for ; solved != 0; solved &= solved - 1 {
		lane := first(solved)
		job := b.jobs[lane]
		if job.Count++; job.Count == 1 {
			b.state.solved[b.owing], b.owed[b.owing] = *b.state.packed(lane), job
			if b.owing++; b.owing == laneCount {
				b.deliver()
			}
		}
		if job.Count == b.limit {
			b.finish(lane, Stopped)
		}
	}
}

// deliver gives the jobs the solutions that they are owed.
func (b *batch) deliver() {
	b.unload(b.state)
	for i, job := range b.owed[:b.owing] {
		*job.Solution = b.state.solutions[i].values
	}
	b.owing = 0
}

func (b *batch) finish(lane int, status Status) {
	b.busy &^= 1 << lane
	if b.isOverdue(lane) {
		return // whether evictOverdue came round first must make no difference
	}
	job := b.jobs[lane]
	job.Status = status
	job.Guesses = uint64(b.state.guesses[lane])
	job.Nodes = 1 + 2*job.Guesses - uint64(b.state.depth(lane))
}

func (b *batch) isOverdue(lane int) bool { return b.now-b.started[lane] > laneSteps }

func (b *batch) evictOverdue() {
	for lane := range laneCount {
		if b.isOverdue(lane) {
			b.busy &^= 1 << lane
		}
	}
}
