package csp

import "math/bits"

// A term adds weight times its rank to a sum. The rank of a cell counts from 0
// at its least value or, if the term is mirrored, at its greatest. That makes
// every weight positive.
type term struct {
	x        variable
	weight   int
	mirrored bool
}

// ranks turns a set of values into their ranks, or back.
func (s *Solver) ranks(values set, mirrored bool) set {
	if mirrored {
		return set(bits.Reverse16(uint16(values))) >> (uint(16-s.size) % 16)
	}
	return values
}

// A boundedSum keeps a sum from exceeding its total and, by mirroring every
// term, from falling short of it. It knows that the cells of a group differ:
// three of them add up to at least 1+2+3.
type boundedSum struct {
	terms  []term
	groups [][]term // parts of terms, each of one weight and mirroring
	totals [2]int   // as it is, and mirrored
	lows   []set    // scratch: per term, its least rank
}

// The detail of a boundedSum's reason is 1 if the terms were mirrored, plus overfull if even their least ranks were too much.
const overfull = 2

// take returns taken with one more rank: the first free one from low up.
func take(taken, low set) set {
	free := ^taken & -low
	return taken | free&-free
}

// leastSum returns the least sum of different ranks that are at least lows, and those ranks.
func leastSum(lows []set) (sum int, taken set) {
	for _, low := range lows {
		before := taken
		taken = take(taken, low)
		sum += (taken ^ before).first()
	}
	return sum, taken
}

// slack returns by how much each side could grow, and the most that one term can grow by.
func (b *boundedSum) slack(s *Solver) (slack [2]int, widest int) {
	slack = b.totals
	for _, group := range b.groups {
		var up, down set
		var low, high int
		for _, t := range group {
			domain := s.domains[t.x]
			first, last := domain.first(), domain.last()
			nextUp, nextDown := take(up, domain&-domain), take(down, 1<<(uint(s.size-1-last)%64))
			low, high = low+(nextUp^up).first(), high+(nextDown^down).first()
			up, down, widest = nextUp, nextDown, max(widest, (last-first)*t.weight)
		}
		if group[0].mirrored {
			low, high = high, low
		}
		slack[0] -= low * group[0].weight
		slack[1] -= high * group[0].weight
	}
	return slack, widest
}

func (b *boundedSum) refute(s *Solver) (uint16, bool) {
	slack, _ := b.slack(s)
	if slack[0] < 0 {
		return overfull, true
	}
	return 1 | overfull, slack[1] < 0
}

func (b *boundedSum) propagate(s *Solver, why reason) bool {
	slack, widest := b.slack(s)
	for side, slack := range slack {
		if why.detail = uint16(side); slack < widest {
			if !b.tighten(s, slack, why) {
				return false
			}
		}
	}
	return true
}

// tighten takes from each term the ranks that would use more than the slack.
func (b *boundedSum) tighten(s *Solver, slack int, why reason) bool {
	if slack < 0 {
		why.detail |= overfull
		return s.remove(b.terms[0].x, 0, why)
	}
	for _, group := range b.groups {
		mirrored, lows := group[0].mirrored != (why.detail == 1), b.lows[:len(group)]
		for i, t := range group {
			ranks := s.ranks(s.domains[t.x], mirrored)
			lows[i] = ranks & -ranks
		}
		_, taken := leastSum(lows)
		for i, t := range group {
			// Without this term, the others might give up the last rank of its run.
			afterRun := (^taken & -lows[i]).first()
			most := min(afterRun+slack/t.weight, s.size)
			if !s.narrow(t.x, s.ranks(1<<most-1, mirrored), why) {
				return false
			}
		}
	}
	return true
}

// explain blames the least ranks of the terms, lowered for as long as the sum stays too great.
func (b *boundedSum) explain(s *Solver, r removal) (ruledOut set) {
	side, explained := r.reason.detail&^overfull, r.x
	if r.reason.detail&overfull != 0 {
		explained, ruledOut = -1, ^set(0)
	}
	excess, all := -b.totals[side]-1, b.lows
	for _, group := range b.groups {
		mirrored := group[0].mirrored != (side == 1)
		for i, t := range group {
			ranks := s.ranks(s.domains[t.x], mirrored)
			if t.x == explained {
				ranks = s.ranks(r.values, mirrored)
				ruledOut = s.ranks(ranks|-ranks, mirrored)
			}
			all[i] = ranks & -ranks
		}
		sum, _ := leastSum(all[:len(group)])
		excess, all = excess+sum*group[0].weight, all[len(group):]
	}
	all = b.lows
	for _, group := range b.groups {
		mirrored, lows := group[0].mirrored != (side == 1), all[:len(group)]
		sum, _ := leastSum(lows)
		for i, t := range group {
			if t.x == explained {
				continue
			}
			for root := s.ranks(s.root[t.x], mirrored); root&(lows[i]-1) != 0; {
				low := lows[i]
				lows[i] = 1 << (root & (low - 1)).last()
				lower, _ := leastSum(lows)
				if (sum-lower)*t.weight > excess {
					lows[i] = low
					break
				}
				excess, sum = excess-(sum-lower)*t.weight, lower
			}
			s.because(t.x, s.ranks(lows[i]-1, mirrored))
		}
		all = all[len(group):]
	}
	return ruledOut
}

// An exactSum keeps just the values with which the terms can reach their total,
// which is below 64. It holds the possible partial sums as the bits of a word.
type exactSum struct {
	terms []term
	total int
	rests []set // scratch: before each term, the partial sums that the rest can complete
}

// maxOpenTerms is the most undecided terms with which an exactSum runs. With
// more it seldom finds anything that the bounds have not.
const maxOpenTerms = 3

// before returns the partial sums that a term with some ranks can take to one of after.
func (t term) before(after, ranks set) (sums set) {
	for ; ranks != 0; ranks &= ranks - 1 {
		sums |= after >> uint(ranks.first()*t.weight)
	}
	return sums
}

// findRests fills in rests, unless too many terms are open.
func (e *exactSum) findRests(s *Solver) bool {
	open := 0
	for _, t := range e.terms {
		if !s.domains[t.x].single() {
			open++
		}
	}
	if open > maxOpenTerms {
		return false
	}
	e.rests[len(e.terms)] = 1 << e.total
	for i := len(e.terms) - 1; i > 0; i-- {
		t := e.terms[i]
		e.rests[i] = t.before(e.rests[i+1], s.ranks(s.domains[t.x], t.mirrored))
	}
	return true
}

func (e *exactSum) refute(s *Solver) (uint16, bool) {
	t := e.terms[0]
	return 0, e.findRests(s) && t.before(e.rests[1], s.ranks(s.domains[t.x], t.mirrored))&1 == 0
}

func (e *exactSum) propagate(s *Solver, why reason) bool {
	if !e.findRests(s) {
		return true
	}
	sums := set(1)
	for i, t := range e.terms {
		var next, keep set
		for ranks := s.ranks(s.domains[t.x], t.mirrored); ranks != 0; ranks &= ranks - 1 {
			if reached := sums << uint(ranks.first()*t.weight) & e.rests[i+1]; reached != 0 {
				next, keep = next|reached, keep|ranks&-ranks
			}
		}
		if sums = next; !s.narrow(t.x, s.ranks(keep, t.mirrored), why) {
			return false
		}
	}
	return true
}

// explain goes along the terms as if they had lost no value, and blames each
// loss that alone keeps it from a partial sum that could be completed.
func (e *exactSum) explain(s *Solver, r removal) set {
	e.rests[len(e.terms)] = 1 << e.total
	for i := len(e.terms) - 1; i > 0; i-- {
		t, domain := e.terms[i], r.values
		if t.x != r.x {
			domain = s.domains[t.x]
		}
		e.rests[i] = t.before(e.rests[i+1], s.ranks(domain, t.mirrored))
	}
	sums := set(1)
	for i, t := range e.terms {
		domain := s.unblamed(t.x)
		if t.x == r.x {
			domain = r.values
		}
		var next, blamed set
		for ranks := s.ranks(domain, t.mirrored); ranks != 0; ranks &= ranks - 1 {
			if reached := sums << uint(ranks.first()*t.weight); reached&e.rests[i+1] != 0 {
				blamed |= ranks & -ranks
			} else {
				next |= reached
			}
		}
		s.because(t.x, s.ranks(blamed, t.mirrored))
		sums = next
	}
	return r.values
}
