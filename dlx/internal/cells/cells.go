// Package cells is the exact-cover engine for large sparse problems.
//
// Its main search is a backtracker over sparse sets, which queues the items that
// force an option and weights those that cause dead ends. But one early mistake
// can keep any backtracker from its first solution for ever. So if a job that
// wants only some solutions is not soon over, a learner joins in, which restarts
// and learns a clause from each dead end. The two take turns, for each is far
// better than the other on some problems. With multiplicities a walker, which
// searches locally, takes turns too.
package cells

import (
	"example.com/exactcover/cover"
	"example.com/exactcover/dlx/internal/engine"
	"example.com/exactcover/internal/turns"
)

// An Engine implements [engine.Engine] for every kind of problem.
type Engine struct {
	job         *engine.Job
	backtracker backtracker
	learner     learner
	walker      walker
	pace        pace
	rota        turns.Rota
	// The methods race, scout and walk, bound once.
	raceRun, scoutRun, walkRun func(spend func(int64) bool) bool

	// racing is true during a job in which both searches report solutions.
	racing bool
	// reported holds that job's solutions, each sorted, so that none is counted twice.
	reported [][]option
	// guided is true once a rival has found a solution, as a guide for the backtracker.
	guided   bool
	guide    []option
	solution []cover.Option
}

// An outcome is why a search has returned.
type outcome uint8

const (
	foundSolution outcome = iota
	exhausted
	stopped
)

// New returns an engine for m.
func New(m *engine.Matrix) *Engine {
	e := &Engine{backtracker: backtracker{residue: newResidue(m)}, pace: paceFor(m)}
	e.raceRun, e.scoutRun, e.walkRun = e.race, e.scout, e.walk
	return e
}

// Search implements [engine.Engine].
func (e *Engine) Search(job *engine.Job) {
	e.job, e.reported, e.guided = job, e.reported[:0], false
	e.racing = job.Admit == nil && 0 < job.Limit && job.Limit <= maxRaceLimit
	defer e.rota.Stop()
	e.seatRivals()
	if e.backtrack(nil); e.guided {
		e.seatRivals()
		e.backtrack(e.guide)
	}
}

func (e *Engine) seatRivals() {
	job, m := e.job, e.backtracker.matrix
	// A job that must see the whole tree gains nothing from an early solution.
	needsGuide := !e.guided && job.Admit == nil && (job.Limit > 0 || job.Visit != nil)
	rivals := make([]turns.Rival, 0, 2)
	if needsGuide && m.Min != nil && m.Colors == nil {
		rivals = append(rivals, turns.Rival{After: e.pace.first, Share: e.pace.walking, Run: e.walkRun})
	}
	if e.racing {
		rivals = append(rivals, turns.Rival{After: e.pace.first, Share: e.pace.racing, Run: e.raceRun})
	} else if needsGuide {
		rivals = append(rivals, turns.Rival{After: e.pace.first, Share: e.pace.scouting, Run: e.scoutRun})
	}
	e.rota.Start(rivals...)
}

func (e *Engine) backtrack(guide []option) {
	b := &e.backtracker
	b.start(e.job, guide)
	for b.run(&e.rota, e.pace.turn) == foundSolution && e.report(b.chosen) {
		if !e.racing {
			e.rota.Stop()
		}
	}
}

func (e *Engine) report(chosen []option) bool {
	if e.racing && !e.remember(chosen) {
		return true
	}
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
