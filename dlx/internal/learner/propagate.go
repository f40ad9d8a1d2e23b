package learner

import (
	"example.com/exactcover/dlx/internal/unchecked"
)

// Roughly the nanoseconds that the learner's steps take.
const (
	workPerHolder   = 3
	workPerWatch    = 10
	workPerLiteral  = 30 // assigned, and in time undone
	workPerDecision = 50
	workPerAnalyzed = 10
)

// propagate draws the consequences of the assignment. If it breaks a clause, it returns that.
func (l *Engine) propagate() (conflict []literal) {
	first := l.propagated
	for revised := 0; conflict == nil; {
		if l.propagated == len(l.trail) {
			if revised == len(l.waiting) {
				l.waiting = l.waiting[:0]
				break
			}
			l.revise(l.waiting[revised])
			revised++
			continue
		}
		lit := l.trail[l.propagated]
		l.propagated++
		if len(l.quotas) > 0 && l.formula.isOption(lit) {
			l.useQuotas(lit, 1)
			conflict = l.checkQuotas(lit)
		}
		if conflict == nil {
			conflict = l.followImplications(lit)
		}
		if lit.isPositive() && l.formula.isOption(lit) {
			l.job.Stats.Nodes++
		}
		if conflict == nil {
			conflict = l.visitWatchers(lit.not())
		}
		if conflict == nil && !l.formula.isOption(lit) {
			conflict = l.killOptions(lit.not())
		}
	}
	l.job.Stats.Updates += uint64(l.propagated - first)
	l.owed += (l.propagated - first) * workPerLiteral
	return conflict
}

// followImplications assigns what a literal implies by itself.
func (l *Engine) followImplications(lit literal) (conflict []literal) {
	values := unchecked.View(l.values)
	for _, list := range l.formula.denials.of(int32(lit)) {
		denied := l.formula.lists.of(list)
		l.owed += len(denied) * workPerHolder
		for _, other := range denied {
			switch value := *values.At(int32(other)); {
			case value == fails || other == lit:
			case value == holds:
				l.analysis.clash = [2]literal{lit.not(), other.not()}
				return l.analysis.clash[:]
			default:
				l.assign(other.not(), impliedBy(lit))
			}
		}
	}
	return nil
}

// visitWatchers finds the clauses that watch a failed literal another to watch.
// One that has none forces its other watched literal.
func (l *Engine) visitWatchers(failed literal) (conflict []literal) {
	values := unchecked.View(l.values)
	watches, kept := l.clauses.watches[failed], 0
	l.owed += len(watches) * workPerWatch
	for k, w := range watches {
		if *values.At(int32(w.blocker)) != holds {
			clause := l.clauses.literals(w.clause)
			other := clause[0] ^ clause[1] ^ failed
			w.blocker = other
			if value := *values.At(int32(other)); value != holds {
				clause[0], clause[1] = other, failed
				if l.rewatch(clause, w) {
					continue
				}
				if value == fails {
					l.clauses.watches[failed] = append(watches[:kept], watches[k:]...)
					return clause
				}
				l.assign(other, reason(w.clause))
			}
		}
		watches[kept] = w
		kept++
	}
	l.clauses.watches[failed] = watches[:kept]
	return nil
}

// rewatch replaces the second literal of a clause by one that does not fail, if there is one.
func (l *Engine) rewatch(clause []literal, w watch) bool {
	values, resume := unchecked.View(l.values), &l.clauses.arena[w.clause-resumeWord]
	k := int(*resume)
	for k < len(clause) && *values.At(int32(clause[k])) == fails {
		k++
	}
	if k == len(clause) {
		for k = 2; k < int(*resume) && *values.At(int32(clause[k])) == fails; {
			k++
		}
		if k == int(*resume) {
			l.owed += len(clause)
			return false
		}
	}
	l.owed += (k - int(*resume) + len(clause)) % len(clause)
	*resume = literal(k)
	clause[1], clause[k] = clause[k], clause[1]
	l.clauses.watch(clause[1], w)
	return true
}
