package csp

import (
	"math/bits"
	"slices"

	"example.com/exactcover/sudoku/internal/primitive"
)

// ranks turns a set of values into their ranks, or back. The rank of a cell counts from 0 at its least
// value or, if its term is mirrored, at its greatest. That makes every weight of a sum positive.
func (s *Solver) ranks(values set, mirrored bool) set {
	if mirrored {
		return set(bits.Reverse16(uint16(values))) >> (uint(16-s.size) % 16)
	}
	return values
}

// A boundedSum keeps its terms from exceeding their total and, by mirroring every term, from falling short
// of it. It knows that the cells of a group differ: three of them add up to at least 1+2+3, or to
// 1+3+4 if none can be 2. And if they can add up to little more, they must have the 1.
type boundedSum struct {
	groups   []group
	totals   [2]int // as it is, and mirrored
	heaviest int    // weight
	exact    exactSum
}

// A group is terms of one weight and mirroring, whose cells all see each other.
type group struct {
	cells    []variable
	weight   int
	mirrored bool

	// What the latest look found: the values that several cells have, and how far apart its least and its greatest sum are.
	twice set
	width int
}

// The detail of a sum's reason is its side: 1 if the terms were mirrored. Added to that is one of these.
const (
	bounded  = iota << 1 // the ranks would take more than the slack
	overfull             // even the least ranks were too much
	needed               // a group needs the value, and the cell sees all its places. The detail also has 8 times the group
	partial              // the exactSum found it

	kinds = bounded | overfull | needed | partial
)

// take returns taken with one more rank: the first free one from the least of some ranks up.
func take(taken, ranks set) set { return taken | (taken + ranks&-ranks) }

// rankSums has the sum of the ranks in each set of the first eight, and of the next eight.
var rankSums = func() (sums [2][256]uint8) {
	for ranks := 1; ranks < 256; ranks++ {
		first := uint8(set(ranks).first())
		sums[0][ranks], sums[1][ranks] = sums[0][ranks&(ranks-1)]+first, sums[1][ranks&(ranks-1)]+first+8
	}
	return sums
}()

// rankSum returns the sum of some ranks. Any beyond those of a cell count as 16.
func rankSum(ranks set) int {
	return int(rankSums[0][uint8(ranks)]) + int(rankSums[1][uint8(ranks>>8)]) + 16*(ranks>>16).len()
}

// leastRanks returns the least different ranks, one from each of some lows up, that are no holes.
func leastRanks(lows []set, holes set) set {
	taken := holes
	for _, low := range lows {
		taken = take(taken, low)
	}
	return taken &^ holes
}

// lows appends the least rank of each cell of a group, and returns the ranks that none has.
func (s *Solver) lows(g *group, side uint16, lows []set) (_ []set, holes set) {
	holes = s.allValues
	for _, x := range g.cells {
		ranks := s.ranks(s.domains[x], g.mirrored != (side == 1))
		lows, holes = append(lows, ranks&-ranks), holes&^ranks
	}
	return lows, holes
}

// slack returns by how much each side could grow, and how many cells are open.
func (u *boundedSum) slack(s *Solver) (slack [2]int, open int) {
	slack = u.totals
	for i := range u.groups {
		g := &u.groups[i]
		var once, twice set
		for _, x := range g.cells {
			domain := s.domains[x]
			once, twice, open = once|domain, twice|once&domain, open+count(!domain.single())
		}
		holes := s.allValues &^ once
		mirroredHoles := s.ranks(holes, true)
		up, down := holes, mirroredHoles
		for _, x := range g.cells {
			up, down = take(up, s.domains[x]), take(down, s.ranks(s.domains[x], true))
		}
		low, high := rankSum(up&^holes)*g.weight, rankSum(down&^mirroredHoles)*g.weight
		g.twice, g.width = twice, len(g.cells)*(s.size-1)*g.weight-low-high
		if g.mirrored {
			low, high = high, low
		}
		slack[0], slack[1] = slack[0]-low, slack[1]-high
	}
	return slack, open
}

func (u *boundedSum) refute(s *Solver) (uint16, bool) {
	switch slack, open := u.slack(s); {
	case slack[0] < 0:
		return overfull, true
	case slack[1] < 0:
		return overfull | 1, true
	default:
		return partial, open <= maxOpenTerms && u.exact.isBroken(s)
	}
}

func (u *boundedSum) propagate(s *Solver, why reason) bool {
	slack, open := u.slack(s)
	for side, slack := range slack {
		if why.detail = overfull | uint16(side); slack < 0 {
			return s.remove(u.groups[0].cells[0], 0, why)
		}
	}
	for side, slack := range slack {
		for i := 0; slack < u.heaviest*(s.size-1) && i < len(u.groups); i++ {
			if why.detail = uint16(i<<3 | side); slack < u.groups[i].width && !u.groups[i].tighten(s, slack, why) {
				return false
			}
		}
	}
	why.detail = partial
	return open > maxOpenTerms || u.exact.propagate(s, why)
}

// tighten takes from each cell the ranks that would use more than the slack, and claims those that the group cannot spare.
func (g *group) tighten(s *Solver, slack int, why reason) bool {
	if g.weight > 1 {
		slack /= g.weight
	}
	var buffer [primitive.MaxValues]set
	lows, holes := s.lows(g, why.detail&1, buffer[:0])
	least, mirrored := leastRanks(lows, holes), g.mirrored != (why.detail&1 == 1)
	var claimed set
	for i, x := range g.cells {
		// Without this cell, the others might give up the last rank of its run. Without some rank of the run, they need the next.
		next := take(least|holes, lows[i]) &^ (least | holes)
		last := set(1) << (least & (next - 1)).last()
		if slack < primitive.MaxValues && !s.narrow(x, s.ranks((2*last<<slack-1)&s.allValues, mirrored), why) {
			return false
		}
		claimed |= least & -lows[i] & (max(next>>slack, 1) - 1)
	}
	why.detail |= needed
	return s.claim(g.cells, s.ranks(claimed&s.allValues, mirrored)&g.twice, why)
}

// explain blames the least ranks and the holes of the groups, less as many as can go while the sum stays too great.
func (u *boundedSum) explain(s *Solver, r removal) (ruledOut set) {
	side, kind, at := r.reason.detail&1, r.reason.detail&kinds, int(r.reason.detail>>3)
	if kind == partial {
		return u.exact.explain(s, r)
	}
	ruledOut = ^set(0)
	excess, all := -u.totals[side]-1, s.sets[:0] // for each group its lows, its holes, and a rank that it is supposed to lack
	for i := range u.groups {
		g, start := &u.groups[i], len(all)
		var holes, supposed set
		all, holes = s.lows(g, side, all)
		if mirrored := g.mirrored != (side == 1); i == at && kind == needed {
			supposed, ruledOut = s.ranks(r.values, mirrored), s.explainClaim(g.cells, r)
		} else if i == at && kind == bounded {
			ranks := s.ranks(r.values, mirrored)
			all[start+slices.Index(g.cells, r.x)], ruledOut = ranks&-ranks, s.ranks((ranks|-ranks)&s.allValues, mirrored)
		}
		excess += rankSum(leastRanks(all[start:], holes|supposed)) * g.weight
		all = append(all, holes, supposed)
	}
	s.sets = all
	for i := range u.groups {
		g, spared := &u.groups[i], variable(-1)
		if kind == bounded {
			spared = r.x
		}
		n := len(g.cells)
		excess, all = g.blame(s, side, all[:n], all[n], all[n+1], spared, excess), all[n+2:]
	}
	return ruledOut
}

// blame gives up holes and lowers lows for as long as that costs no more than the excess, and returns what is left of that.
func (g *group) blame(s *Solver, side uint16, lows []set, holes, supposed set, spared variable, excess int) int {
	mirrored, free := g.mirrored != (side == 1), s.allValues
	for _, x := range g.cells {
		free &^= s.unblamed(x)
	}
	free = s.ranks(free, mirrored) | supposed
	least := leastRanks(lows, holes|free)
	sum := rankSum(least)
	affordable := func(holes set) bool {
		lower := rankSum(leastRanks(lows, holes|free))
		if (sum-lower)*g.weight > excess {
			return false
		}
		excess, sum = excess-(sum-lower)*g.weight, lower
		return true
	}
	holes &= ^free & -slices.Min(lows) & (1<<least.last() - 1)
	for rest := holes; rest != 0; rest &= rest - 1 {
		if affordable(holes &^ (rest & -rest)) {
			holes &^= rest & -rest
		}
	}
	for i, x := range g.cells {
		if x == spared {
			s.because(x, s.ranks(holes&-lows[i], mirrored))
			continue
		}
		for open := s.ranks(s.unblamed(x), mirrored); open&(lows[i]-1) != 0; {
			low := lows[i]
			if lows[i] = 1 << (open & (low - 1)).last(); !affordable(holes) {
				lows[i] = low
				break
			}
		}
		s.because(x, s.ranks(lows[i]-1|holes, mirrored))
	}
	return excess
}
