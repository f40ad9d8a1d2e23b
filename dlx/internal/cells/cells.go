// Package cells is the exact-cover engine for large sparse problems.
//
// Its main search is a backtracker over sparse sets, which queues the items that
// force an option and weights those that cause dead ends. But one early mistake
// can keep any backtracker from its first solution for ever. So if a job that
// wants only some solutions is not soon over, a learner joins in, which restarts
// and learns a clause from each dead end. The two take turns, for each is far
// better than the other on some problems.
package cells

import (
	"math"

	"example.com/exactcover/cover"
	"example.com/exactcover/dlx/internal/engine"
)

// An Engine implements [engine.Engine] for every kind of problem.
type Engine struct {
	job         *engine.Job
	backtracker backtracker
	learner     learner
	turns       turns

	// racing is true during a job in which both searches report solutions.
	racing bool
	// reported holds that job's solutions, each sorted, so that none is counted twice.
	reported [][]option
	solution []cover.Option
}

// New returns an engine for m.
func New(m *engine.Matrix) *Engine {
	return &Engine{backtracker: backtracker{residue: newResidue(m)}, turns: turnsFor(m)}
}

// maxRaceLimit is the most solutions that the learner competes to find. It needs
// a long clause for each, and so soon falls behind the backtracker.
const maxRaceLimit = 16

// Search implements [engine.Engine].
func (e *Engine) Search(job *engine.Job) {
	b := &e.backtracker
	e.job = job
	b.start(job, nil)
	canLearn := job.Admit == nil && b.matrix.Min == nil
	e.racing = canLearn && 0 < job.Limit && job.Limit <= maxRaceLimit
	if e.racing {
		e.race()
		return
	}
	// A job that must see the whole tree gains nothing from an early solution.
	mayStopEarly := job.Limit > 0 || job.Visit != nil
	if canLearn && mayStopEarly && !e.reachFirst() {
		return
	}
	b.allowance = math.MaxInt64
	for b.run() == foundSolution && e.report(b.chosen) {
	}
}

func (e *Engine) report(chosen []option) bool {
	if !e.job.WantsSolution() {
		return e.job.Add(1)
	}
	e.solution = e.solution[:0]
	for _, o := range chosen {
		e.solution = append(e.solution, e.backtracker.origins[o])
	}
	return e.job.Found(e.solution)
}

// Path implements [engine.Engine].
func (e *Engine) Path(dst []engine.Step) ([]engine.Step, bool) {
	if e.racing {
		return dst, false
	}
	return e.backtracker.appendPath(dst), true
}
