// Package components counts exact covers by their independent parts.
//
// After a few choices, many problems fall into parts that no live option joins.
// The engine counts each part alone, multiplies, and remembers the part's count
// for when it comes again. It branches in the reverse of an elimination order,
// which cuts a problem early. Model counters work in the same way (Korhonen and
// Järvisalo, Integrating tree decompositions into decision heuristics, CP 2021).
// docs/internals/components.md works through an example.
package components

import (
	"math/rand/v2"

	"example.com/exactcover/dlx/internal/engine"
	"example.com/exactcover/dlx/internal/sets"
)

// An Engine implements [engine.Tabulator] for every kind of problem. It holds no
// memory of parts between jobs.
type Engine struct {
	*sets.Sets
	memo   *Memo
	member int // of those that share the memo
	random *rand.Rand
	rank   func(s *sets.Sets, spend func(work int) bool) []rank

	job   *engine.Job
	owed  int    // the work that the job has yet to hear of
	ranks []rank // per item
	// options has every option. A part is a stretch of it, which its own parts shuffle.
	options []sets.Option
	finder  finder
	keys    keyMaker
	gauge   gauge

	// Stacks, with a stretch for each level of the search.
	parts      []part
	candidates []sets.Option
	factors    []*node

	// tabulating is true if nodes keep all their ways, and counted then has them, each after its factors.
	tabulating bool
	counted    []*node
}

// New returns an engine for m. Those that share a memo may run at the same time, if
// they have the same job. Each is to be a different member, from 0, and so goes
// through the branches in its own order and finds much of its work done.
func New(m *engine.Matrix, memo *Memo, member int) *Engine {
	return &Engine{Sets: sets.New(m), memo: memo, member: member, rank: rankItems}
}

// InOrder returns an engine that branches on the items in the problem's own order.
func InOrder(m *engine.Matrix, memo *Memo) *Engine {
	return &Engine{Sets: sets.New(m), memo: memo, rank: rankInOrder}
}

// SetupWork is roughly the nanoseconds that go by before the items are ordered.
func SetupWork(m *engine.Matrix) int64 { return 2 * sets.SetupWork(m) }

// Search implements [engine.Engine]. A job that wants solutions named, or no
// memoising, is searched depth first in the engine's order.
func (e *Engine) Search(job *engine.Job) {
	if job.Visit != nil || e.memo == nil {
		if e.load(job) {
			e.walk()
		}
	} else if root := e.countAll(job, false); root != nil {
		job.FoundAmong(root.solution(nil, func(n *node) *way { return &n.ways[0] }), root.count)
	}
}

// Path implements [engine.Engine]. Threads share a memo instead of dividing the tree.
func (e *Engine) Path(dst []engine.Step) ([]engine.Step, bool) { return dst, false }

// load readies e for a job, and returns false if that is over.
func (e *Engine) load(job *engine.Job) bool {
	e.job, e.owed, e.gauge = job, 0, gauge{}
	e.random = rand.New(rand.NewPCG(uint64(e.member), 0))
	if !e.Load(job.Taken, job.Excluded) || job.Admit == nil && !e.Force() {
		return false
	}
	job.Stats.Nodes += uint64(len(e.Chosen))
	e.ranks = e.rank(e.Sets, job.Spend)
	return !job.Stopped()
}

// countAll returns the node of the whole job, or nil if that has no solution or is stopped.
func (e *Engine) countAll(job *engine.Job, tabulating bool) *node {
	e.memo.enter()
	defer e.memo.leave()
	if e.tabulating = tabulating; !e.load(job) {
		return nil
	}
	e.keys.reset(e.Sets)
	root := &node{}
	if e.addWay(root, e.allOptions(), sets.Mark{}); root.count.Is(0) || job.Stopped() {
		return nil
	}
	return root
}

// pay returns false once the job is stopped.
func (e *Engine) pay() bool {
	work := e.owed * 7 / 5 // for the collector, and the cache misses of the memo
	e.owed = 0
	e.gauge.note(work, e.job)
	return !e.job.Stopped() && e.job.Spend(work)
}
