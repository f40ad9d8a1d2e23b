package schedule

import (
	"cmp"
	"context"
	"slices"
	"sync"
	"sync/atomic"

	"example.com/exactcover/cover"
	"example.com/exactcover/dlx/internal/engine"
)

// A Scheduler answers one query at a time. Once warm, it allocates nothing for a
// query that its first method answers alone.
type Scheduler struct {
	// Remainder, if set, takes over a query that has been handed back with a longer prefix, unless that lists or tabulates.
	Remainder func(context.Context, Query) (Answer, error)

	entrants []entrant
	threads  []*thread // nil until needed; the first is the calling goroutine
	listing  listing
	busy     bool

	// The race under way.
	ctx     context.Context
	query   Query
	over    atomic.Bool
	first   atomic.Pointer[[]cover.Option] // a solution, once a method of a count has named one
	spread  bool                           // the other threads have started
	running sync.WaitGroup

	mu     sync.Mutex // guards the rest, and the entrants' standings
	winner *entrant
	// An offer is a query that a method has handed back. It becomes easier if it is taken up.
	offer, easier *Query
	err           error
}

// An entrant is a method in a race.
type entrant struct {
	Method
	out  atomic.Bool
	home int  // the thread on which it runs, or everywhere
	pool pool // if it is divided
	standing
}

const everywhere = -1

// opening is the work that the first method does alone, so that an easy problem pays for no other.
const opening = 9 * engine.PollInterval

// coldStart is the work that it takes to bring in the code of a method, and to grow its stack.
const coldStart = 100_000

// New returns a scheduler for a table of methods on m. Of those that take a query, the first starts alone.
func New(m *engine.Matrix, methods []Method, threads int) *Scheduler {
	s := &Scheduler{entrants: make([]entrant, len(methods)), threads: make([]*thread, threads)}
	for i, method := range methods {
		if s.entrants[i].Method = method; method.Setup > 0 {
			s.entrants[i].Setup += coldStart
		}
	}
	if s.listing.found = make([]int, len(methods)); len(methods) > 1 {
		s.listing.room = 4 * int(Few(m))
	}
	return s
}

// Few is the most solutions that a method may visit, if it cannot go on to visit them all.
func Few(m *engine.Matrix) uint64 { return uint64(min(256, 2+(1<<20)/(m.TypicalDepth()+1))) }

// Busy reports whether s is running, or was left by a panic. It must then not be run.
func (s *Scheduler) Busy() bool { return s.busy }

// Run answers a query. If it cannot, the error is the context's, or that of the last method
// to give up. It is nil if the query itself said to stop.
func (s *Scheduler) Run(ctx context.Context, q Query) (Answer, error) {
	s.busy, s.ctx, s.query = true, ctx, q
	if q.Weight.Is(0) {
		s.query.Weight = cover.CountOf(1)
	}
	s.listing.start()
	var earlier engine.Stats
	for s.race(); s.easier != nil && !s.listing.refused; s.race() {
		earlier.Add(s.total().Stats)
		s.query = *s.easier
		if s.Remainder != nil && len(s.query.Prefix) > len(q.Prefix) && q.Visit == nil && q.Tabulate == nil {
			clear(s.threads) // and with them the memory of the methods
			answer, err := s.Remainder(ctx, s.query)
			answer.Stats.Add(earlier)
			s.busy, s.query = false, Query{}
			return answer, err
		}
	}
	answer := s.answer()
	answer.Stats.Add(earlier)
	s.busy, s.query = false, Query{}
	if answer.Exact || q.Limit > 0 && answer.Count.Is(q.Limit) {
		return answer, nil
	}
	if s.listing.refused {
		return answer, ctx.Err()
	}
	return answer, cmp.Or(ctx.Err(), s.err)
}

// race runs the methods until one has an ending that counts, or all have withdrawn.
func (s *Scheduler) race() {
	s.winner, s.offer, s.easier, s.err, s.spread = nil, nil, nil, nil, false
	s.over.Store(s.ctx.Err() != nil)
	s.first.Store(nil)
	s.listing.restart()
	lead := -1
	for i := range s.entrants {
		e := &s.entrants[i]
		e.standing = standing{}
		if e.Spread == Divided {
			e.pool.reset(len(s.threads), whole(&s.query))
		}
		if e.out.Store(e.Share(&s.query, 0) == 0); lead < 0 && !e.out.Load() {
			lead = i
		}
		switch {
		case e.Spread == Divided || e.Spread == Repeated && s.query.Visit == nil:
			e.home = everywhere
		case i == lead || s.query.Tabulate != nil:
			e.home = 0
		default:
			e.home = i % len(s.threads)
		}
	}
	for _, t := range s.threads {
		if t != nil {
			t.reset()
		}
	}
	defer s.join()
	s.thread(0).work(lead)
}

func (s *Scheduler) thread(number int) *thread {
	if s.threads[number] == nil {
		s.threads[number] = newThread(s, number)
	}
	return s.threads[number]
}

// spreadOut starts the other threads, if that is due. Only the calling goroutine runs until then.
func (s *Scheduler) spreadOut() {
	// Methods draw different samples, and with threads it is luck which one wins. So short draws use none.
	const repeatable = 200_000_000
	if s.spread || len(s.threads) == 1 || s.query.Tabulate != nil && s.used() < repeatable {
		return
	}
	s.spread = true
	s.listing.batches = make(chan *batch, len(s.threads))
	for number := range s.threads {
		s.thread(number)
	}
	for _, t := range s.threads[1:] {
		s.running.Go(func() { t.work(-1) })
	}
}

// join ends the race on every thread, even if a callback has panicked.
func (s *Scheduler) join() {
	s.over.Store(true)
	if !s.spread {
		return
	}
	batches := s.listing.batches
	go func() {
		s.running.Wait()
		close(batches)
	}()
	defer func() {
		for range batches {
		}
	}()
	s.mu.Lock()
	wanted := s.winner != nil
	s.mu.Unlock()
	for b := range batches {
		wanted = wanted && s.deliverBatch(b)
	}
}

// end records the ending of a method on one thread.
func (s *Scheduler) end(e *entrant, ending *Ending) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.over.Load() || e.out.Load() {
		return
	}
	if ending.Answered {
		s.winner = e
		s.over.Store(true)
		return
	}
	e.out.Store(true)
	s.err, s.offer = cmp.Or(ending.Err, s.err), cmp.Or(ending.Easier, s.offer)
	s.weighOffer()
	s.endIfDeserted()
}

// weighOffer ends the race for an easier query, unless the leader is more than half done. The lock is held.
func (s *Scheduler) weighOffer() {
	if s.offer == nil {
		return
	}
	if leader := s.leader(); (leader == nil || leader.outlook() > s.used()) && !s.over.Swap(true) {
		s.easier = s.offer
	}
}

// endIfDeserted ends a race that has no method left. The lock is held.
func (s *Scheduler) endIfDeserted() {
	for i := range s.entrants {
		if !s.entrants[i].out.Load() {
			return
		}
	}
	s.over.Store(true)
}

// total returns the count and the fraction of the methods that have come furthest, and the work of all.
func (s *Scheduler) total() (total Tally) {
	for i := range s.entrants {
		e := &s.entrants[i]
		if total.Stats.Add(e.tally.Stats); e.tally.Count.Cmp(total.Count) > 0 {
			total.Count = e.tally.Count
		}
	}
	if leader := s.leader(); leader != nil {
		total.Fraction = leader.tally.Fraction
	}
	return total
}

// answer is for when all threads have ended.
func (s *Scheduler) answer() Answer {
	best := 0
	for i := range s.entrants {
		e, b := &s.entrants[i], &s.entrants[best]
		if b != s.winner && (e == s.winner || cmp.Or(e.tally.Count.Cmp(b.tally.Count), cmp.Compare(e.used, b.used)) > 0) {
			best = i
		}
	}
	e := &s.entrants[best]
	answer := Answer{Count: s.query.weighted(e.tally.Count), Exact: e == s.winner && !s.listing.refused, Method: e.Name, Stats: s.total().Stats}
	if e.tally.reaches(s.query.enough()) {
		answer.Count, answer.Exact = cover.CountOf(s.query.Limit), false
	}
	if k := slices.IndexFunc(s.threads, func(t *thread) bool { return t != nil && !t.turns[best].ending.Count.Is(0) }); k >= 0 {
		ending := &s.threads[k].turns[best].ending
		answer.First, answer.Table = ending.First, ending.Table
	}
	return answer
}
