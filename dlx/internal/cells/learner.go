package cells

import (
	"example.com/exactcover/cover"
	"example.com/exactcover/dlx/internal/engine"
)

// A learner looks for a solution by conflict-driven clause learning (Marques-Silva
// and Sakallah, GRASP, 1999).
//
// Each option is a variable. That a primary item needs an option is a clause.
// That options clash is not written as clauses, which would take space quadratic
// in the size of an item, but read from the item's list. Other bounds are quotas.
type learner struct {
	job     *engine.Job
	share   func(work int64) bool // returns when it is the learner's turn again
	owed    int                   // the work that is done, but not yet spent
	problem *sets                 // only its entries, which never move, are read

	// Item i is held by holders[firstHolder[i]:firstHolder[i+1]].
	firstHolder  []int32
	holders      []literal
	holderColors []cover.Color // empty if the problem has none

	quotas []quota // per primary item; empty if there are no multiplicities

	assignment
	clauses  clauses
	analysis analysis
	order    order
	phases   phases
	schedule schedule

	// maxArena is the size at which the learner gives up, and leaves the job to the backtracker.
	maxArena int
	// refuted is true once the clauses are known to have no solution.
	refuted bool
	chosen  []option
}

// maxLearntWords bounds the learnt clauses at 256 MiB.
const maxLearntWords = 64 << 20

// start sets out to solve the problem that r was loaded with.
func (l *learner) start(job *engine.Job, r *residue, share func(work int64) bool) {
	l.job, l.problem, l.share, l.owed, l.refuted = job, &r.sets, share, 0, false
	l.assignment.reset(r.numOptions())
	l.clauses.reset(r.numOptions())
	l.analysis.reset(r.numOptions())
	l.order.reset(r.numOptions())
	l.phases.reset(r.numOptions())
	l.schedule = newSchedule()
	l.listHolders()
	l.quotas = resize(l.quotas, len(r.bounds))
	for i := range int32(r.matrix.NumPrimary) {
		if len(l.quotas) > 0 {
			l.setQuota(i, r.bounds[i][0], r.bounds[i][1])
		} else if r.fixed[i] != full {
			l.require(l.holdersOf(i))
		}
	}
	l.maxArena = len(l.clauses.arena) + maxLearntWords
}

func (l *learner) listHolders() {
	p := l.problem
	l.firstHolder, l.holders, l.holderColors = l.firstHolder[:0], l.holders[:0], l.holderColors[:0]
	for _, it := range p.items {
		l.firstHolder = append(l.firstHolder, it.start)
	}
	l.firstHolder = append(l.firstHolder, int32(len(p.members)))
	for _, e := range p.members {
		l.holders = append(l.holders, taken(p.entries[e].option))
		if len(p.colors) > 0 {
			l.holderColors = append(l.holderColors, p.colors[e])
		}
	}
}

func (l *learner) holdersOf(i int32) []literal { return l.holders[l.firstHolder[i]:l.firstHolder[i+1]] }

// forbid rules out a solution, whose options are sorted.
func (l *learner) forbid(solution []option) {
	l.undoTo(0)
	clause := l.analysis.clause[:0]
	for o := range option(l.problem.numOptions()) {
		if len(solution) > 0 && solution[0] == o {
			clause, solution = append(clause, taken(o).not()), solution[1:]
		} else if len(l.quotas) > 0 { // only then can a solution be part of another
			clause = append(clause, taken(o))
		}
	}
	l.analysis.clause = clause
	l.require(clause)
}

// require adds a clause for good, while nothing is decided.
func (l *learner) require(clause []literal) {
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

// run searches on to the next solution, which is then in chosen.
func (l *learner) run() outcome {
	for !l.refuted {
		work := l.owed
		if l.owed = 0; !l.job.Spend(work) || !l.share(int64(work)) || len(l.clauses.arena) > l.maxArena {
			return stopped
		}
		if conflict := l.propagate(); conflict != nil {
			l.resolve(conflict)
		} else if !l.maintain() && !l.decide() {
			l.collect()
			return foundSolution
		}
	}
	return exhausted
}

// resolve learns a clause from a conflict, and backs up to where that forces something new.
func (l *learner) resolve(conflict []literal) {
	if l.refuted = l.level() == 0; l.refuted {
		return
	}
	l.phases.noteProgress(l.trail[:l.levels[l.level()-1]])
	clause, glue := l.analyze(conflict)
	l.schedule.conflicts++
	l.order.age()
	if len(clause) == 1 {
		l.undoTo(0)
		l.assign(clause[0], noReason)
		return
	}
	l.undoTo(l.causes[clause[1].option()].level)
	l.assign(clause[0], reason(l.clauses.add(clause, glue)))
}

// maintain restarts, or reduces the clauses, if that is due. It reports whether it did either.
func (l *learner) maintain() bool {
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

// decide guesses at the most active open option. It returns false if there is none.
func (l *learner) decide() bool {
	for o := l.order.pop(); o != none; o = l.order.pop() {
		l.owed += workPerDecision
		if l.values[taken(o)] == open {
			l.job.Stats.Guesses++
			l.levels = append(l.levels, int32(len(l.trail)))
			l.assign(l.phases.of(o), noReason)
			return true
		}
	}
	return false
}

// undoTo takes back all but that many decisions.
func (l *learner) undoTo(level int32) {
	if level >= l.level() {
		return
	}
	kept := l.levels[level]
	if len(l.quotas) > 0 {
		for _, lit := range l.trail[kept:l.propagated] {
			l.useQuotas(lit, -1)
		}
	}
	for _, lit := range l.trail[kept:] {
		l.values[lit], l.values[lit.not()] = open, open
		l.phases.saved[lit.option()] = lit
		l.order.push(lit.option())
	}
	l.trail, l.levels, l.propagated = l.trail[:kept], l.levels[:level], int(kept)
}

func (l *learner) collect() {
	l.chosen = l.chosen[:0]
	for _, lit := range l.trail {
		if lit.isTaken() {
			l.chosen = append(l.chosen, lit.option())
		}
	}
}
