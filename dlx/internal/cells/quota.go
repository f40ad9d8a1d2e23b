package cells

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
func (l *learner) setQuota(i, least, most int32) {
	holders := l.holdersOf(i)
	allowed := [2]int32{unlimited, unlimited}
	if most > 1 {
		allowed[0] = most
	}
	switch spare := int32(len(holders)) - least; {
	case least == 1:
		l.require(holders)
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

// takesSeveral reports whether the options of an item do not clash on it.
func (l *learner) takesSeveral(i int32) bool {
	return int(i) < len(l.quotas) && l.quotas[i].allowed[0] != unlimited
}

// useQuotas counts a literal, or with -1 takes that back.
func (l *learner) useQuotas(lit literal, amount int32) {
	for _, e := range l.problem.entriesOf(lit.option()) {
		if int(e.item) < len(l.quotas) {
			l.quotas[e.item].left[lit&1] -= amount
		}
	}
}

// checkQuotas decides the other options of each item whose quota a literal has used up.
func (l *learner) checkQuotas(lit literal) (conflict []literal) {
	side := lit & 1
	for _, e := range l.problem.entriesOf(lit.option()) {
		if int(e.item) >= len(l.quotas) || l.quotas[e.item].left[side] != 0 {
			continue
		}
		q, holders, used := &l.quotas[e.item], l.holdersOf(e.item), l.analysis.used[:0]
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
				l.assign((holder ^ side).not(), quotaReason(e.item))
			}
		}
		if len(l.trail) > before {
			q.why = append(q.why[:0], used...)
		}
	}
	return nil
}
