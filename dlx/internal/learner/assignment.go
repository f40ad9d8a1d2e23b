package learner

import "example.com/exactcover/dlx/internal/sets"

// A variable is an option, under its number in the sets, or comes after those: see [formula].
type variable int32

// A literal says that variable v is true, as 2v, or that it is false, as 2v+1.
type literal int32

func positive(v variable) literal { return literal(2 * v) }

func (lit literal) not() literal { return lit ^ 1 }

func (lit literal) variable() variable { return variable(lit >> 1) }

func (lit literal) isPositive() bool { return lit&1 == 0 }

// A truth is what is known of a literal.
type truth int8

const (
	fails truth = iota - 1
	open
	holds
)

// A reason is why a literal holds: a clauseRef, or else what [impliedBy] or [byQuota] gives.
type reason int32

// noReason is the reason of a decision, and of what holds without any. No clause lies there.
const noReason reason = 0

// byRelation is that of a claim which a relation has denied. No clause lies there either.
const byRelation reason = 1

func impliedBy(lit literal) reason { return ^reason(2 * lit) }

func byQuota(item int32) reason { return ^reason(2*item + 1) }

func (r reason) isClause() bool { return r > byRelation }

func (r reason) isImplication() bool { return r < 0 && ^r&1 == 0 }

// source returns the literal or the item that a reason was made from.
func (r reason) source() int32 { return int32(^r >> 1) }

// A cause records how a variable came to be assigned.
type cause struct {
	level  int32 // the number of decisions until then
	reason reason
}

// An assignment is what the learner has decided and deduced.
type assignment struct {
	values     []truth   // per literal
	causes     []cause   // per assigned variable
	trail      []literal // what holds, in order
	levels     []int32   // the place in trail of each decision
	propagated int       // the consequences of trail[:propagated] are drawn
}

func (a *assignment) reset(numVariables int) {
	a.values, a.causes = sets.Resize(a.values, 2*numVariables), sets.Resize(a.causes, numVariables)
	clear(a.values)
	a.trail, a.levels, a.propagated = sets.Resize(a.trail, numVariables)[:0], a.levels[:0], 0
}

func (a *assignment) level() int32 { return int32(len(a.levels)) }

func (a *assignment) assign(lit literal, why reason) {
	a.values[lit], a.values[lit.not()] = holds, fails
	a.causes[lit.variable()] = cause{a.level(), why}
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
