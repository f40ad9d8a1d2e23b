package bitmatrix

import "math/bits"

const (
	shrinkMargin = 3      // shrinking must save this many times its cost
	bulkMargin   = 16     // a bulk count may cost this many shrinkings,
	bulkFloor    = 40_000 // and this much more, so that its batches are full
)

// A forecast is a running mean over the recent subtrees whose roots had about
// the same number of live options.
type forecast struct {
	nodes float64
	seen  float64
}

// forecasts has eight steps for each doubling of the number of live options.
type forecasts struct {
	steps    [32 * 8]forecast
	prior    forecast // zero, except in tests
	bulkBias float64  // 1, except in tests
}

func stepFor(live int) int {
	octave := max(bits.Len(uint(live))-4, 0)
	return octave*8 + live>>octave
}

func (f *forecasts) at(live int) *forecast { return &f.steps[stepFor(live)] }

// reset forgets earlier jobs, so that a job's statistics depend on it alone.
func (f *forecasts) reset(options int) {
	for step := range stepFor(options) + 1 {
		f.steps[step] = f.prior
	}
}

func (f *forecast) learn(nodes uint64) {
	const horizon = 16
	f.seen = min(f.seen+1, horizon)
	f.nodes += (float64(nodes) - f.nodes) / f.seen
}

// paysToShrink asks for a margin, since shrinking a level later gives a smaller
// matrix still.
func (f *forecast) paysToShrink(m *matrix, s state, live int) bool {
	price := shrinkMargin * float64(m.costOfShrinking(live))
	if f.nodes*float64(m.nodeCost) <= price {
		return false
	}
	_, cost := m.bestMethod(live, m.open(s).count())
	// Real steps down keep all the matrices in use to a few times the root's size.
	return 5*cost <= 4*m.nodeCost && f.nodes*float64(m.nodeCost-cost) > price
}

// paysInBulk reports whether the subtree is too small for shrinking again to
// gain much, which a bulk count cannot do.
func (f *forecast) paysInBulk(m *matrix, live int, bias float64) bool {
	cost := f.nodes * float64(m.nodeCost)
	return f.seen > 0 && cost < bias*min(bulkFloor+bulkMargin*float64(m.costOfShrinking(live)), bulkBudget/8)
}
