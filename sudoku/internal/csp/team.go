package csp

import (
	"context"
	"slices"
	"sync"
	"sync/atomic"

	"example.com/exactcover/sudoku/internal/primitive"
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

// A part is a branch of the search, with what was known where it forked. Its path stays a row of
// decisions, so that clauses name what they owe to it, and hold in every other part too.
type part struct {
	model      *primitive.Model
	gridValues set
	root       []set
	path       []literal
	activity   activity
	clauses    [][]literal
	share      float64 // about how much of the whole it is
}

// SearchTogether is like [Solver.Search], on up to so many threads. Visit may be called on any of them at
// once, with the solver that has the solution. Progress is called now and then on the calling goroutine.
func (s *Solver) SearchTogether(ctx context.Context, m *primitive.Model, threads int, allowed func(cell int) uint64, visit func(*Solver) bool, progress func(fraction float64)) (Stats, error) {
	threads = min(threads, maxThreads)
	inner, stop := context.WithCancel(ctx)
	defer stop()
	t := &team{visit: visit, progress: progress, stop: stop, parts: make(chan part, threads), open: 1}
	t.idle.Store(int32(threads - 1))
	var others sync.WaitGroup
	var helpers []*Solver
	t.hire = sync.OnceFunc(func() {
		for len(s.helpers) < threads-1 {
			s.helpers = append(s.helpers, new(Solver))
		}
		helpers = s.helpers[:threads-1]
		for _, helper := range helpers {
			helper.stats, helper.clauses = Stats{}, helper.clauses[:0]
			others.Go(func() { t.serve(inner, helper) })
		}
	})
	alive := s.load(m, allowed)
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
	if len(s.levels) <= s.given {
		return part{}, false
	}
	when := s.levels[s.given].trail
	if s.roles[s.trail[when].x] == loose { // a grid could be in both branches
		choice := s.activity.choose(s.domainsAt(when)[:s.cells])
		if choice.values == 0 {
			return part{}, false
		}
		s.backtrack(s.given)
		s.guess(choice)
	}
	p := part{model: s.model, gridValues: s.gridValues, root: s.domainsAt(s.levels[0].trail), activity: s.activity.clone(), clauses: s.shortClauses()}
	for _, r := range s.trail[s.levels[0].trail:when] {
		if r.reason.cause == byDecision {
			p.path = append(p.path, literal{^r.values, r.x})
		}
	}
	p.path = append(p.path, literal{s.trail[when].values, s.trail[when].x})
	s.given++
	s.floor = max(s.floor, s.given)
	return p, true
}

// domainsAt returns the domains as they were before a place in the trail.
func (s *Solver) domainsAt(t int) []set {
	domains := slices.Clone(s.domains)
	for _, r := range s.trail[t:] {
		domains[r.x] |= r.values
	}
	return domains
}

func (s *Solver) shortClauses() (clauses [][]literal) {
	for _, c := range s.clauses {
		if literals := s.literalsOf(c); len(literals) <= maxWatched {
			clauses = append(clauses, slices.Clone(literals))
		}
	}
	return clauses
}

// loadPart goes to where a part starts, with its clauses and those that s has. It returns false if that is a dead end.
func (s *Solver) loadPart(p part) bool {
	s.prepare(p.model, p.gridValues)
	clauses := append(p.clauses, s.shortClauses()...)
	for _, literals := range clauses {
		if len(literals) == 1 {
			p.root[literals[0].x] &= literals[0].values
		}
	}
	alive := s.start(func(x int) set { return p.root[x] })
	s.activity = p.activity
	seen := map[uint64]bool{} // the two may have a clause from one source
	for _, literals := range clauses {
		var hash uint64
		for _, l := range literals {
			hash += (uint64(l.values) ^ uint64(l.x)<<32) * 0x9e3779b97f4a7c15 >> 8
		}
		if alive && !seen[hash] {
			s.addClause(literals)
		}
		seen[hash] = true
	}
	alive = alive && s.propagate()
	copy(s.root, s.domains)
	for _, l := range p.path {
		if alive = alive && s.domains[l.x]&l.values != 0; alive && s.domains[l.x]&^l.values != 0 {
			s.guess(l)
			alive = s.propagate()
		}
	}
	s.given, s.floor = len(s.levels), len(s.levels)
	return alive
}
