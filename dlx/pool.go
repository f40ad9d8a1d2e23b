package dlx

import (
	"context"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"example.com/exactcover/cover"
	"example.com/exactcover/internal/turns"
)

// pollsPerUpdate is how often a thread tells the pool what its job has done.
const pollsPerUpdate = 16

// A pool finishes one search on several threads. Each works through its own
// parts from the bottom of the tree up, as one thread would. When it has none
// it steals another's topmost, and when there are none to steal, a busy thread
// suspends its job and so makes more.
type pool struct {
	searcher *searcher
	engine   Engine
	query    query
	batches  chan *batch

	stopped atomic.Bool
	idle    atomic.Int32 // threads waiting for a part

	mu       sync.Mutex
	changed  sync.Cond // parts were added, or the search is over
	parts    [][]part  // per thread
	running  []tally   // per thread: its job so far
	pending  int       // parts queued or being searched
	cut      bool      // a job stopped and left no remainder
	finished tally
	first    []cover.Option
}

// newPool returns a pool that goes on from what the lead worker has done.
func newPool(s *searcher, name Engine, q query, done tally, first []cover.Option) *pool {
	p := &pool{
		searcher: s, engine: name, query: q,
		batches:  make(chan *batch, s.settings.Threads),
		parts:    make([][]part, s.settings.Threads),
		running:  make([]tally, s.settings.Threads),
		finished: done,
		first:    slices.Clone(first),
	}
	p.changed.L = &p.mu
	return p
}

// run searches the parts. The calling goroutine makes all the callbacks, and
// outlives the threads even if a callback panics.
func (p *pool) run(ctx context.Context, parts []part) {
	p.parts[0], p.pending = parts, len(parts)
	p.finished.share = 1 - totalShare(parts)
	var threads sync.WaitGroup
	for thread := range p.parts {
		threads.Go(func() { p.serve(thread) })
	}
	go func() {
		threads.Wait()
		close(p.batches)
	}()
	defer func() {
		p.stop()
		for range p.batches {
		}
	}()

	ticker := time.NewTicker(progressInterval / 2)
	defer ticker.Stop()
	for {
		select {
		case <-ctx.Done():
			p.abandon()
			return
		case <-ticker.C:
			if p.searcher.meter.due() {
				p.searcher.meter.report(p.snapshot())
			}
		case batch, more := <-p.batches:
			if !more {
				return
			}
			if !batch.visitEach(p.query.visit) {
				p.abandon()
				return
			}
		}
	}
}

// exhausted reports, after run, whether every solution was found and delivered.
func (p *pool) exhausted() bool { return p.pending == 0 && !p.cut }

func (p *pool) abandon() {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.cut = true
}

func (p *pool) stop() {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.stopped.Store(true)
	p.changed.Broadcast()
}

func (p *pool) serve(thread int) {
	var (
		w       *worker
		current part
		prefix  []cover.Decision
		out     = outbox{batches: p.batches}
	)
	poll := func() bool {
		if w.polls%pollsPerUpdate == 0 {
			p.update(thread, w, current)
			out.flush()
		}
		// The first thread gives the rivals their turns on behalf of all.
		if thread == 0 && !p.searcher.contest.spend(len(p.parts)) {
			p.stop()
		}
		return turns.Err(p.searcher.ctx) == nil && !p.stopped.Load() && (p.idle.Load() == 0 || !w.suspend())
	}
	for p.next(thread, &current) {
		if w == nil {
			q := p.query
			if q.visit != nil {
				q.visit = func(solution []cover.Option) bool { out.add(solution); return !p.stopped.Load() }
			}
			w = p.searcher.worker(p.engine, thread)
			w.assign(q, poll)
		}
		prefix = current.appendPrefix(prefix[:0])
		w.search(prefix)
		out.flush()
		p.finish(thread, w, current, prefix)
	}
}

// next waits for a part, and returns false when the search is over.
func (p *pool) next(thread int, next *part) bool {
	p.mu.Lock()
	defer p.mu.Unlock()
	for p.pending > 0 && !p.stopped.Load() {
		if own := p.parts[thread]; len(own) > 0 {
			*next, p.parts[thread] = own[len(own)-1], own[:len(own)-1]
			return true
		}
		if p.steal(next) {
			return true
		}
		p.idle.Add(1)
		p.changed.Wait()
	}
	return false
}

func (p *pool) steal(next *part) bool {
	victim := -1
	for thread, parts := range p.parts {
		if len(parts) > 0 && (victim < 0 || parts[0].share > p.parts[victim][0].share) {
			victim = thread
		}
	}
	if victim >= 0 {
		*next, p.parts[victim] = p.parts[victim][0], p.parts[victim][1:]
	}
	return victim >= 0
}

// finish records a job that has ended.
func (p *pool) finish(thread int, w *worker, searched part, prefix []cover.Decision) {
	done := w.tally()
	var rest []part
	if w.suspended {
		rest = w.remainder(prefix, searched.share)
	}
	done.share = searched.share - totalShare(rest)

	p.mu.Lock()
	defer p.mu.Unlock()
	if p.finished.count.Is(0) {
		p.first = slices.Clone(w.first())
	}
	p.finished.add(done)
	p.running[thread] = tally{}
	p.parts[thread] = append(p.parts[thread], rest...)
	p.pending += len(rest) - 1
	p.cut = p.cut || w.job.Stopped() && !w.suspended
	p.checkLimit()
	if len(rest) > 0 || p.pending == 0 {
		p.idle.Store(0)
		p.changed.Broadcast()
	}
}

// update records a job that is still running.
func (p *pool) update(thread int, w *worker, current part) {
	now := w.tally()
	if p.searcher.settings.Progress != nil {
		now.share = current.share * w.fractionDone()
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	p.running[thread] = now
	p.checkLimit()
}

// checkLimit stops the search if it has found enough. The lock is held.
func (p *pool) checkLimit() {
	if p.query.limit == 0 {
		return
	}
	if total := p.total(); total.reaches(p.query.limit) {
		p.stopped.Store(true)
		p.changed.Broadcast()
	}
}

func (p *pool) snapshot() tally {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.total()
}

func (p *pool) total() tally {
	total := p.finished
	for _, job := range p.running {
		total.add(job)
	}
	return total
}

func totalShare(parts []part) (total float64) {
	for _, part := range parts {
		total += part.share
	}
	return total
}
