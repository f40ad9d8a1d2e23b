package bitmatrix

import "math"

const (
	// batchNodes is the most nodes that a round of a sweep takes from the stack.
	batchNodes = 32
	// stackNodes is the room on that stack.
	stackNodes = 32 * batchNodes
	// maxLaneOptions keeps the nodes of a round in registers.
	maxLaneOptions = 12 * 32
	// laneNodes is the room on the stack of a sweep in lanes. It is no power of
	// two, so that the planes use different cache sets.
	laneNodes = 1040
	// maxSweepStride keeps a batch in the first-level cache.
	maxSweepStride = 32
	// sweepBudget is the cost at which a sweep gives up, so that polls stay
	// frequent and a wrong forecast cannot hide a huge subtree from the memory.
	sweepBudget = 2_000_000
)

// A sweeper counts the solutions of a small subtree, without naming them.
type sweeper struct {
	states  []uint64
	choices []choice
	planes  []uint32
	word    wordCounter
	// resting is set in a subtree that is known to hold a solution to be named.
	resting bool
}

// A harvest is the result of a sweep.
type harvest struct {
	solutions, nodes, guesses uint64
	complete                  bool
}

func (e *Engine) canSweep(m *matrix) bool {
	return m.method.sweeps() && !e.sweeper.resting && e.job.Admit == nil
}

// sweepOrBranch sweeps below s. It falls back on branching if the subtree is
// too large, or holds a solution that the job wants to see.
func (e *Engine) sweepOrBranch(m *matrix, s state, c choice) bool {
	budget, enough := uint64(sweepBudget/m.nodeCost), uint64(math.MaxUint64)
	if e.job.WantsSolution() {
		enough = 1
	}
	h := e.sweeper.sweep(m, s, c, budget, enough)
	e.unpaid += int(h.nodes) * m.nodeCost
	if h.complete && h.solutions < enough {
		e.charge(m, h.nodes, h.guesses)
		return e.add(h.solutions)
	}
	e.sweeper.resting = h.solutions >= enough
	more := e.branch(m, s, c)
	e.sweeper.resting = false
	return more
}

// sweep gives up after about budget nodes, or once it has enough solutions.
func (w *sweeper) sweep(m *matrix, s state, c choice, budget, enough uint64) harvest {
	switch m.method {
	case inWord:
		return w.word.count(m, s, budget, enough)
	case inLanes:
		w.planes = sized(w.planes, (3+maxLaneOptions/32)*laneNodes)
		return w.sweepInLanes(m, s, c, budget, enough)
	}
	return w.sweepInBatches(m, s, c, budget, enough)
}

// sweepInBatches keeps a stack of nodes, and takes many through each kernel at
// once. Depth first, the CPU would wait at every node for one long chain of
// results and then mispredict a branch; here it overlaps the nodes' work and
// has nothing to predict.
func (w *sweeper) sweepInBatches(m *matrix, s state, c choice, budget, enough uint64) (h harvest) {
	w.states, w.choices = sized(w.states, stackNodes*m.stride), sized(w.choices, stackNodes)
	copy(w.states, s)
	w.choices[0] = c
	for top := 1; top > 0; {
		n := min(top, batchNodes)
		if top+n > stackNodes || h.nodes > budget {
			return h
		}
		// The children go above the stack, then down to join the parents that remain.
		base := top - n
		parents := base + m.split(w.states[base*m.stride:], w.choices[base:top])
		children, choices := w.states[top*m.stride:], w.choices[top:top+n]
		m.chooseAll(children, choices)
		alive, solved := m.sift(w.states[parents*m.stride:], w.choices[parents:], children, choices)
		h.nodes += uint64(n)
		h.guesses += uint64(parents - base)
		h.solutions += uint64(solved)
		if h.solutions >= enough {
			return h
		}
		top = parents + alive
	}
	h.complete = true
	return h
}
