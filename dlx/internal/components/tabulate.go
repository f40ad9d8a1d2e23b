package components

import (
	"math/big"
	"math/rand/v2"
	"slices"

	"example.com/exactcover/cover"
	"example.com/exactcover/dlx/internal/engine"
	"example.com/exactcover/dlx/internal/sets"
)

// A node is a part, with all its branches that have solutions.
type node struct {
	count cover.Count
	ways  []way
	// outside is the number of ways to complete a solution of this part to a whole one.
	outside cover.Count
}

// A way is some options, and the parts that they leave.
type way struct {
	options []cover.Option
	factors []*node
}

// solution appends the options of the ways that pick gives for n and the nodes below it.
func (n *node) solution(dst []cover.Option, pick func(*node) *way) []cover.Option {
	for waiting := []*node{n}; len(waiting) > 0; {
		w := pick(waiting[len(waiting)-1])
		dst, waiting = append(dst, w.options...), append(waiting[:len(waiting)-1], w.factors...)
	}
	return dst
}

func (w *way) count() cover.Count {
	product := cover.CountOf(1)
	for _, factor := range w.factors {
		product = engine.Times(product, factor.count)
	}
	return product
}

// tabulate counts a job, and returns every node with all its ways, each before its factors.
func (e *Engine) tabulate(job *engine.Job) []*node {
	e.memo.enter()
	defer e.memo.leave()
	defer func() { e.counted, e.factors = nil, nil }()
	root, _ := e.countAll(job, true)
	if root.count.Is(0) {
		return nil
	}
	root.node.ways[0].options = e.sets.AppendChosen(nil, sets.Mark{})
	nodes := append(e.counted, root.node)
	slices.Reverse(nodes)
	return nodes
}

// CountPerOption implements [engine.Tabulator]. A way is in as many solutions as it
// has itself, times the ways to complete its node.
func (e *Engine) CountPerOption(job *engine.Job) []cover.Count {
	nodes := e.tabulate(job)
	if nodes == nil {
		return nil
	}
	root, counts := nodes[0], make([]cover.Count, e.sets.Matrix.NumOptions())
	root.outside = cover.CountOf(1)
	for _, n := range nodes {
		for _, w := range n.ways {
			solutions := engine.Times(n.outside, w.count())
			for _, option := range w.options {
				counts[option] = counts[option].Add(solutions)
			}
			for _, factor := range w.factors {
				factor.outside = factor.outside.Add(over(solutions, factor.count))
			}
			if !job.Spend(workPerBranch * (1 + len(w.factors))) {
				return nil
			}
		}
	}
	for _, option := range job.Taken {
		counts[option] = root.count
	}
	job.AddCount(root.count)
	return counts
}

// Sample implements [engine.Tabulator]. At each node it picks a way with a chance in proportion to its count.
func (e *Engine) Sample(job *engine.Job, n int, random *rand.Rand) (solutions [][]cover.Option) {
	nodes := e.tabulate(job)
	if nodes == nil {
		return nil
	}
	var rank big.Int
	pick := func(n *node) *way {
		engine.DrawBelow(&rank, n.count.Big(), random)
		drawn, before := cover.CountOfBig(&rank), cover.Count{}
		for k := 0; ; k++ {
			if before = before.Add(n.ways[k].count()); before.Cmp(drawn) > 0 {
				return &n.ways[k]
			}
		}
	}
	for range n {
		solution := nodes[0].solution(slices.Clone(job.Taken), pick)
		if solutions = append(solutions, solution); !job.Spend(workPerBranch * len(solution)) {
			return nil
		}
	}
	job.AddCount(nodes[0].count)
	return solutions
}

// over divides a by a factor of it.
func over(a, b cover.Count) cover.Count {
	if x, small := a.Uint64(); small && x > 0 {
		y, _ := b.Uint64()
		return cover.CountOf(x / y)
	}
	quotient := a.Big()
	return cover.CountOfBig(quotient.Quo(quotient, b.Big()))
}
