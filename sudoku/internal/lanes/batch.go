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
				return
			}
			b.evictOverdue()
		}
	}
}

type batch struct {
	*Solver
	waiting []Job
	limit   uint64
	now     int // steps made

	busy     laneSet
	unsolved laneSet // the lanes yet to find their first solution
	jobs     [laneCount]*Job
	started  [laneCount]int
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
	b.unsolved |= fresh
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
	if firsts := solved & b.unsolved; firsts != 0 {
		b.unload(b.state)
		for b.unsolved &^= firsts; firsts != 0; firsts &= firsts - 1 {
			*b.jobs[first(firsts)].Solution = b.state.solutions[first(firsts)].values
		}
	}
	for ; solved != 0; solved &= solved - 1 {
		lane := first(solved)
		job := b.jobs[lane]
		if job.Count++; job.Count == b.limit {
			b.finish(lane, Stopped)
		}
	}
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
