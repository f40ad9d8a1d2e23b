package cells

import "math"

// A chooser picks the item to branch on: the one with the fewest branches for
// its weight, which grows with each dead end that the item causes (Boussemart
// et al., Boosting systematic search by weighting constraints, ECAI 2004).
type chooser struct {
	// active holds every primary item with a live option. Others are dropped when
	// met, by swapping them past the end, so that regrowing the slice undoes that.
	active  []int32
	weights []float32
	scanned int // items looked at, for the account of work
}

func (c *chooser) load(s *sets, numPrimary int) {
	c.active, c.weights = c.active[:0], resize(c.weights, numPrimary)
	for i, it := range s.items[:numPrimary] {
		if it.end > it.start {
			c.active = append(c.active, int32(i))
		}
		c.weights[i] = 1
	}
}

func (c *chooser) blame(i int32) { c.weights[i]++ }

func (c *chooser) choose(s *sets) int32 {
	best, n := uint64(math.MaxUint64), 0
	active := c.active
	for k, i := range active {
		it := &s.items[i]
		key := uint64(math.Float32bits(float32(it.branches())/c.weights[i]))<<32 | uint64(i)
		active[k], active[n] = active[n], i
		if it.end == it.start {
			key = math.MaxUint64
			n--
		}
		n++
		best = min(best, key)
	}
	c.active, c.scanned = active[:n], c.scanned+len(active)
	return int32(uint32(best))
}

// branches is the number of ways to choose the item's next option, or none if it needs none.
func (it *item) branches() int32 { return it.end + 1 - max(it.tight, it.start) }
