package cells

import (
	"math"

	"example.com/exactcover/dlx/internal/sets"
	"example.com/exactcover/dlx/internal/unchecked"
)

// A chooser picks the item to branch on: the one with the fewest branches for
// its weight, which grows with the dead ends that the item has had a part in
// (Boussemart et al., Boosting systematic search by weighting constraints, ECAI 2004).
type chooser struct {
	// active holds every primary item with a live option. Others are dropped when
	// met, by swapping them past the end, so that regrowing the slice undoes that.
	active  []int32
	weights []float32 // per item, at least 1
	strikes []int32   // per item: its quick dead ends since weights last faded
	// credit is the number of items that may be scanned for the work done so far.
	credit     int
	failures   int // since weights last faded
	numPrimary int32
	// hasty counts every dead end. A search for one solution gains more by that than it loses by a larger tree.
	hasty bool
}

const (
	// scanRatio is the items that may be scanned for each update of a set, and
	// window the items that may be scanned in any case.
	scanRatio = 4
	window    = 64

	// A dead end counts if it comes longChain options after a guess. The item left
	// short then gains a weight of 1, and the items of each option a share of chainBlame.
	longChain  = 8
	chainBlame = 3
	// Quicker dead ends are the rule in dense problems, whose trees weights would
	// make several times larger. They count only beyond maxStrikes at one item.
	maxStrikes = fadeInterval / 2
	// Every fadeInterval dead ends, or more in a huge problem, weights keep only
	// the part fade of what they have gained.
	fadeInterval = 256
	fade         = 0.6
)

func (c *chooser) load(s *sets.Sets, numPrimary int, hasty bool) {
	c.hasty = hasty
	c.active, c.weights = c.active[:0], sets.Resize(c.weights, len(s.Items))
	c.strikes = sets.Resize(c.strikes, len(s.Items))
	for i := range c.weights {
		c.weights[i], c.strikes[i] = 1, 0
	}
	for i := numPrimary - 1; i >= 0; i-- {
		if it := &s.Items[i]; it.End > it.Start {
			c.active = append(c.active, int32(i))
		}
	}
	c.credit, c.failures, c.numPrimary = len(c.active), 0, int32(numPrimary)
}

// blame weights the items that had a part in the present dead end, reached from a mark.
func (c *chooser) blame(s *sets.Sets, since sets.Mark) {
	if chain := s.Chosen[since.Chosen:]; c.hasty {
		c.weights[s.Culprit]++
	} else if len(chain) >= longChain {
		c.weights[s.Culprit]++
		share := chainBlame / float32(len(chain))
		for _, o := range chain {
			for _, e := range s.EntriesOf(o) {
				c.weights[e.Item] += share
			}
		}
	} else if c.strikes[s.Culprit]++; c.strikes[s.Culprit] > maxStrikes {
		c.weights[s.Culprit]++
	}
	if c.failures++; c.failures >= max(fadeInterval, len(c.weights)/window) {
		c.forget()
	}
}

func (c *chooser) forget() {
	c.failures = 0
	clear(c.strikes)
	for i, weight := range c.weights {
		// The conversion forbids fusing, so that every processor searches the same tree.
		c.weights[i] = 1 + float32((weight-1)*fade)
	}
}

// choose returns an item with a live option, and the number of items that it looked at.
//
// So that choosing never outweighs the rest of the search, it scans all items
// only as often as the updates pay for. In between it looks at a few, and at
// those that have shrunk since a mark, which are the likeliest to be small.
func (c *chooser) choose(s *sets.Sets, since sets.Mark) (it *sets.Item, scanned int) {
	shrunk := s.Trail[since.Top:s.Top]
	c.credit += window + scanRatio*len(shrunk)
	best, span := noRank, len(c.active)
	if c.credit >= span {
		c.credit -= span
	} else {
		span, scanned = window, len(shrunk)
		for _, i := range shrunk {
			if it := &s.Items[i]; i < c.numPrimary && it.End > it.Start {
				best = min(best, rankOf(i, it, c.weights[i]))
			}
		}
	}
	for {
		scanned += span
		if best = min(best, c.scan(s, max(len(c.active)-span, 0))); best != noRank {
			return &s.Items[uint32(best)], scanned
		}
	}
}

// scan returns the best rank in active[from:], and drops from it the items that have no option.
func (c *chooser) scan(s *sets.Sets, from int) rank {
	items, weights, active := unchecked.View(s.Items), unchecked.View(c.weights), unchecked.View(c.active)
	kept := int32(from)
	for k := kept; int(k) < len(c.active); k++ {
		i := *active.At(k)
		*active.At(k), *active.At(kept) = *active.At(kept), i
		if it := items.At(i); it.End > it.Start {
			kept++
		}
	}
	c.active = c.active[:kept]
	best := noRank
	for _, i := range c.active[from:] {
		best = min(best, rankOf(i, items.At(i), *weights.At(i)))
	}
	return best
}

// A rank orders items by branches per weight, in its upper half, and then by number.
type rank uint64

const noRank rank = math.MaxUint64

func rankOf(i int32, it *sets.Item, weight float32) rank {
	// Positive floats are ordered like their bits.
	return rank(math.Float32bits(float32(it.Branches())/weight))<<32 | rank(uint32(i))
}
