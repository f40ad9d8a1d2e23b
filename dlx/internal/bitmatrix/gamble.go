package bitmatrix

import (
	"math"
	"math/rand/v2"
	"slices"
)

// A gambler looks for one solution in many short tries. An early mistake can keep a plain search
// in a barren subtree for long, though solutions lie all around (Gomes, Selman and Kautz, Boosting
// combinatorial search through randomization, AAAI 1998). Each try takes options in a random order,
// and branches by weights as the cells engine does.
type gambler struct {
	seed     uint64
	random   *rand.Rand
	weights  []float32 // per item of the root: at least 1, and more for its recent dead ends
	deadline int64     // in what has been paid
}

const (
	firstTry = 2   // the nodes for each item
	growth   = 1.1 // of each try, so that one of them is a whole search
	fade     = 0.5 // the part of its gain that a weight keeps for the next try
)

// gamble searches below s in tries, until one is not cut short.
func (e *Engine) gamble(m *matrix, s state) {
	g, start := e.gambler, slices.Clone(s)
	g.random, g.weights = rand.New(rand.NewPCG(g.seed, 0)), slices.Repeat([]float32{1}, len(e.root.items))
	var quota quota
	quota.copyFrom(m.quota)
	for budget := firstTry * float64(m.nodeCost) * float64(len(m.items)+1); ; budget *= growth {
		if g.deadline = e.paid + int64(budget); e.visit(m, s) || e.job.Stopped() {
			return
		}
		e.chosen, e.path, e.level = e.chosen[:0], e.path[:0], 0
		copy(s, start)
		m.quota.copyFrom(quota)
		for item, weight := range g.weights {
			g.weights[item] = 1 + (weight-1)*fade
		}
	}
}

// reconsider turns the choice just made for s into that of the fewest branches for their weight.
func (g *gambler) reconsider(m *matrix, s state, c choice) choice {
	if c.item != noItem && c.branches <= 0 {
		g.weights[m.items[c.item]]++
	} else if c.branches > 1 {
		least := float32(math.MaxFloat32)
		for item := range m.open(s).members() {
			branches := m.keys[item] >> m.shift
			if rank := float32(branches) / g.weights[m.items[item]]; rank < least {
				least, c = rank, choice{int32(item), branches}
			}
		}
	}
	return c
}

// draw returns the first live option among candidates from a random one on, going round at the end.
func (g *gambler) draw(m *matrix, s, candidates state) int {
	from := g.random.IntN(len(m.options))
	if s[from>>6]&candidates[from>>6]>>(from&63) != 0 {
		return s.nextShared(candidates, from-1)
	}
	for w := from>>6 + 1; w < m.liveWords; w++ {
		if s[w]&candidates[w] != 0 {
			return s.firstShared(candidates, w<<6)
		}
	}
	return s.firstShared(candidates, 0)
}
