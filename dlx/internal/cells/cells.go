// Package cells is the exact-cover engine for large sparse problems.
package cells

import (
	"math"

	"example.com/exactcover/cover"
	"example.com/exactcover/dlx/internal/engine"
)

// An Engine implements [engine.Engine] for every kind of problem.
type Engine struct {
	backtracker backtracker
	solution    []cover.Option
}

// New returns an engine for m.
func New(m *engine.Matrix) *Engine {
	return &Engine{backtracker: backtracker{residue: newResidue(m)}}
}

// Search implements [engine.Engine].
func (e *Engine) Search(job *engine.Job) {
	b := &e.backtracker
	b.start(job)
	allowance := int64(math.MaxInt64)
	for b.run(&allowance) == foundSolution && e.report(job, b.chosen) {
	}
	job.Stats.Updates += b.updates
	b.updates = 0
}

func (e *Engine) report(job *engine.Job, chosen []option) bool {
	if !job.WantsSolution() {
		return job.Add(1)
	}
	e.solution = e.solution[:0]
	for _, o := range chosen {
		e.solution = append(e.solution, e.backtracker.origins[o])
	}
	return job.Found(e.solution)
}

// Path implements [engine.Engine].
func (e *Engine) Path(dst []engine.Step) ([]engine.Step, bool) {
	return e.backtracker.appendPath(dst), true
}
