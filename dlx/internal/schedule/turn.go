package schedule

import (
	"example.com/exactcover/cover"
	"example.com/exactcover/dlx/internal/engine"
)

// A Turn is all that a method sees of the scheduler, on one thread.
type Turn struct {
	// Query is not to be changed.
	*Query
	thread  *thread
	method  int
	entrant *entrant
	run     Run

	// pause accounts for work, and returns when the method's turn comes again.
	pause   func(work int64) bool
	credit  float64 // the work that a host may still do
	saved   int64   // towards the setup
	work    int64
	resting bool // it is waiting for another thread, or has ended
	watch   func() Tally
	outbox  *batch
	ending  Ending
	posted  report // what the entrant's standing knows; guarded by the lock
}

// Spend accounts for work, and returns false to stop. It may first pause for the
// other methods. A method calls it at least every millisecond or so.
func (t *Turn) Spend(work int64) bool {
	t.work, t.resting = t.work+work, false
	return t.thread.pay(work) && t.yield(work)
}

// rest is Spend for a method that has nothing to do for now.
func (t *Turn) rest() bool {
	t.resting = true
	return t.yield(4 * engine.PollInterval)
}

func (t *Turn) yield(work int64) bool {
	if t != t.thread.host {
		return t.pause(work) && t.isWanted()
	}
	for t.credit -= float64(work); t.isWanted(); t.thread.round() {
		if t.credit > 0 {
			return true
		}
	}
	return false
}

func (t *Turn) isWanted() bool { return t.thread.goesOn() && !t.entrant.out.Load() }

// Watch gives the scheduler a way to see how far the method has come, while Spend has it paused.
func (t *Turn) Watch(tally func() Tally) { t.watch = tally }

// play runs the method to its ending.
func (t *Turn) play() {
	if !t.thread.pay(t.entrant.Setup) {
		return
	}
	if t.run == nil {
		t.run = t.entrant.New(t.thread.number)
	}
	defer func() { t.watch, t.resting = nil, true }()
	t.ending = t.run(t)
	t.flush()
	t.thread.end(t.entrant, &t.ending)
}

// deal gives the method its share of a round of so much work, and returns the
// share that the rota is to give it. The lock is held.
func (t *Turn) deal(length int64) (share float64) {
	e := t.entrant
	if e.share == 0 || e.home != everywhere && e.home != t.thread.number {
		return 0
	}
	t.thread.idle = t.thread.idle && t.resting
	if t == t.thread.host {
		t.credit += e.share * float64(length)
		return 0
	}
	if t.saved < e.Setup {
		t.saved += int64(e.share*float64(length)) + 1
		return 0
	}
	return e.share
}

// visit passes a solution on to the query, and returns false to stop.
func (t *Turn) visit(solution []cover.Option) bool {
	if t.thread.number == 0 {
		return t.thread.deliver(t.method, solution)
	}
	if t.outbox == nil {
		t.outbox = &batch{method: t.method, options: make([]cover.Option, 0, batchSize+len(solution))}
	}
	if t.outbox.add(solution); len(t.outbox.options) >= batchSize {
		t.flush()
	}
	return !t.thread.over.Load()
}

func (t *Turn) flush() {
	if t.outbox != nil {
		t.thread.listing.batches <- t.outbox
		t.outbox = nil
	}
}
