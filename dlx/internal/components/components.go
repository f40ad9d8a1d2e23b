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

	"example.com/exactcover/cover"
	"example.com/exactcover/dlx/internal/engine"
	"example.com/exactcover/dlx/internal/sets"
)

// An Engine implements [engine.Tabulator] for every kind of problem. It holds no
// memory of parts between jobs.
type Engine struct {
	memo   *Memo
	member int // of those that share the memo
	random *rand.Rand
	// rank gives up if spend returns false.
	rank func(s *sets.Sets, spend func(work int) bool) ranking

	ranking
	finder
	gauge gauge

	// Stacks, with a stretch for each level of the search.
	candidates []option
	factors    []*node

	// tabulating is true if results have nodes, and counted then has them, each after its factors.
	tabulating bool
	counted    []*node
}

// New returns an engine for m. Those that share a memo may run at the same time, if
// they have the same job. Each is to be a different member, from 0, and so goes
// through the branches in its own order and finds much of its work done.
func New(m *engine.Matrix, memo *Memo, member int) *Engine {
	e := &Engine{memo: memo, member: member, rank: eliminate}
	e.sets = sets.New(m)
	return e
}

// InOrder returns an engine that branches on the items in the problem's own order. Its keys are its own, and so is its memo.
func InOrder(m *engine.Matrix, bytes int64) *Engine {
	e := New(m, NewMemo(bytes, 1), 0)
	e.rank = func(s *sets.Sets, _ func(int) bool) ranking { return inOrder(s) }
	return e
}

// SetupWork is roughly the nanoseconds that go by before the items are ordered.
func SetupWork(m *engine.Matrix) int64 { return 2 * sets.SetupWork(m) }

// Search implements [engine.Engine]. A job that wants solutions named, or no
// memoising, is searched depth first in the engine's order.
func (e *Engine) Search(job *engine.Job) {
	if job.Visit != nil || e.memo == nil {
		if e.load(job) {
			walk(e.sets, e.order, job)
		}
		return
	}
	e.memo.enter()
	defer e.memo.leave()
	root, parts := e.countAll(job, false)
	if root.count.Is(0) {
		return
	}
	var solution []cover.Option
	if e.gauge.freeze(); job.WantsSolution() {
		solution = e.name(e.sets.AppendChosen(nil, sets.Mark{}), parts)
	}
	if !job.Stopped() {
		job.FoundAmong(solution, root.count)
	}
}

// Path implements [engine.Engine]. Threads share a memo instead of dividing the tree.
func (e *Engine) Path(dst []engine.Step) ([]engine.Step, bool) { return dst, false }

// load readies the sets and the ranking for a job, and returns false if that is over.
func (e *Engine) load(job *engine.Job) bool {
	if !e.sets.Load(job.Taken, job.Excluded) || job.Admit == nil && !e.sets.Force() {
		return false
	}
	job.Stats.Nodes += uint64(len(e.sets.Chosen))
	e.ranking = e.rank(e.sets, job.Spend)
	return !job.Stopped()
}

// countAll returns the result and the parts of the whole job. Its count is 0 if the job is stopped.
func (e *Engine) countAll(job *engine.Job, tabulating bool) (root result, parts []part) {
	if !e.load(job) {
		return result{}, nil
	}
	e.finder, e.gauge, e.tabulating = newFinder(e.sets, e.line, job), gauge{}, tabulating
	e.random = rand.New(rand.NewPCG(uint64(e.member), 0))
	root, parts = e.newResult(), e.splitAll()
	if e.addWay(&root, parts, mark{}); job.Stopped() {
		return result{}, nil
	}
	return root, parts
}

// pay returns false once the job is stopped.
func (e *Engine) pay() bool {
	e.gauge.note(e.owed, e.job)
	return e.settle()
}
