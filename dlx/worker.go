package dlx

import (
	"slices"

	"example.com/exactcover/cover"
	"example.com/exactcover/dlx/internal/engine"
	"example.com/exactcover/dlx/internal/sweep"
)

// A worker runs jobs on one engine.
type worker struct {
	matrix  *engine.Matrix
	engine  engine.Engine
	checker *engine.PrefixChecker
	job     engine.Job
	query   query
	poll    func() bool
	counted func() bool // countPoll, bound once

	polls       int // in this job
	nextSuspend int // the first poll at which to try that
	suspended   bool
	path        []engine.Step // where the job was suspended
	solution    []cover.Option
}

func newWorker(m *engine.Matrix, e engine.Engine) *worker {
	w := &worker{matrix: m, engine: e, checker: engine.NewPrefixChecker(m)}
	w.counted = w.countPoll
	return w
}

// assign readies w for the jobs of one query.
func (w *worker) assign(q query, poll func() bool) {
	w.query, w.poll = q, poll
	w.job.Limit, w.job.Poll, w.job.Visit, w.job.Admit = q.limit, w.counted, nil, nil
	if visit := q.visit; visit != nil {
		w.job.Visit = func(chosen []cover.Option) bool { return visit(w.complete(chosen)) }
	}
}

func (w *worker) countPoll() bool {
	w.polls++
	return w.poll()
}

func (w *worker) search(prefix []cover.Decision) {
	w.polls, w.nextSuspend, w.suspended = 0, 0, false
	w.job.Start()
	if !w.checker.Load(&w.job, prefix) {
		return
	}
	if w.query.newAdmit != nil {
		w.job.Admit = w.query.newAdmit(w.job.Taken)
	}
	if e, ok := w.engine.(*sweep.Engine); ok && w.query.sweep != nil && e.Merges() {
		w.query.sweep(e, &w.job)
		return
	}
	w.engine.Search(&w.job)
}

// complete returns the whole solution of which the engine chose a part.
func (w *worker) complete(chosen []cover.Option) []cover.Option {
	w.solution = append(append(w.solution[:0], w.job.Taken...), chosen...)
	return w.solution
}

// first returns the first solution of the job, or nil.
func (w *worker) first() []cover.Option {
	if w.job.Count().Is(0) {
		return nil
	}
	return w.complete(w.job.First)
}

func (w *worker) tally() tally { return tally{count: w.job.Count(), stats: w.job.Stats} }

// suspend reports, during a poll, whether the job should stop so that its
// remainder can be shared. Each part has to descend from the root again, which
// may touch every entry, so a job must first have done at least that much work.
func (w *worker) suspend() bool {
	if w.polls < w.nextSuspend {
		return false
	}
	var ok bool
	w.path, ok = w.engine.Path(w.path[:0])
	var cost int64
	for _, step := range w.path {
		if step.Left > 0 {
			cost += int64(len(w.matrix.Items))
		}
	}
	w.suspended = ok && cost > 0 && cost/engine.PollInterval < int64(w.polls)
	w.nextSuspend = w.polls + w.polls/8 + 1
	return w.suspended
}

// A part is a prefix that is still to be searched. The parts of one path share
// their decisions, since there may be as many parts as decisions.
type part struct {
	decisions   []cover.Decision
	excludeLast bool    // whatever the last of decisions says
	share       float64 // its rough part of the whole search
}

func (p part) appendPrefix(dst []cover.Decision) []cover.Decision {
	dst = append(dst, p.decisions...)
	if p.excludeLast {
		dst[len(dst)-1].Excluded = true
	}
	return dst
}

// remainder returns what a suspended job left undone, from the top of the tree
// down. The job had that prefix, and that share of the whole search.
func (w *worker) remainder(prefix []cover.Decision, share float64) []part {
	decisions := slices.Grow(slices.Clone(prefix), len(w.path))
	var parts []part
	for step, shares := range sharesAlong(w.path) {
		decisions = append(decisions, step.Decision)
		if step.Left > 0 {
			parts = append(parts, part{decisions, true, share * shares.after})
		}
		share *= shares.below
	}
	return append(parts, part{decisions: decisions, share: share})
}

// fractionDone guesses, during a poll, how much of the job is done.
func (w *worker) fractionDone() float64 {
	var ok bool
	if w.path, ok = w.engine.Path(w.path[:0]); !ok {
		return w.job.Fraction
	}
	done, share := 0.0, 1.0
	for _, shares := range sharesAlong(w.path) {
		done += share * shares.before
		share *= shares.below
	}
	return done
}
