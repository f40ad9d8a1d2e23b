// Package sweep counts exact covers without listing them.
//
// It fixes an order of the items, and always covers the first that is open. Two
// partial solutions that stand at the same item, and agree on the frontier, can
// be finished in the same ways, so they become one state with a number. The
// frontier is the items that have options both behind and ahead.
//
// A job goes through these stages: the [residue] of its prefix,
// an [order], a [plan], and a pass forward. Samples and counts per option add a
// pass backward. docs/internals/sweep.md works through an example.
package sweep

import (
	"cmp"
	"errors"
	"math"

	"example.com/exactcover/cover"
	"example.com/exactcover/dlx/internal/engine"
)

// The ways in which a pass ends early.
var (
	errStopped     = errors.New("the job is stopped")
	errBetterOrder = errors.New("there is a better order")
)

var errListing = errors.New("there are solutions to list")

// An Engine sweeps one problem. Unlike the others it plans each job afresh, and
// holds no memory between them.
type Engine struct {
	// AlwaysCounts is for a sweep beside searches. Those are quicker at finding solutions, but a count
	// shows that there are no more far sooner than a walk. It gives up a listing that has any.
	AlwaysCounts bool

	matrix *engine.Matrix
	config engine.Config
}

// New returns an engine for m.
func New(m *engine.Matrix, config engine.Config) *Engine {
	return &Engine{matrix: m, config: config}
}

// Search implements [engine.Engine]. A job without memoising is searched depth first in the sweep's
// order. So is one that wants solutions named, or only a few of them, unless AlwaysCounts is set.
func (e *Engine) Search(job *engine.Job) {
	remember := e.config.Memo && job.Admit == nil
	if !remember || !job.IsCount() && !e.AlwaysCounts {
		e.run(job, func(s *sweep) error {
			s.walk(remember, job.Found)
			return nil
		})
		return
	}
	e.run(job, func(s *sweep) error {
		if !job.IsCount() {
			job.Fit = fitForFew(s.states)
		}
		total, err := s.countForward(e.config.Threads)
		if err != nil || total == nil {
			return err
		}
		if job.Visit != nil {
			job.Fail(errListing)
			return nil
		}
		if !job.WantsSolution() {
			job.AddCount(total.count())
			return nil
		}
		// States have no memory of where they came from.
		s.walk(true, func(chosen []cover.Option) bool {
			job.FoundAmong(chosen, total.count())
			return false
		})
		return nil
	})
}

// Path implements [engine.Engine]. A sweep gains by keeping its states together,
// so it is never divided, and starts threads of its own.
func (e *Engine) Path(dst []engine.Step) ([]engine.Step, bool) { return dst, false }

// A sweep is one job.
type sweep struct {
	*plan
	job    *engine.Job
	memory *memory
	owed   int64 // work that the job has not been told of

	orderer *orderer
	// swept is the work apart from ordering, of which sweptBefore was in other orders.
	swept, sweptBefore float64
	// met is the states so far, and metThen those at the latest calibration.
	met, metThen float64
	trend        engine.Trend

	workers   []worker
	filter    filter // for the step being passed
	compactAt int64  // the memory in use that calls for merging all layers

	passes    float64 // 2 if there will be one backward
	returning bool
	history
}

// run plans a job, and hands it to do unless it plainly has no solution.
func (e *Engine) run(job *engine.Job, do func(*sweep) error) {
	setup := &sweep{job: job}
	// Charging first lets auto call off a large problem before it is laid out.
	const workPerEntry = 60
	if !setup.spend(workPerEntry * int64(len(e.matrix.Items)+e.matrix.NumItems)) {
		return
	}
	r := newResidue(e.matrix, job)
	if r == nil {
		return
	}
	o, err := newOrderer(r, setup.spend, setup.foresee)
	for swept, again := 0.0, err == nil; again; again = err == errBetterOrder {
		s := &sweep{job: job, memory: newMemory(e.config.MemoBytes), orderer: o, swept: swept, sweptBefore: swept, passes: 1}
		if err = s.compile(r, o.best); err == nil {
			err = do(s)
		}
		if swept = s.swept; err == engine.ErrMemory && s.plan != nil { // a narrower order may fit
			err = cmp.Or(s.reconsider(math.Inf(1), 0), err)
		}
	}
	if err == engine.ErrMemory {
		job.Fail(engine.OutOfMemory("the states of the sweep", e.config.MemoBytes))
	}
}

func fitted(ok bool) error {
	if !ok {
		return engine.ErrMemory
	}
	return nil
}

// spend accounts for any amount of work, and returns false to stop.
func (s *sweep) spend(work int64) bool {
	for s.owed += work; s.owed >= engine.PollInterval; s.owed -= engine.PollInterval {
		if !s.job.Spend(engine.PollInterval) {
			return false
		}
	}
	return true
}
