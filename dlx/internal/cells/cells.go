// Package cells is the exact-cover engine for large sparse problems.
//
// It is a backtracker over sparse sets, which queues the items that force an option
// and weights those that cause dead ends. At each branch it takes an option, and
// on coming back excludes it and chooses an item afresh.
package cells

import (
	"slices"

	"example.com/exactcover/cover"
	"example.com/exactcover/dlx/internal/engine"
	"example.com/exactcover/dlx/internal/sets"
)

// An Engine implements [engine.Engine] for every kind of problem.
type Engine struct {
	*sets.Sets
	chooser  chooser
	leaper   leaper
	job      *engine.Job
	guesses  []guess
	owed     int // the work that the job has yet to hear of
	deadEnds int
	// alive is false while the present node is a dead end or a reported solution.
	alive bool
	// guide is empty, or holds the sorted options of a solution to make straight for.
	guide    []sets.Option
	solution []cover.Option
}

// A guess is an option taken or, later, excluded.
type guess struct {
	option sets.Option
	left   int32 // the branches that the item had besides; 0 once the option is excluded
	before sets.Mark
	active int32 // the chooser's active items then
}

// Roughly the nanoseconds that it takes to rank an item, and to make a step apart from its updates.
const workPerScan, workPerStep = 2, 20

// New returns an engine for m.
func New(m *engine.Matrix) *Engine { return &Engine{Sets: sets.New(m)} }

// Search implements [engine.Engine].
func (e *Engine) Search(job *engine.Job) {
	if e.alive = e.Load(job.Taken, job.Excluded); !e.alive {
		return
	}
	e.job, e.guesses, e.guide, e.owed, e.deadEnds = job, e.guesses[:0], e.guide[:0], 0, 0
	e.leaper = leaper{reach: firstReach}
	e.chooser.load(e.Sets, e.Matrix.NumPrimary, job.Limit == 1)
	for _, option := range job.Guide {
		if o, left := slices.BinarySearch(e.Origins, option); left {
			e.guide = append(e.guide, sets.Option(o))
		}
	}
	for e.step() {
	}
}

// step makes one move in the tree, and returns false when the job is over.
func (e *Engine) step() bool {
	if !e.alive {
		e.deadEnds++
		return e.backUp()
	}
	if e.job.Fit = 1; e.isHopeful() {
		e.job.Fit = 16
	}
	work := e.owed
	if e.owed = 0; !e.job.Spend(work*5/4 + workPerStep) {
		return false
	}
	if o, found := e.NextForced(); found {
		e.enter(o)
	} else if e.Solved() || e.branch() {
		e.alive, e.guide = false, e.guide[:0]
		return e.report()
	}
	return true
}

func (e *Engine) report() bool {
	if !e.job.WantsSolution() {
		return e.job.Add(1)
	}
	e.solution = e.AppendChosen(e.solution[:0], sets.Mark{})
	return e.job.Found(e.solution)
}

// Path implements [engine.Engine].
func (e *Engine) Path(path []engine.Step) ([]engine.Step, bool) {
	for _, g := range e.guesses {
		path = append(path, engine.Step{Decision: cover.Decision{Option: e.Origins[g.option], Excluded: g.left == 0}, Left: g.left})
	}
	return path, true
}
