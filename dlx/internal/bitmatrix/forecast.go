package bitmatrix

import "math/bits"

// Costs are in rough CPU cycles.
const (
	cyclesPerNanosecond = 3
	visitCost           = 100  // what a node costs outside a sweep, beyond its kernels
	missCost            = 1000 // storing a count, and branching where a sweep might have done
)

// These were tuned on the problems in cover/testdata. Halving or doubling any
// of them changes little.
const (
	shrinkMargin = 3      // shrinking must save this many times its cost
	sweepMargin  = 16     // a sweep may cost this many shrinkings,
	sweepFloor   = 40_000 // and this much more, so that its batches are full
)

// costOfNode returns the cost of the kernels for one node, were m of this size.
func (m *matrix) costOfNode(options, items int) int {
	halves := ceilDiv(options, 32)
	tiles := halves * ceilDiv(items, blockItems)
	kernels := 30 + tiles*m.tier.costOfTwoTiles()/2 + strideFor(options, items)*m.entriesPerOption()/6
	switch m.methodFor(options, items) {
	case inWord:
		return 30 + items
	case inLanes:
		return 6 + (halves+1)*(items+halves+4)/10
	case inBatches:
		return kernels
	}
	return kernels + visitCost
}

func (m *matrix) costOfShrinking(live int) int {
	return 500 + live*(10+7*m.entriesPerOption())
}

func (m *matrix) entriesPerOption() int { return len(m.entries)/max(len(m.options), 1) + 1 }

// A forecast is a running mean over the recent subtrees whose roots had about
// the same number of live options.
type forecast struct {
	size  float64 // their nodes, had nothing been recalled
	nodes float64 // the nodes really searched
	seen  float64
}

// forecasts has eight steps for each doubling of the number of live options.
type forecasts [32 * 8]forecast

func (f *forecasts) at(live int) *forecast {
	octave := max(bits.Len(uint(live))-4, 0)
	return &f[octave*8+live>>octave]
}

func (f *forecast) learn(size, nodes uint64) {
	const horizon = 16
	f.seen = min(f.seen+1, horizon)
	f.size += (float64(size) - f.size) / f.seen
	f.nodes += (float64(nodes) - f.nodes) / f.seen
}

// paysToShrink asks for a margin, since shrinking a level later gives a smaller
// matrix still.
func (f *forecast) paysToShrink(m *matrix, s state, live int) bool {
	price := shrinkMargin * float64(m.costOfShrinking(live))
	if f.nodes*float64(m.nodeCost) <= price {
		return false
	}
	return f.nodes*float64(m.nodeCost-m.costOfNode(live, m.open(s).count())) > price
}

// paysToSweep reports whether the subtree is too small for shrinking again to
// gain much, which a sweep cannot do.
func (f *forecast) paysToSweep(m *matrix, live int) bool {
	cost := f.size * float64(m.nodeCost)
	return f.seen > 0 && cost < min(sweepFloor+sweepMargin*float64(m.costOfShrinking(live)), sweepBudget/8)
}
