package csp

import (
	"context"
	"slices"
	"sync"
	"sync/atomic"
)

// shareAfter is how many decisions and conflicts a thread makes before it gives work away, and between two gifts. A part is
// worth its setup only after that, and by then the activities that go with it know where the puzzle is hard.
const shareAfter = 4 * pollInterval

const maxThreads = 1024

// A team searches one puzzle on several threads. The first starts alone. While another is idle, a thread
// gives it the other branch of its earliest decision, with all that it has learned.
type team struct {
	visit    func(*Solver) bool
	progress func(fraction float64)
	stop     context.CancelFunc
	hire     func() // starts the other threads
	parts    chan part
	idle     atomic.Int32 // threads that no part is on its way to

	mu   sync.Mutex
	open int     // parts that are not done
	done float64 // their shares
}

// A part is a branch of the search, with what was known where it forked.
type part struct {
	gridValues set
	domains    []set
	activity   activity
	clauses    [][]literal
	share      float64 // about how much of the whole it is
}

// SearchTogether is like [Solver.Search], on up to so many threads. Visit may be called on any of them at
// once, with the solver that has the solution. Progress is called now and then on the calling goroutine.
func (s *Solver) SearchTogether(ctx context.Context, threads int, allowed func(cell int) uint64, visit func(*Solver) bool, progress func(fraction float64)) (Stats, error) {
	threads = min(threads, maxThreads)
	inner, stop := context.WithCancel(ctx)
	defer stop()
	t := &team{visit: visit, progress: progress, stop: stop, parts: make(chan part, threads), open: 1}
	t.idle.Store(int32(threads - 1))
	var others sync.WaitGroup
	var helpers []*Solver
	t.hire = sync.OnceFunc(func() {
		for len(s.helpers) < threads-1 {
			s.helpers = append(s.helpers, NewSolver(s.model))
		}
		helpers = s.helpers[:threads-1]
		for _, helper := range helpers {
			helper.stats = Stats{}
			others.Go(func() { t.serve(inner, helper) })
		}
	})
	alive := s.load(allowed)
	t.search(inner, s, alive, 1)
	t.serve(inner, s)
	others.Wait()
	for _, helper := range helpers {
		s.stats = Stats{s.stats.Guesses + helper.stats.Guesses, s.stats.Nodes + helper.stats.Nodes}
	}
	if t.open == 0 {
		return s.stats, nil
	}
	return s.stats, ctx.Err()
}

func (t *team) serve(ctx context.Context, s *Solver) {
	for {
		select {
		case <-ctx.Done():
			return
		case p := <-t.parts:
			t.search(ctx, s, s.loadPart(p), p.share)
		}
	}
}

func (t *team) search(ctx context.Context, s *Solver, alive bool, share float64) {
	wanted, steps := true, 0
	err := s.run(ctx, alive, func() bool {
		wanted = t.visit(s)
		return wanted
	}, func() {
		if steps += pollInterval; steps >= shareAfter && t.idle.Load() > 0 && t.give(s, share/2) {
			share, steps = share/2, 0
		}
		if s.helpers != nil && t.progress != nil { // which only the first has
			t.mu.Lock()
			done := t.done
			t.mu.Unlock()
			t.progress(done)
		}
	})
	t.mu.Lock()
	defer t.mu.Unlock()
	if err == nil && wanted {
		t.open, t.done = t.open-1, t.done+share
		t.idle.Add(1)
	}
	if t.open == 0 || err != nil || !wanted {
		t.stop()
	}
}

// give hands a part of the search of s to an idle thread, and reports whether it could.
func (t *team) give(s *Solver, share float64) bool {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.idle.Load() == 0 {
		return false
	}
	p, ok := s.fork()
	if ok {
		p.share, t.open = share, t.open+1
		t.idle.Add(-1)
		t.hire()
		t.parts <- p
	}
	return ok
}

// fork returns the other branch of the earliest decision that s still has, and leaves that branch out of its own search.
func (s *Solver) fork() (part, bool) {
	if len(s.decisions) <= s.given {
		return part{}, false
	}
	when := s.decisions[s.given]
	p := part{gridValues: s.gridValues, domains: make([]set, len(s.domains)), activity: s.activity.clone()}
	for x := range p.domains {
		p.domains[x] = s.domainAt(variable(x), when)
	}
	if s.roles[s.trail[when].x] == loose { // a grid could be in both branches
		choice := s.activity.choose(p.domains[:s.cells], s.roles)
		if choice.values == 0 {
			return part{}, false
		}
		s.backtrack(s.given)
		s.guess(choice)
	}
	p.domains[s.trail[when].x] = s.trail[when].values
	for _, c := range s.clauses {
		if literals := s.literalsOf(c); len(literals) <= maxWatched {
			p.clauses = append(p.clauses, slices.Clone(literals))
		}
	}
	s.given++
	s.floor = max(s.floor, s.given)
	return p, true
}

func (s *Solver) loadPart(p part) bool {
	s.prepare(p.gridValues)
	alive := s.start(func(x int) set { return p.domains[x] })
	s.activity = p.activity
	for _, literals := range p.clauses {
		s.addClause(literals)
	}
	return alive
}
