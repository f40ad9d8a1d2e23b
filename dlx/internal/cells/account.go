package cells

import "example.com/exactcover/dlx/internal/engine"

// An outcome is why a search has paused.
type outcome uint8

const (
	foundSolution outcome = iota
	exhausted
	outOfWork // the allowance is spent
	stopped   // by the job
)

// An account measures a search's work, in the units of [engine.Job.Spend]. Work
// rather than time decides whose turn it is, so that results can be repeated.
type account struct {
	allowance int64 // what may still be spent in this turn
	owed      int   // done, but not yet spent
}

// spend returns false if the job says to stop.
func (a *account) spend(job *engine.Job) bool {
	work := a.owed
	a.allowance, a.owed = a.allowance-int64(work), 0
	return job.Spend(work)
}
