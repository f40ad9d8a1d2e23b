package bands

import (
	"cmp"
	"context"
	"errors"
	"math/big"
	"slices"
	"sync"

	"example.com/exactcover/cover"
	"example.com/exactcover/internal/parallel"
)

// jobTerms is the work between looks at the context and the limit: about 0.1 ms.
const jobTerms = 1 << 18

// A Query says how far to count, and on how many threads.
type Query struct {
	Limit   uint64 // 0 is no limit
	Threads int
	// Progress, if set, is often told the count so far and the share of the work
	// that is done, on the calling goroutine.
	Progress func(count cover.Count, fraction float64)
}

// Count returns the number of solutions, or the limit if there are that many.
// If ctx ends first it returns the context's error, and a lower bound.
func (p *Plan) Count(ctx context.Context, q Query) (cover.Count, error) {
	for i := range 3 {
		if len(p.bands[i].triples) == 0 || len(p.stacks[i].triples) == 0 {
			return cover.Count{}, ctx.Err()
		}
	}
	c := newCounter(p, q)
	for _, b := range c.blocks {
		err := c.fillTables(ctx, &b)
		if err == nil {
			err = c.addUp(ctx, &b)
		}
		if c.reachedLimit() {
			return cover.CountOf(q.Limit), nil
		}
		if err != nil {
			return cover.CountOfBig(&c.total), err
		}
	}
	return cover.CountOfBig(&c.total), nil
}

// A counter is one count under way. All threads work on one block at a time,
// so the memory does not grow with their number.
type counter struct {
	Query
	blocks []block
	tables [3]*table
	// rows has, for each table, the row of each triple of the middle stack.
	rows [3][]uint16
	// The triples of the inner stack.
	runs  []run
	terms []term
	// swaps is how many solutions each one that is counted stands for, by the like
	// lines of every chute but the outer stack.
	swaps   uint64
	scratch [][]strip // per thread

	mu       sync.Mutex
	total    big.Int
	rowsDone float64
}

// A block is the orbits of the outer stack that share the lanes.
type block struct {
	splits [3][numLanes]split // for each table
	sizes  [numPairs]uint64
}

func newCounter(p *Plan, q Query) *counter {
	c := &counter{Query: q, blocks: p.blocks(), scratch: make([][]strip, max(q.Threads, 1))}
	first := p.bandOrder[0]
	middles, inners := p.stack(middle).leastIn(first), p.stack(inner).leastIn(first)
	byFirst := func(a, b triple) int { return cmp.Compare(a[first], b[first]) }
	slices.SortFunc(middles, byFirst)
	slices.SortFunc(inners, byFirst)

	c.swaps = uint64(len(p.stack(middle).swaps) * len(p.stack(inner).swaps))
	var columns [3]numbering
	for i, band := range p.bandOrder {
		rows := number(middles, band)
		columns[i] = number(inners, band)
		c.tables[i], c.rows[i] = newTable(p.bands[band], p.roles, rows.splits, columns[i].splits), rows.of
		c.swaps *= uint64(len(p.bands[band].swaps))
	}
	c.runs, c.terms = make([]run, len(columns[0].splits)), make([]term, len(inners))
	for i, id := range columns[0].of {
		c.runs[id] = run{place(id) * vectorBytes, c.runs[id].length + 1}
		c.terms[i] = term{place(columns[1].of[i]) * vectorBytes, place(columns[2].of[i]) * vectorBytes}
	}
	return c
}

// blocks deals the orbits of the outer stack to the lanes. Two share a pair of
// lanes if they have the same size, and the same split for the first table.
func (p *Plan) blocks() []block {
	first := p.bandOrder[0]
	compare := func(a, b orbit) int {
		return cmp.Or(cmp.Compare(a.triple[first], b.triple[first]), cmp.Compare(a.size, b.size))
	}
	orbits := p.stack(outer).orbits(first, p.likeDigits)
	slices.SortFunc(orbits, compare)

	var blocks []block
	for pair := 0; len(orbits) > 0; pair = (pair + 1) % numPairs {
		if pair == 0 {
			blocks = append(blocks, block{})
		}
		b, n := &blocks[len(blocks)-1], 1
		if len(orbits) > 1 && compare(orbits[0], orbits[1]) == 0 {
			n = 2
		}
		b.sizes[pair], b.splits[0][2*pair] = orbits[0].size, orbits[0].triple[first]
		for i, o := range orbits[:n] {
			b.splits[1][2*pair+i], b.splits[2][2*pair+i] = o.triple[p.bandOrder[1]], o.triple[p.bandOrder[2]]
		}
		orbits = orbits[n:]
	}
	return blocks
}

func (c *counter) fillTables(ctx context.Context, b *block) error {
	strips, middles := 0, 0
	for i, t := range c.tables {
		t.setLanes(&b.splits[i])
		strips, middles = strips+t.stride/stripWidth, max(middles, t.numMiddle)
	}
	return parallel.For(ctx, c.Threads, strips, func(thread, job int) error {
		if c.scratch[thread] == nil {
			c.scratch[thread] = make([]strip, middles)
		}
		tables, column := c.tables[:], job*stripWidth
		for column >= tables[0].stride {
			tables, column = tables[1:], column-tables[0].stride
		}
		tables[0].fillStrip(column, c.scratch[thread])
		return nil
	})
}

var errLimit = errors.New("the limit is reached")

// addUp adds the solutions of a block to the total.
func (c *counter) addUp(ctx context.Context, b *block) error {
	numRows, perJob := len(c.rows[0]), jobTerms/len(c.terms)
	return parallel.For(ctx, c.Threads, (numRows+perJob-1)/perJob, func(thread, job int) error {
		// No sum overflows: one triple has under 10¹⁷ solutions, even in the empty grid.
		var sums [numPairs]uint64
		from, to := job*perJob, min((job+1)*perJob, numRows)
		for i := from; i < to; i++ {
			sumProducts(&sums, c.tables[0].row(c.rows[0][i]), c.tables[1].row(c.rows[1][i]), c.tables[2].row(c.rows[2][i]), c.runs, c.terms)
		}

		c.mu.Lock()
		defer c.mu.Unlock()
		var sum, times big.Int
		for pair, size := range b.sizes {
			c.total.Add(&c.total, sum.Mul(sum.SetUint64(sums[pair]), times.SetUint64(size*c.swaps)))
		}
		c.rowsDone += float64(to - from)
		if thread == 0 && c.Progress != nil {
			c.Progress(cover.CountOfBig(&c.total), c.rowsDone/float64(numRows)/float64(len(c.blocks)))
		}
		if c.reachedLimit() {
			return errLimit
		}
		return nil
	})
}

func (c *counter) reachedLimit() bool {
	return c.Limit != 0 && (!c.total.IsUint64() || c.total.Uint64() >= c.Limit)
}
