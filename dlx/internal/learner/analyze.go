package learner

import "example.com/exactcover/dlx/internal/sets"

// analysis is the scratch space for learning a clause.
type analysis struct {
	clause []literal
	clash  [2]literal // stands in for a clause, as an implication that is broken
	single [1]literal // stands in for the antecedent of an implication
	used   []literal  // stands in for a clause, as those that overdraw a quota
	states []state    // per variable
	marked []variable // those whose state is not unseen
	// inLevel counts, per level, the clause's literals.
	inLevel []int32
}

// A state is what analysis has found out about an assigned variable.
type state uint8

const (
	unseen  state = iota
	implied       // it is in the clause, or follows from what is
	needed        // it does not follow from the clause
)

func (a *analysis) reset(numVariables int) {
	a.states, a.inLevel = sets.Resize(a.states, numVariables), sets.Resize(a.inLevel, numVariables+1)
	clear(a.states)
	clear(a.inLevel)
}

func (a *analysis) mark(v variable, s state) {
	a.states[v] = s
	a.marked = append(a.marked, v)
}

func (a *analysis) unmark() {
	for _, v := range a.marked {
		a.states[v] = unseen
	}
	a.marked = a.marked[:0]
}

// antecedents returns the failed literals that forced a variable's value. They
// are valid until the next call.
func (l *Engine) antecedents(v variable) []literal {
	why := l.causes[v].reason
	if why.isImplication() {
		l.analysis.single[0] = literal(why.source()).not()
		return l.analysis.single[:]
	}
	if why == byRelation {
		return l.explain(v)
	}
	if !why.isClause() {
		return l.quotas[why.source()].why
	}
	return l.clauses.literals(clauseRef(why))[1:]
}

// analyze returns a clause that the conflict proves, and its glue. Only its first
// literal is of the present level, and the second is of the highest level among the rest.
func (l *Engine) analyze(conflict []literal) (clause []literal, glue int32) {
	a := &l.analysis
	l.findFirstCut(conflict)
	l.blameSources()
	for _, lit := range a.clause {
		a.inLevel[l.causes[lit.variable()].level]++
	}
	l.minimize()
	for k, lit := range a.clause {
		level := l.causes[lit.variable()].level
		if a.inLevel[level] > 0 {
			a.inLevel[level] = 0
			glue++
		}
		if k > 1 && level > l.causes[a.clause[1].variable()].level {
			a.clause[1], a.clause[k] = lit, a.clause[1]
		}
	}
	l.owed += len(a.marked) * workPerAnalyzed
	a.unmark()
	return a.clause, glue
}

// blameSources replaces each variable that an implication ruled out by the literal that
// did it. One of those stands for many, and a clause of them is visited far less
// often, which together about halves the time to a solution.
func (l *Engine) blameSources() {
	a := &l.analysis
	kept := a.clause[:1]
	for _, lit := range a.clause[1:] {
		if lit.isPositive() && l.causes[lit.variable()].reason.isImplication() {
			lit = l.antecedents(lit.variable())[0]
			if a.states[lit.variable()] == implied {
				continue
			}
			a.mark(lit.variable(), implied)
			l.order.bump(lit.variable())
		}
		kept = append(kept, lit)
	}
	a.clause = kept
}

// findFirstCut replaces the conflict's literals of the present level by their
// antecedents, latest first, until one is left: the first unique implication point.
func (l *Engine) findFirstCut(conflict []literal) {
	a := &l.analysis
	a.clause = append(a.clause[:0], 0)
	pending, place := 0, len(l.trail)
	for failed := conflict; ; {
		l.owed += len(failed) * workPerAnalyzed
		for _, lit := range failed {
			v := lit.variable()
			if level := l.causes[v].level; a.states[v] == unseen && level > 0 {
				a.mark(v, implied)
				l.order.bump(v)
				if level == l.level() {
					pending++
				} else {
					a.clause = append(a.clause, lit)
				}
			}
		}
		for place--; a.states[l.trail[place].variable()] == unseen; {
			place--
		}
		v := l.trail[place].variable()
		if pending--; pending == 0 {
			a.clause[0] = l.trail[place].not()
			return
		}
		if why := l.causes[v].reason; why.isClause() {
			l.clauses.arena[why-idleWord] = 0
		}
		failed = l.antecedents(v)
	}
}

// minimize drops the literals that follow from the others (Sörensson and Biere, SAT 2009).
func (l *Engine) minimize() {
	a := &l.analysis
	kept := a.clause[:1]
	for _, lit := range a.clause[1:] {
		if !l.antecedentsFollow(lit.variable(), 0) {
			kept = append(kept, lit)
		}
	}
	a.clause = kept
}

// maxMinimizeDepth bounds the search for a proof that a literal is needless.
const maxMinimizeDepth = 100

func (l *Engine) antecedentsFollow(v variable, depth int) bool {
	if l.causes[v].reason == noReason || depth > maxMinimizeDepth {
		return false
	}
	a := &l.analysis
	for _, lit := range l.antecedents(v) {
		earlier := lit.variable()
		level := l.causes[earlier].level
		if level == 0 {
			continue
		}
		if a.states[earlier] == unseen {
			// Only what is of the level of some literal of the clause can follow from it.
			if a.inLevel[level] > 0 && l.antecedentsFollow(earlier, depth+1) {
				a.mark(earlier, implied)
			} else {
				a.mark(earlier, needed)
			}
		}
		if a.states[earlier] == needed {
			return false
		}
	}
	return true
}
