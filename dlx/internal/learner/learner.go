// Package learner looks for solutions by conflict-driven clause learning
// (Marques-Silva and Sakallah, GRASP, 1999).
//
// One early mistake can keep a backtracker from its first solution for ever. The
// learner restarts, and learns a clause from each dead end. But it needs a long
// clause for each solution that it has found, so it suits problems that have few.
package learner

import (
	"errors"
	"slices"

	"example.com/exactcover/cover"
	"example.com/exactcover/dlx/internal/engine"
	"example.com/exactcover/dlx/internal/sets"
)

// An Engine implements [engine.Engine] for jobs without Admit.
type Engine struct {
	job     *engine.Job
	seed    uint64
	owed    int        // the work that is done, but not yet spent
	sets    *sets.Sets // nothing is taken in them
	formula formula
	quotas  []quota // per primary item; empty if there are no multiplicities

	assignment
	relations
	clauses  clauses
	analysis analysis
	order    order
	phases   phases
	schedule schedule
	meanGlue float64
	// yield is the part of its work that is of any use.
	yield float64

	// maxLearnt is the words of clauses at which the learner gives up.
	maxLearnt int
	// refuted is true once the clauses are known to have no solution.
	refuted bool
	chosen  []cover.Option
}

var errMemory = errors.New("the learnt clauses take too much memory")

// New returns an engine for m. Engines with different seeds search differently.
// It gives up once what it has learnt takes so many bytes.
func New(m *engine.Matrix, seed uint64, bytes int) *Engine {
	return &Engine{sets: sets.New(m), seed: seed, maxLearnt: bytes / 4}
}

// SetupWork is roughly the nanoseconds that go by before the first decision.
func SetupWork(m *engine.Matrix) int64 { return 4*sets.SetupWork(m) + 50*int64(m.NumOptions()) }

// IsTabular reports whether most options of m do nothing but give colours for one item. The learner is then at its best.
func IsTabular(m *engine.Matrix) bool {
	plain := 0
	for _, color := range m.Colors {
		if color == cover.NoColor {
			plain++
		}
	}
	return m.Colors != nil && 2*plain < 3*m.NumOptions()
}

// Path implements [engine.Engine]. A search that restarts has none.
func (l *Engine) Path(dst []engine.Step) ([]engine.Step, bool) { return dst, false }

// Search implements [engine.Engine].
func (l *Engine) Search(job *engine.Job) {
	if !l.sets.Load(job.Taken, job.Excluded) {
		return
	}
	l.start(job)
	l.run(func() bool { return l.decide() || l.report() })
}

// run learns from conflicts, and calls step whenever nothing is forced, until that returns false.
func (l *Engine) run(step func() (more bool)) {
	for maxArena := len(l.clauses.arena) + l.maxLearnt; !l.refuted; {
		work := l.owed
		if l.owed = 0; !l.job.Spend(work) {
			return
		}
		if len(l.clauses.arena) > maxArena {
			l.job.Fail(errMemory)
			return
		}
		if conflict := l.propagate(); conflict != nil {
			l.resolve(conflict)
		} else if !l.maintain() && !step() {
			return
		}
	}
}

func (l *Engine) start(job *engine.Job) {
	l.job, l.owed, l.refuted, l.meanGlue, l.yield = job, 0, false, fairGlue, 1
	l.formula.build(l.sets)
	n := l.formula.numVariables
	l.assignment.reset(n)
	l.clauses.reset(n)
	l.analysis.reset(n)
	l.order.reset(n, l.formula.appendVariables(l.order.heap[:0]), l.seed)
	l.relations = relations{waiting: slices.Clone(l.formula.relations), deniers: sets.Resize(l.deniers, n)}
	l.phases.reset(n, l.formula.isRelational())
	l.schedule = newSchedule()
	l.clauses.arena = slices.Grow(l.clauses.arena, len(l.formula.clauses.values)+headerSize*len(l.formula.clauses.starts)+1<<14)
	for clause := range l.formula.clauses.size() {
		l.require(l.formula.clauses.of(clause))
	}
	l.quotas = sets.Resize(l.quotas, len(l.sets.Matrix.Min))
	for i := range l.quotas {
		l.setQuota(int32(i), l.sets.Items[i].Need(), l.sets.Items[i].Room)
	}
}

// report reports the assignment as a solution, and rules it out. It returns false to stop.
func (l *Engine) report() bool {
	l.chosen = l.chosen[:0]
	clause := l.analysis.clause[:0]
	for _, lit := range l.trail {
		if !l.formula.isOption(lit) {
			continue
		}
		if lit.isPositive() {
			l.chosen = append(l.chosen, l.sets.Origins[lit.variable()])
		}
		// Only with multiplicities can a solution be part of another.
		if lit.isPositive() || len(l.quotas) > 0 {
			clause = append(clause, lit.not())
		}
	}
	for _, r := range l.formula.relations {
		l.chosen = append(l.chosen, l.sets.Origins[l.formula.optionOf(r)])
		for k := range r.slots {
			if s := &r.slots[k]; meet(r.live(), s.having()) && l.analysis.states[s.claim.variable()] == unseen {
				l.analysis.mark(s.claim.variable(), implied)
				clause = append(clause, s.claim.not())
			}
		}
	}
	l.analysis.unmark()
	l.analysis.clause = clause
	l.undoTo(0)
	l.require(clause)
	return l.job.Found(l.chosen)
}

// require adds a clause for good, while nothing is decided.
func (l *Engine) require(clause []literal) {
	left, satisfied := l.openLiterals(l.clauses.scratch[:0], clause)
	l.clauses.scratch = left
	switch {
	case satisfied:
	case len(left) == 0:
		l.refuted = true
	case len(left) == 1:
		l.assign(left[0], noReason)
	default:
		l.clauses.add(left, permanent)
	}
}

// resolve learns a clause from a conflict, and backs up to where that forces something new.
func (l *Engine) resolve(conflict []literal) {
	if l.refuted = l.level() == 0; l.refuted {
		return
	}
	l.phases.noteProgress(l.trail[:l.levels[l.level()-1]])
	clause, glue := l.analyze(conflict)
	l.schedule.conflicts++
	l.meanGlue += (float64(glue) - l.meanGlue) / float64(min(l.schedule.conflicts, glueHorizon))
	l.noteFit()
	l.order.age()
	if len(clause) == 1 {
		l.undoTo(0)
		l.assign(clause[0], noReason)
		return
	}
	l.undoTo(l.causes[clause[1].variable()].level)
	l.assign(clause[0], reason(l.clauses.add(clause, glue)))
}

// A clause that spans few decisions prunes much. On the problems where learning wins by most, the mean is under 10.
const fairGlue, glueHorizon = 14, 1024

// noteFit tells the job how well the problem suits learning.
func (l *Engine) noteFit() {
	const best = 9
	ratio := fairGlue / l.meanGlue
	l.job.Fit = l.yield * min(max(ratio*ratio*ratio*ratio, 1), best)
}

// maintain restarts, or reduces the clauses, if that is due. It reports whether it did either.
func (l *Engine) maintain() bool {
	switch s := &l.schedule; {
	case s.conflicts >= s.nextRestart:
		l.undoTo(0)
		if s.run%recordRuns == 0 {
			l.phases.record = 0
		}
		s.planRestart()
	case s.conflicts >= s.nextReduction:
		l.undoTo(0)
		l.clauses.reduce(&l.assignment)
		l.owed += len(l.clauses.arena) * workPerHolder
		s.planReduction()
	default:
		return false
	}
	return true
}

// decide guesses at the most active open variable. It returns false if there is none.
func (l *Engine) decide() bool {
	for v := l.order.pop(); v != sets.None; v = l.order.pop() {
		l.owed += workPerDecision
		if l.values[positive(v)] == open {
			l.guess(l.phases.of(v))
			return true
		}
	}
	return false
}

func (l *Engine) guess(lit literal) {
	l.job.Stats.Guesses++
	l.levels = append(l.levels, int32(len(l.trail)))
	l.assign(lit, noReason)
}

// undoTo takes back all but that many decisions.
func (l *Engine) undoTo(level int32) {
	if level >= l.level() {
		return
	}
	kept := l.levels[level]
	l.revive(int(kept))
	if len(l.quotas) > 0 {
		for _, lit := range l.trail[kept:l.propagated] {
			if l.formula.isOption(lit) {
				l.useQuotas(lit, -1)
			}
		}
	}
	for _, lit := range l.trail[kept:] {
		l.values[lit], l.values[lit.not()] = open, open
		l.phases.saved[lit.variable()] = lit
		l.order.push(lit.variable())
	}
	l.trail, l.levels, l.propagated = l.trail[:kept], l.levels[:level], int(kept)
}
