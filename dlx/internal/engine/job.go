package engine

import (
	"math"

	"example.com/exactcover/cover"
)

// PollInterval is the work between two polls: some tens of microseconds.
const PollInterval = 1 << 15

// A Job is one search. Package dlx fills in the fields and calls Start. The
// engine reads the fields, adds to Stats, and calls the other methods; once one
// of those returns false for "stop", it calls no more and returns.
type Job struct {
	// Taken and Excluded are the prefix. It has been checked: no option occurs
	// twice in the two lists, and the taken options neither clash nor put an item
	// above its upper bound. An excluded option may clash with a taken one.
	Taken, Excluded []cover.Option
	// Limit is the count at which the job stops; 0 is no limit. The job enforces
	// it. An engine may read it to choose a strategy.
	Limit uint64
	// Guide, if set, holds the sorted options of a solution. An engine may make straight for it.
	Guide []cover.Option
	// Sequel is true if the engine's last job was a part of the same search. It may then go by what it saw there.
	Sequel bool
	// HasFirst is true if a solution has been named, so that this job need only count. It may become so at any poll.
	HasFirst bool

	// Visit, if set, is lent each solution, less the prefix, and returns false to stop.
	Visit func(chosen []cover.Option) bool
	// Poll, if set, is called after every PollInterval of work and returns false to stop.
	Poll func() bool
	// Admit, if set, prunes the search: see [Job.Admits]. Visit is then set too.
	Admit func(depth int, option cover.Option) bool

	// Stats are up to date when Search returns, and nearly so at each poll.
	Stats Stats
	// First is the first solution found, less the prefix. With HasFirst it may stay empty.
	First []cover.Option
	// Fraction guesses how much of the job is done, and Left the work still to do, or is 0 if there is no telling.
	// An engine that gives a path sets only Fraction, during a long step, in units of the subtree at the path's end.
	Fraction, Left float64
	// Fit, if not 0, is how many times its usual share of the work an engine finds that it deserves.
	Fit float64
	// Seen is the most solutions that a memoising engine has counted for any part. The whole most likely has more.
	Seen uint64

	recent     uint64      // solutions not yet moved to earlier
	room       uint64      // the value of recent that needs attention
	earlier    cover.Count // keeps big numbers out of the common path
	found      bool
	fuel       int
	spent      int
	stopped    bool
	inLongStep bool
	err        error
}

// NewJob returns a job that has started, and tells spend of its work until that returns false.
func NewJob(spend func(work int64) bool) *Job {
	j := &Job{}
	j.Poll = func() bool { return spend(j.Spent()) }
	j.Start()
	return j
}

// Start clears what an earlier search left in j.
func (j *Job) Start() {
	j.Stats, j.First = Stats{}, j.First[:0]
	j.recent, j.earlier = 0, cover.Count{}
	j.found, j.stopped, j.err = false, false, nil
	j.Fraction, j.Left, j.Fit, j.Seen = 0, 0, 0, 0
	j.fuel = PollInterval
	j.settle()
}

// Spend accounts for work, in units of roughly a nanosecond, and returns false
// to stop. An engine calls it on entering a node, before it has reported any of
// that node's solutions, and often enough that no millisecond goes by without.
// It need not charge for assuming the prefix.
func (j *Job) Spend(work int) bool {
	j.fuel -= work
	return j.fuel > 0 || j.refuel()
}

//go:noinline
func (j *Job) refuel() bool {
	j.spent, j.fuel = PollInterval-j.fuel, PollInterval
	j.stopped = j.Poll != nil && !j.Poll()
	return !j.stopped
}

// BeginLongStep polls, and returns false to stop. Until [Job.EndLongStep] the path stands still, so to
// divide the job at another poll would lose all the work since this one.
func (j *Job) BeginLongStep() bool {
	more := j.refuel()
	j.inLongStep = true
	return more
}

// EndLongStep says that the path moves again.
func (j *Job) EndLongStep() { j.inLongStep, j.Fraction = false, 0 }

// InLongStep reports whether one has begun and not ended.
func (j *Job) InLongStep() bool { return j.inLongStep }

// Spent returns, during a poll, the work since the one before.
func (j *Job) Spent() int64 { return int64(j.spent) }

// Unpaid returns the work since the latest poll.
func (j *Job) Unpaid() int64 { return int64(PollInterval - j.fuel) }

// Admits reports whether to search below an option; if not, the engine goes on
// as if it had found no solution there. The engine asks about every option that
// it chooses, forced or not, with depth the number chosen before it beyond the
// prefix. It need not ask unless [Job.WantsSolution].
func (j *Job) Admits(depth int, option cover.Option) bool {
	return j.Admit == nil || j.Admit(depth, option)
}

// IsCount reports whether the job is for the number of its solutions, and not for which they are.
func (j *Job) IsCount() bool { return j.Visit == nil && j.Limit != 1 && j.Limit != 2 }

// WantsSolution reports whether the next solution must go to [Job.Found].
// Otherwise, and for the rest of the job, it is enough to count them.
func (j *Job) WantsSolution() bool { return !j.found && !j.HasFirst || j.Visit != nil }

// Found reports a solution, as the options chosen beyond the prefix in the
// order chosen. It returns false to stop.
func (j *Job) Found(chosen []cover.Option) bool {
	if !j.found {
		j.found, j.First = true, append(j.First, chosen...)
	}
	more := j.Add(1)
	if j.Visit == nil {
		return more
	}
	// Where solutions are long and thick on the ground, visiting them is nearly all the work.
	const workPerVisited = 2
	if j.fuel -= workPerVisited * (len(j.Taken) + len(chosen)); !j.Visit(chosen) {
		j.stopped = true
	}
	return !j.stopped
}

// FoundAmong reports n solutions, and names the first. The job has no Visit.
func (j *Job) FoundAmong(first []cover.Option, n cover.Count) {
	j.found, j.First = true, append(j.First, first...)
	j.AddCount(n)
}

// See raises Seen to n, or as far as it goes.
func (j *Job) See(n cover.Count) {
	seen, _ := n.Uint64()
	j.Seen = max(j.Seen, seen)
}

// Fail stops a job that the engine cannot finish.
func (j *Job) Fail(err error) { j.stopped, j.err = true, err }

// Err returns the reason why the job failed, or nil.
func (j *Job) Err() error { return j.err }

// Add reports n solutions without naming them, and returns false to stop.
func (j *Job) Add(n uint64) bool {
	if n < j.room-j.recent {
		j.recent += n
		return true
	}
	return j.AddCount(cover.CountOf(n))
}

// AddCount is like Add, for a number of any size.
func (j *Job) AddCount(n cover.Count) bool {
	j.earlier = j.earlier.Add(n)
	j.settle()
	return !j.stopped
}

// settle moves the recent solutions to the earlier ones, and applies the limit.
func (j *Job) settle() {
	j.earlier, j.recent, j.room = j.Count(), 0, math.MaxUint64
	if j.Limit == 0 {
		return
	}
	count, _ := j.earlier.Uint64()
	if count >= j.Limit {
		j.earlier, j.stopped = cover.CountOf(j.Limit), true
	}
	j.room = j.Limit - min(count, j.Limit)
}

// Count returns the number of solutions reported, or Limit if that is less.
func (j *Job) Count() cover.Count { return j.earlier.Add(cover.CountOf(j.recent)) }

// Stopped reports whether the engine has been told to stop.
func (j *Job) Stopped() bool { return j.stopped }
