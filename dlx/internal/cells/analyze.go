package cells

// analysis is the scratch space for learning a clause.
type analysis struct {
	clause []literal
	clash  [2]literal // stands in for a clause, as two options that clash
	single [1]literal // stands in for the antecedents of a clash
	used   []literal  // stands in for a clause, as those that overdraw a quota
	states []state    // per option
	marked []option   // those whose state is not unseen
	// inLevel counts, per level, the clause's literals.
	inLevel []int32
}

// A state is what analysis has found out about an assigned option.
type state uint8

const (
	unseen  state = iota
	implied       // it is in the clause, or follows from what is
	needed        // it does not follow from the clause
)

func (a *analysis) reset(numOptions int) {
	a.states, a.inLevel = resize(a.states, numOptions), resize(a.inLevel, numOptions+1)
	clear(a.states)
	clear(a.inLevel)
}

func (a *analysis) mark(o option, s state) {
	a.states[o] = s
	a.marked = append(a.marked, o)
}

// antecedents returns the failed literals that forced an option's value. They
// are valid until the next call.
func (l *learner) antecedents(o option) []literal {
	why := l.causes[o].reason
	if why.isClash() {
		l.analysis.single[0] = literal(^why).not()
		return l.analysis.single[:]
	}
	if !why.isClause() {
		return l.quotas[^why>>1].why
	}
	return l.clauses.literals(clauseRef(why))[1:]
}

// analyze returns a clause that the conflict proves, and its glue. Only its first
// literal is of the present level, and the second is of the highest level among the rest.
func (l *learner) analyze(conflict []literal) (clause []literal, glue int32) {
	a := &l.analysis
	l.findFirstCut(conflict)
	l.blameTaken()
	for _, lit := range a.clause {
		a.inLevel[l.causes[lit.option()].level]++
	}
	l.minimize()
	for k, lit := range a.clause {
		level := l.causes[lit.option()].level
		if a.inLevel[level] > 0 {
			a.inLevel[level] = 0
			glue++
		}
		if k > 1 && level > l.causes[a.clause[1].option()].level {
			a.clause[1], a.clause[k] = lit, a.clause[1]
		}
	}
	l.owed += len(a.marked) * workPerAnalyzed
	for _, o := range a.marked {
		a.states[o] = unseen
	}
	a.marked = a.marked[:0]
	return a.clause, glue
}

// blameTaken replaces each option that a clash ruled out by the taken option that
// did it. One of those stands for many, and a clause of them is visited far less
// often, which together about halves the time to a solution.
func (l *learner) blameTaken() {
	a := &l.analysis
	kept := a.clause[:1]
	for _, lit := range a.clause[1:] {
		if l.causes[lit.option()].reason.isClash() {
			lit = l.antecedents(lit.option())[0]
			if a.states[lit.option()] == implied {
				continue
			}
			a.mark(lit.option(), implied)
			l.order.bump(lit.option())
		}
		kept = append(kept, lit)
	}
	a.clause = kept
}

// findFirstCut replaces the conflict's literals of the present level by their
// antecedents, latest first, until one is left: the first unique implication point.
func (l *learner) findFirstCut(conflict []literal) {
	a := &l.analysis
	a.clause = append(a.clause[:0], 0)
	pending, place := 0, len(l.trail)
	for failed := conflict; ; {
		l.owed += len(failed) * workPerAnalyzed
		for _, lit := range failed {
			o := lit.option()
			if level := l.causes[o].level; a.states[o] == unseen && level > 0 {
				a.mark(o, implied)
				l.order.bump(o)
				if level == l.level() {
					pending++
				} else {
					a.clause = append(a.clause, lit)
				}
			}
		}
		for place--; a.states[l.trail[place].option()] == unseen; {
			place--
		}
		o := l.trail[place].option()
		if pending--; pending == 0 {
			a.clause[0] = l.trail[place].not()
			return
		}
		if why := l.causes[o].reason; why.isClause() {
			l.clauses.arena[why-idleWord] = 0
		}
		failed = l.antecedents(o)
	}
}

// minimize drops the literals that follow from the others (Sörensson and Biere, SAT 2009).
func (l *learner) minimize() {
	a := &l.analysis
	kept := a.clause[:1]
	for _, lit := range a.clause[1:] {
		if !l.antecedentsFollow(lit.option(), 0) {
			kept = append(kept, lit)
		}
	}
	a.clause = kept
}

// maxMinimizeDepth bounds the search for a proof that a literal is needless.
const maxMinimizeDepth = 100

func (l *learner) antecedentsFollow(o option, depth int) bool {
	if l.causes[o].reason == noReason || depth > maxMinimizeDepth {
		return false
	}
	a := &l.analysis
	for _, lit := range l.antecedents(o) {
		earlier := lit.option()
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
