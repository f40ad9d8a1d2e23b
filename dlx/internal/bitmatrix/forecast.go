package bitmatrix

import "math/bits"

const (
	shrinkMargin = 3 // shrinking must save this many times its cost
	// A subtree with more guesses than mostInBulk is better split into ones with smaller matrices.
	leastInBulk, mostInBulk = 16, 40_000
	// bulkBudget is the guesses at which a bulk count gives up, since threads cannot divide it.
	bulkBudget = 16 * mostInBulk
	// ramp is the rounds that a shallow bulk count takes to fill its lanes and to empty them.
	ramp = 2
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
	steps [32 * 8]forecast
	rest  int      // the cost to go by before another bulk count
	prior forecast // zero, except in tests
	// For tests: whether to count in bulk and in batches is not left to the forecasts.
	fixed, inBulk, inBatches bool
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

// A reading is how far a search has come.
type reading struct{ nodes, guesses, named, paid int64 }

func (e *Engine) reading() reading {
	return reading{int64(e.job.Stats.Nodes), int64(e.job.Stats.Guesses), e.named, e.paid}
}

// since returns what has been searched after a reading.
func (e *Engine) since(then reading) forecast {
	now := e.reading()
	return forecast{
		nodes: float64(now.nodes - then.nodes), guesses: float64(now.guesses - then.guesses),
		cost: float64(now.paid - then.paid), named: float64(now.named - then.named),
	}
}

func (f forecast) times(k float64) forecast {
	return forecast{nodes: k * f.nodes, guesses: k * f.guesses, cost: k * f.cost, named: k * f.named}
}

func (f *forecast) learn(tree forecast) {
	const horizon = 16
	f.seen = min(f.seen+1, horizon)
	part := 1 / f.seen
	f.nodes += (tree.nodes - f.nodes) * part
	f.guesses += (tree.guesses - f.guesses) * part
	f.cost += (tree.cost - f.cost) * part
	f.named += (tree.named - f.named) * part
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
	return f.costInBulk(m, live, items) < f.nodes*float64(m.costOfNode(live, items))
}

// paysInBatch is like paysInBulk, for branches whose cost one by one has been measured.
func (all *forecasts) paysInBatch(f forecast, m *matrix, s state) bool {
	if all.fixed || all.rest > 0 || f.guesses < leastInBulk {
		return all.inBatches
	}
	return f.costInBulk(m, m.live(s).count(), m.open(s).count()) < f.cost
}

func (f *forecast) costInBulk(m *matrix, live, items int) float64 {
	start, round := m.costOfBulk(live, items)
	return float64(start) + (ramp*max(1, f.nodes/f.guesses/4)+f.nodes/lanes)*float64(round)
}
