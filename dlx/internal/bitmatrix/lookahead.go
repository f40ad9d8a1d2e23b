package bitmatrix

import (
	"cmp"
	"math"
	"slices"
)

// A lookout chooses where to branch by trying the branches. The item with the fewest may
// lie far from where the problem is hard, and above a large subtree that mistake is dear.
type lookout struct {
	freedom float64 // of the node
	// gains has, per option, how far it lowers the freedom, or 0 until it has been tried.
	gains   []float64
	impacts []float64 // per item: the mean gain of its options
	// These are per row and per option: see [lookout.weighPressures].
	crowding, pressures []float64

	// samples stand for the item under survey, each for so many of its branches.
	samples      []int32
	branchesEach float64

	child  state
	taken  []int
	failed bool // an option has, since the node was last judged

	// dearness is what recent looks have cost, over what was expected.
	dearness float64
	// staked is the cost of the looks for which there was no forecast.
	staked int64
	// nested is the looks above the present node.
	nested int
}

const (
	lookMargin = 20 // a subtree must promise to cost this many looks
	// On the first way down nothing is known, and the choices matter most. Looks
	// without a forecast may cost firstStake, and then a part of all that is paid.
	firstStake, stakeShare = 1_000_000, 24
	// Each look on the path keeps a copy of the matrix, so these bound the memory. In a deep
	// tree, looks without end would also keep the forecasts high by their own cost.
	dearestLook, mostNested = 1e9, 32
	// mostTries is the options of one item that stand for all.
	mostTries = 16
)

// paysToLook is false where the job cares which solutions come first.
func (e *Engine) paysToLook(m *matrix, s state, f *forecast, live int) bool {
	if !e.job.IsCount() || e.lookout.nested == mostNested {
		return false
	}
	l, means := &e.lookout, f.cost/lookMargin
	if f.seen == 0 {
		means = float64(firstStake + e.paid/stakeShare - l.staked)
	}
	// The first test spares most nodes the count of their items.
	return means > float64(m.nodeCost) && min(means, dearestLook) > max(l.dearness, 1)*m.costOfLook(live, m.open(s).count())
}

// lookAhead searches below s as the lookout advises. The subtree gets a matrix in which
// the items that decide the most come first, so that they win its ties.
func (e *Engine) lookAhead(m *matrix, s state, c choice, f *forecast) bool {
	l, paid, expected := &e.lookout, e.paid, m.costOfLook(m.live(s).count(), m.open(s).count())
	e.narrow(m, s)
	var best int32
	if c = m.tier.choose(m, s); c.branches > 1 {
		best = e.bestItem(m, s, m.remainder(s).items, c.item)
	}
	if l.dearness += (float64(e.paid-paid)/expected - l.dearness) / 4; f.seen == 0 {
		l.staked += e.paid - paid
	}
	// The options that failed are gone, which may have made a dead end or a forced move.
	if c = m.tier.choose(m, s); c.branches <= 0 || e.job.Stopped() {
		return !e.job.Stopped()
	}
	if c.branches > 1 {
		rest := m.remainder(s)
		if sortDown(rest.items, l.impacts); m.bounded {
			sortDown(rest.options, l.weighPressures(m, rest))
		}
		m, c = e.shrink(m, rest, choice{best, m.branches(s, best)})
		s = m.start
	}
	l.nested++
	more := e.descend(m, s, c, m.live(s).count(), f)
	l.nested--
	return more
}

func sortDown(list []int32, scores []float64) {
	slices.SortStableFunc(list, func(a, b int32) int { return cmp.Compare(scores[b], scores[a]) })
}

// weighPressures returns, per live option, roughly how many others it crowds out. With multiplicities each branch
// excludes the options of those before it, so the first are the largest, and should be those that rule out the most.
// Searches for cliques order their vertices for the same reason (Carraghan and Pardalos, 1990).
func (l *lookout) weighPressures(m *matrix, rest *remainder) []float64 {
	live := m.live(rest.node)
	l.crowding = sized(l.crowding, len(m.owners))
	for r := range int32(len(m.owners)) {
		room := m.roomOf(r)
		l.crowding[r] = float64(max(live.countShared(m.row(r))-room, 0)) / float64(max(room, 1))
	}
	// Between equals, an option that meets more needs comes first.
	for _, open := range rest.items {
		l.crowding[open] += float64(m.need(open)) / float64(live.countShared(m.row(open)))
	}
	l.pressures = zeroed(l.pressures, len(m.options))
	for _, option := range rest.options {
		for _, r := range m.entriesOf(int(option)) {
			l.pressures[option] += l.crowding[r]
		}
	}
	return l.pressures
}

// bestItem returns the item with the least growth rate. The smallest gives way only to one that is clearly better.
func (e *Engine) bestItem(m *matrix, s state, items []int32, smallest int32) int32 {
	const clearly = 0.8
	l := &e.lookout
	l.gains, l.impacts, l.freedom = zeroed(l.gains, len(m.options)), zeroed(l.impacts, len(m.items)), m.freedom(s)
	l.survey(m, s, smallest)
	best, rate := smallest, clearly*e.growthRate(m, s)
	for _, item := range items {
		if l.failed && m.tier.choose(m, s).branches <= 1 {
			break
		}
		l.failed = false
		if l.survey(m, s, item); e.weigh(m, s, rate) < 1 {
			best, rate = item, e.growthRate(m, s)
		}
		l.impacts[item] = l.meanGain()
	}
	return best
}

// survey picks the options that stand for an item's branches, evenly from all that are live.
func (l *lookout) survey(m *matrix, s state, item int32) {
	l.child = append(l.child[:0], m.live(s)...)
	for w, word := range m.live(m.row(item)) {
		l.child[w] &= word
	}
	l.samples = l.child.list(l.samples)
	size, n := len(l.samples), min(len(l.samples), mostTries)
	for k := range n {
		l.samples[k] = l.samples[(2*k+1)*size/(2*n)]
	}
	l.samples, l.branchesEach = l.samples[:n], float64(int32(size)+1-m.need(item))/float64(n)
}

// meanGain is that of the samples that have been tried.
func (l *lookout) meanGain() float64 {
	sum, tried := 0.0, 0
	for ; tried < len(l.samples) && l.gains[l.samples[tried]] > 0; tried++ {
		sum += min(l.gains[l.samples[tried]], l.freedom)
	}
	return sum / float64(max(tried, 1))
}

// growthRate returns the rate at which the surveyed item weighs 1. A tree that branched everywhere as the
// item does would have exp(rate × freedom) leaves (Kullmann, Fundaments of branching heuristics, 2009).
func (e *Engine) growthRate(m *matrix, s state) float64 {
	low, high := 1e-5, 1e2
	for range 10 {
		if middle := math.Sqrt(low * high); e.weigh(m, s, middle) < 1 {
			high = middle
		} else {
			low = middle
		}
	}
	return low
}

// weigh adds up the surveyed item's branches, as parts of a tree that grows at some rate.
// It stops once they reach 1, so most items take only a few tries.
func (e *Engine) weigh(m *matrix, s state, rate float64) (weight float64) {
	l := &e.lookout
	for k := 0; k < len(l.samples) && weight < 1 && !e.job.Stopped(); k++ {
		gain := &l.gains[l.samples[k]]
		if *gain == 0 {
			*gain = e.try(m, s, int(l.samples[k]))
		}
		weight += decay(rate*(*gain)) * l.branchesEach
	}
	return weight
}

// decay is within 0.02 of exp(-x), for any x from 0 up, and several times as quick.
func decay(x float64) float64 { return 1 / (1 + x*(1+x*(0.48+0.235*x))) }

// try returns the gain of an option, with all that it forces. If that is a dead end, it removes the option from s.
func (e *Engine) try(m *matrix, s state, option int) (gain float64) {
	const leastGain = 1e-3
	l := &e.lookout
	l.child, l.taken = append(l.child[:0], s...), l.taken[:0]
	var c choice
	for next := option; ; next = l.child.firstShared(m.row(c.item), 0) {
		l.child.remove(next)
		e.take(m, l.child, l.child, next)
		l.taken = append(l.taken, next)
		if c = m.tier.choose(m, l.child); c.branches != 1 {
			break
		}
	}
	if c.branches <= 0 && c.item != noItem {
		s.remove(option)
		gain, l.failed = math.Inf(1), true
	} else {
		gain = max(l.freedom-m.freedom(l.child), leastGain)
		e.unpaid += freedomCost * m.open(l.child).count()
	}
	if m.bounded {
		for _, taken := range l.taken {
			m.giveBack(taken)
		}
	}
	e.pay(len(l.taken) * m.nodeCost)
	return gain
}

// freedom returns the logarithm of the product of all the open items' branches, right after a choice for s.
// To go by the live options alone would favour untouched parts of a problem, and scatter the search.
func (m *matrix) freedom(s state) float64 {
	var sum uint64
	keys, shift := m.keys, m.shift&31
	for item := range m.open(s).members() {
		// The bits of a float grow nearly as its logarithm does.
		sum += uint64(math.Float32bits(float32(keys[item]>>shift)) - math.Float32bits(1))
	}
	return float64(sum) / (1 << 23)
}
