package learner

import "example.com/exactcover/dlx/internal/sets"

// A quota is the learner's count of an item that needs or allows several options.
// As clauses that would take exponential space. Its halves are indexed by the
// lowest bit of a literal: for the options that are taken, and for those that are not.
type quota struct {
	allowed [2]int32
	left    [2]int32 // what the propagated literals have not used of that
	// why is the failed literals that last made the quota decide the item's other options.
	why []literal
}

// unlimited is more than any item has options. It stands for a bound that a clause or a clash keeps.
const unlimited = 1 << 30

// setQuota gives an item the bounds that the prefix has left it.
func (l *Engine) setQuota(i, least, most int32) {
	holders := l.formula.usersOf(i)
	allowed := [2]int32{unlimited, unlimited}
	if most > 1 {
		allowed[0] = most
	}
	switch spare := int32(len(holders)) - least; {
	case least > 1 && spare > 0:
		allowed[1] = spare
	case least > 1:
		l.refuted = l.refuted || spare < 0
		for k := range holders {
			l.require(holders[k : k+1])
		}
	}
	l.quotas[i] = quota{allowed: allowed, left: allowed, why: l.quotas[i].why}
}

// useQuotas counts a literal, or with -1 takes that back.
func (l *Engine) useQuotas(lit literal, amount int32) {
	for _, e := range l.sets.EntriesOf(sets.Option(lit.variable())) {
		if int(e.Item) < len(l.quotas) {
			l.quotas[e.Item].left[lit&1] -= amount
		}
	}
}

// checkQuotas decides the other options of each item whose quota a literal has used up.
func (l *Engine) checkQuotas(lit literal) (conflict []literal) {
	side := lit & 1
	for _, e := range l.sets.EntriesOf(sets.Option(lit.variable())) {
		if int(e.Item) >= len(l.quotas) || l.quotas[e.Item].left[side] != 0 {
			continue
		}
		q, holders, used := &l.quotas[e.Item], l.formula.usersOf(e.Item), l.analysis.used[:0]
		for _, holder := range holders {
			if l.values[holder^side] == holds {
				used = append(used, (holder ^ side).not())
			}
		}
		l.analysis.used = used
		l.owed += 2 * len(holders) * workPerHolder
		if len(used) > int(q.allowed[side]) {
			return used // some of them have yet to be counted
		}
		before := len(l.trail)
		for _, holder := range holders {
			if l.values[holder] == open {
				l.assign((holder ^ side).not(), byQuota(e.Item))
			}
		}
		if len(l.trail) > before {
			q.why = append(q.why[:0], used...)
		}
	}
	return nil
}
