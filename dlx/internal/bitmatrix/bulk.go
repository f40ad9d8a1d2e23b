package bitmatrix

import "math"

const (
	// batchNodes is the most nodes that a round of a bulk count takes from the stack.
	batchNodes = 32
	// stackNodes is the room on that stack.
	stackNodes = 32 * batchNodes
	// maxLaneOptions keeps the nodes of a round in registers.
	maxLaneOptions = 12 * 32
	// laneNodes is the room on the stack of a bulk count in lanes. It is no power of
	// two, so that the planes use different cache sets.
	laneNodes = 1040
	// maxBulkStride keeps a batch in the first-level cache.
	maxBulkStride = 32
	// bulkBudget is the cost at which a bulk count gives up, so that polls stay frequent.
	bulkBudget = 2_000_000
)

// A bulkCounter counts the solutions of a small subtree, without naming them.
type bulkCounter struct {
	states  []uint64
	choices []choice
	planes  []uint32
	word    wordCounter
	// resting is set in a subtree that is known to hold a solution to be named.
	resting bool
}

// A subtotal is the result of a bulk count.
type subtotal struct {
	solutions, nodes, guesses uint64
	complete                  bool
}

func (e *Engine) canCountInBulk(m *matrix) bool {
	return m.method.inBulk() && !e.bulk.resting && e.job.Admit == nil
}

// countOrBranch counts below s in bulk. It falls back on branching if the subtree is
// too large, or holds a solution that the job wants to see.
func (e *Engine) countOrBranch(m *matrix, s state, c choice) bool {
	budget, enough := uint64(bulkBudget/m.nodeCost), uint64(math.MaxUint64)
	if e.job.WantsSolution() {
		enough = 1
	}
	sum := e.bulk.count(m, s, c, budget, enough)
	e.unpaid += int(sum.nodes) * m.nodeWork()
	if sum.complete && sum.solutions < enough {
		e.charge(m, sum.nodes, sum.guesses)
		return e.job.Add(sum.solutions)
	}
	e.bulk.resting = sum.solutions >= enough
	more := e.branch(m, s, c)
	e.bulk.resting = false
	return more
}

// count gives up after about budget nodes, or once it has enough solutions.
func (w *bulkCounter) count(m *matrix, s state, c choice, budget, enough uint64) subtotal {
	switch m.method {
	case inWord:
		return w.word.count(m, s, budget, enough)
	case inLanes:
		w.planes = sized(w.planes, (3+maxLaneOptions/32)*laneNodes)
		return w.countInLanes(m, s, c, budget, enough)
	}
	return w.countInBatches(m, s, c, budget, enough)
}

// countInBatches keeps a stack of nodes, and takes many through each kernel at
// once. Depth first, the CPU would wait at every node for one long chain of
// results and then mispredict a branch; here it overlaps the nodes' work and
// has nothing to predict.
func (w *bulkCounter) countInBatches(m *matrix, s state, c choice, budget, enough uint64) (sum subtotal) {
	w.states, w.choices = sized(w.states, stackNodes*m.stride), sized(w.choices, stackNodes)
	copy(w.states, s)
	w.choices[0] = c
	for top := 1; top > 0; {
		n := min(top, batchNodes)
		if top+n > stackNodes || sum.nodes > budget {
			return sum
		}
		// The children go above the stack, then down to join the parents that remain.
		base := top - n
		parents := base + m.split(w.states[base*m.stride:], w.choices[base:top])
		children, choices := w.states[top*m.stride:], w.choices[top:top+n]
		m.chooseAll(children, choices)
		alive, solved := m.sift(w.states[parents*m.stride:], w.choices[parents:], children, choices)
		sum.nodes += uint64(n)
		sum.guesses += uint64(parents - base)
		sum.solutions += uint64(solved)
		if sum.solutions >= enough {
			return sum
		}
		top = parents + alive
	}
	sum.complete = true
	return sum
}
