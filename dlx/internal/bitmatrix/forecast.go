package bitmatrix

import "math/bits"

const (
	shrinkMargin = 3 // shrinking must save this many times its cost
	// A subtree with more guesses than mostInBulk is better split into ones with smaller matrices.
	leastInBulk, mostInBulk = 16, 40_000
	// bulkBudget is the guesses at which a bulk count gives up, since threads cannot divide it.
	bulkBudget = 16 * mostInBulk
	// ramp is the rounds that a shallow bulk count takes to fill its lanes and to empty them.
	ramp = 4
)

// A forecast is a running mean over the recent subtrees whose roots had about
// the same number of live options.
type forecast struct {
	nodes, guesses float64
	cost           float64
	named          float64 // solutions, each of which makes a bulk count fall back
	seen           float64
}

// forecasts has eight steps for each doubling of the number of live options.
type forecasts struct {
	steps         [32 * 8]forecast
	rest          int      // the cost to go by before another bulk count
	prior         forecast // zero, except in tests
	fixed, inBulk bool     // for tests: whether to count in bulk is not left to the forecasts
}

func stepFor(live int) int {
	octave := max(bits.Len(uint(live))-4, 0)
	return octave*8 + live>>octave
}

func (f *forecasts) at(live int) *forecast { return &f.steps[stepFor(live)] }

// reset forgets earlier searches, so that the statistics of each depend on it alone.
func (f *forecasts) reset(options int) {
	f.rest = 0
	for step := range stepFor(options) + 1 {
		f.steps[step] = f.prior
	}
}

func (f *forecast) learn(nodes, guesses, named uint64, cost int64) {
	const horizon = 16
	f.seen = min(f.seen+1, horizon)
	part := 1 / f.seen
	f.nodes += (float64(nodes) - f.nodes) * part
	f.guesses += (float64(guesses) - f.guesses) * part
	f.cost += (float64(cost) - f.cost) * part
	f.named += (float64(named) - f.named) * part
}

// paysToShrink asks for a margin, since shrinking a level later gives a smaller
// matrix still.
func (f *forecast) paysToShrink(m *matrix, s state, live int) bool {
	price := shrinkMargin * float64(m.costOfShrinking(live))
	if f.nodes*float64(m.nodeCost) <= price {
		return false
	}
	cost := m.costOfNode(live, m.open(s).count())
	// Real steps down keep all the matrices in use to a few times the root's size.
	return 5*cost <= 4*m.nodeCost && f.nodes*float64(m.nodeCost-cost) > price
}

// paysInBulk reports whether a subtree is large enough to fill the lanes of a bulk count,
// and too small for shrinking again to gain much, which a bulk count cannot do.
func (all *forecasts) paysInBulk(f *forecast, m *matrix, s state, live int) bool {
	if all.fixed || all.rest > 0 || f.guesses < leastInBulk || f.guesses > mostInBulk {
		return all.inBulk
	}
	items := m.open(s).count()
	node := m.costOfNode(live, items)
	rounds := ramp*max(1, f.nodes/f.guesses/4) + f.nodes/lanes
	start, round := m.costOfBulk(live, items)
	return float64(start)+rounds*float64(round) < f.nodes*float64(node)
}
