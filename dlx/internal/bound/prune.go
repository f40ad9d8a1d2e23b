package bound

import (
	"slices"
	"sync/atomic"

	"example.com/exactcover/cover"
	"example.com/exactcover/dlx/internal/engine"
)

// An Engine lists the solutions of a job, and reports whether it got to the end.
type Engine func(Job) (exhausted bool)

// A Job is a listing that bounds prune.
type Job struct {
	Matrix *engine.Matrix
	Prefix []cover.Decision
	Visit  func(solution []cover.Option) bool
	// NewAdmit makes the [engine.Job.Admit] of a part of the listing that takes those options.
	NewAdmit func(taken []cover.Option) func(depth int, option cover.Option) bool
}

// Search has an engine report the solutions under the ceiling, and returns false if it was stopped.
func (b *Bounds) Search(goal Goal, run Engine) (exhausted bool) {
	return run((&round{Bounds: b, goal: goal, limit: Unbounded}).job())
}

// Deepen is like Search, but goes up to a cost just above the floor, and then
// further and further. A tight limit leaves few options, so the early rounds are
// quick, and none wanders among poor solutions.
func (b *Bounds) Deepen(goal Goal, run Engine) (exhausted bool) {
	floor := b.Floor()
	for limit := floor; ; {
		r := &round{Bounds: b, goal: goal, limit: limit}
		if !run(r.job()) {
			return false
		}
		next := cover.Cost(r.pruned.Load())
		if next == nothingPruned || next > goal.Ceiling() {
			return true
		}
		goal.Proved(next)
		limit = max(limit+min((limit-floor)/2, Unbounded-limit), next)
	}
}

// A round is a search for the solutions up to some cost.
type round struct {
	*Bounds
	goal    Goal
	limit   cover.Cost
	options []cover.Option // the problem's id for each option of the job's matrix
	pruned  atomic.Int64   // the least bound that was too high, or nothingPruned
}

// nothingPruned is no bound, since bounds are not negative. Read without a sign,
// it is above them all.
const nothingPruned = -1

// job has only the options that can be under the limit, the most promising first.
func (r *round) job() Job {
	r.pruned.Store(nothingPruned)
	ids := map[cover.Option]cover.Option{}
	prefix := slices.Clone(r.goal.Prefix)
	for i, d := range prefix {
		if _, seen := ids[d.Option]; !seen {
			ids[d.Option], r.options = cover.Option(len(r.options)), append(r.options, d.Option)
		}
		prefix[i].Option = ids[d.Option]
	}
	for option := range cover.Option(r.matrix.NumOptions()) {
		if _, decided := ids[option]; !decided && r.admits(r.floorWith(option)) {
			r.options = append(r.options, option)
		}
	}
	r.sort(r.options[len(ids):])
	return Job{Matrix: r.matrix.Select(r.options), Prefix: prefix, Visit: r.visit, NewAdmit: r.newAdmit}
}

// admits reports whether a bound is low enough, and notes it if not.
func (r *round) admits(floor cover.Cost) bool {
	if floor <= r.limit && floor <= r.goal.Ceiling() {
		return true
	}
	for {
		least := r.pruned.Load()
		if uint64(floor) >= uint64(least) || r.pruned.CompareAndSwap(least, int64(floor)) {
			return false
		}
	}
}

func (r *round) newAdmit(taken []cover.Option) func(depth int, option cover.Option) bool {
	tracker := r.newTracker()
	for depth, option := range taken {
		tracker.choose(depth, r.options[option])
	}
	return func(depth int, option cover.Option) bool {
		return r.admits(tracker.choose(len(taken)+depth, r.options[option]))
	}
}

func (r *round) visit(solution []cover.Option) bool {
	options := make([]cover.Option, len(solution))
	for i, option := range solution {
		options[i] = r.options[option]
	}
	r.goal.Found(options)
	return true
}
