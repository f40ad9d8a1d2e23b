package cells

// A literal says that option o is taken, as 2o, or that it is not, as 2o+1.
type literal int32

func taken(o option) literal { return literal(2 * o) }

func (lit literal) not() literal { return lit ^ 1 }

func (lit literal) option() option { return option(lit >> 1) }

func (lit literal) isTaken() bool { return lit&1 == 0 }

// A truth is what is known of a literal.
type truth int8

const (
	fails truth = iota - 1
	open
	holds
)

// A reason is why a literal holds: a clauseRef, or the complement of a taken
// literal whose option clashes with it, or a quotaReason, or noReason.
type reason int32

// noReason is the reason of a decision, and of what holds without any. No clause lies there.
const noReason reason = 0

func (r reason) isClause() bool { return r > 0 }

func (r reason) isClash() bool { return r < 0 && literal(^r).isTaken() }

// quotaReason has the form of a clash with an option that is not taken, which there never is.
func quotaReason(item int32) reason { return ^reason(2*item + 1) }

// A cause records how an option came to be assigned.
type cause struct {
	level  int32 // the number of decisions until then
	reason reason
}

// An assignment is what the learner has decided and deduced.
type assignment struct {
	values     []truth   // per literal
	causes     []cause   // per assigned option
	trail      []literal // what holds, in order
	levels     []int32   // the place in trail of each decision
	propagated int       // the consequences of trail[:propagated] are drawn
}

func (a *assignment) reset(numOptions int) {
	a.values, a.causes = resize(a.values, 2*numOptions), resize(a.causes, numOptions)
	clear(a.values)
	a.trail, a.levels, a.propagated = resize(a.trail, numOptions)[:0], a.levels[:0], 0
}

func (a *assignment) level() int32 { return int32(len(a.levels)) }

func (a *assignment) assign(lit literal, why reason) {
	a.values[lit], a.values[lit.not()] = holds, fails
	a.causes[lit.option()] = cause{a.level(), why}
	a.trail = append(a.trail, lit)
}

// openLiterals appends the open literals of a clause, and reports whether any other holds.
func (a *assignment) openLiterals(dst, clause []literal) (_ []literal, satisfied bool) {
	for _, lit := range clause {
		switch a.values[lit] {
		case holds:
			return dst, true
		case open:
			dst = append(dst, lit)
		}
	}
	return dst, false
}
