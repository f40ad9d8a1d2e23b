package schedule

import (
	"time"

	"example.com/exactcover/internal/turns"
)

// A thread gives turns to the methods, round after round. The first method of a race
// runs on the calling goroutine's own stack, and holds the rounds in its pauses.
type thread struct {
	*Scheduler
	number int
	turns  []Turn // per method
	rivals []turns.Rival
	rota   turns.Rota
	seated bool          // the rota has the rivals
	idle   bool          // no method has had anything to do in this round
	nap    time.Duration // after the latest round, if it was idle
	host   *Turn         // the method on the thread's own stack, if any
}

func newThread(s *Scheduler, number int) *thread {
	t := &thread{Scheduler: s, number: number, turns: make([]Turn, len(s.entrants))}
	t.reset()
	for i := range t.turns {
		t.rivals = append(t.rivals, turns.Rival{Run: func(pause func(int64) bool) bool {
			t.turns[i].pause = pause
			t.turns[i].play()
			return false
		}})
	}
	return t
}

func (t *thread) reset() {
	for i := range t.turns {
		t.turns[i] = Turn{Query: &t.query, thread: t, method: i, entrant: &t.entrants[i], run: t.turns[i].run}
	}
	t.seated, t.host = false, nil
}

// work runs the thread until the race is over. lead is the method to be its host, or -1.
func (t *thread) work(lead int) {
	defer func() {
		t.over.Store(true)
		t.rota.Stop()
		t.mu.Lock()
		defer t.mu.Unlock()
		t.post()
	}()
	if lead >= 0 && !t.over.Load() {
		t.host = &t.turns[lead]
		t.host.credit, t.host.saved = opening, t.host.entrant.Setup
		t.host.play()
	}
	for t.goesOn() {
		t.round()
	}
}

// goesOn does what cannot wait for a round, and reports whether the race is still on.
func (t *thread) goesOn() bool {
	if turns.Err(t.ctx) != nil {
		t.over.Store(true)
	}
	if t.number == 0 && t.spread {
		for range len(t.listing.batches) {
			t.deliverBatch(<-t.listing.batches)
		}
	}
	return !t.over.Load()
}

// pay tells the query of work on the calling goroutine, and reports whether the race is still on.
func (t *thread) pay(work int64) bool {
	if t.number == 0 && t.query.Pay != nil && !t.query.Pay(work) {
		t.over.Store(true)
	}
	return !t.over.Load()
}

// round deals out some work, and has the methods other than the host do theirs.
func (t *thread) round() {
	if !t.seated {
		t.rota.Start(t.rivals...)
		t.seated = true
	}
	if t.number == 0 {
		t.spreadOut()
	}
	for i := range t.turns {
		t.turns[i].flush()
	}
	t.mu.Lock()
	t.post()
	length := t.judge()
	now := t.total()
	t.idle = true
	for i := range t.turns {
		t.rota.SetShare(i, t.turns[i].deal(length))
	}
	t.mu.Unlock()
	if t.number == 0 && t.query.Report != nil {
		now.Count = t.query.weighted(now.Count)
		t.query.Report(now)
	}
	if !t.over.Load() {
		t.rota.Spend(length)
	}
	if !t.idle || !t.spread {
		t.nap = 0
		return
	}
	t.pay(0) // so that the payer can stop a race in which only other threads work
	t.nap = min(t.nap+t.nap/2+20*time.Microsecond, time.Millisecond)
	time.Sleep(t.nap)
}

// post tells the entrants what the thread's methods have done. The lock is held, and they are paused.
func (t *thread) post() {
	for i := range t.turns {
		turn := &t.turns[i]
		if turn.posted = (report{turn.ending.Tally, turn.work, turn.saved}); turn.watch != nil {
			turn.posted.tally = turn.watch()
		}
		e := turn.entrant
		e.tally, e.work, e.used = Tally{}, 0, 0
		for _, other := range t.threads {
			if other != nil {
				e.include(other.turns[i].posted, e.Spread == Divided)
			}
		}
	}
}
