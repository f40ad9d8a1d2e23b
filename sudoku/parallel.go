package sudoku

import (
	"context"
	"sync"

	"example.com/exactcover/cover"
)

const (
	// Many parts to a thread even out their sizes.
	partsPerThread = 64
	maxParts       = 4096
)

// worthSpreading is false for solving and for checking uniqueness. Those end at
// the first luck, and a backend that picks its own branches and learns from its
// failures has more of that than one held to a part.
func worthSpreading(limit uint64) bool { return limit == 0 || limit > 2 }

// searchInParts is like searcher.search, on several goroutines.
func (s *Solver) searchInParts(ctx context.Context, p Puzzle, limit uint64, r *Result) error {
	threads := min(s.settings.Threads, maxParts)
	pool := partPool{parts: p.split(min(threads*partsPerThread, maxParts)), limit: limit, total: r}
	threads = min(threads, len(pool.parts))
	for len(s.workers) < threads {
		s.workers = append(s.workers, s.backend.newSearcher())
	}
	partCtx, stop := context.WithCancel(ctx)
	defer stop()
	var running sync.WaitGroup
	for _, worker := range s.workers[:threads] {
		running.Go(func() {
			if !pool.drain(partCtx, worker) {
				stop()
			}
		})
	}
	running.Wait()
	if pool.reachedLimit() {
		r.Count = cover.CountOf(limit)
		return nil
	}
	r.Exact = pool.err == nil
	return pool.err
}

// A partPool deals out the parts of a puzzle and adds up their results.
type partPool struct {
	mu    sync.Mutex
	parts []Puzzle
	limit uint64
	total *Result
	err   error // the first
}

// drain searches parts, and returns false if the other workers should stop too.
func (pool *partPool) drain(ctx context.Context, worker searcher) bool {
	var r Result
	for {
		part, wanted, ok := pool.take()
		if !ok {
			return true
		}
		r = Result{Solution: r.Solution[:0]}
		err := ctx.Err()
		if err == nil {
			err = worker.search(ctx, part, query{limit: wanted}, &r)
		}
		if !pool.add(&r, err) {
			return false
		}
	}
}

// take returns a part, and the limit to count it to.
func (pool *partPool) take() (part Puzzle, wanted uint64, ok bool) {
	pool.mu.Lock()
	defer pool.mu.Unlock()
	if len(pool.parts) == 0 || pool.reachedLimit() {
		return Puzzle{}, 0, false
	}
	part, pool.parts = pool.parts[0], pool.parts[1:]
	if found, _ := pool.total.Count.Uint64(); pool.limit != 0 {
		wanted = pool.limit - found
	}
	return part, wanted, true
}

// add takes in a part's result, and reports whether the count goes on.
func (pool *partPool) add(r *Result, err error) bool {
	pool.mu.Lock()
	defer pool.mu.Unlock()
	total := pool.total
	total.Count = total.Count.Add(r.Count)
	total.Stats.Guesses += r.Stats.Guesses
	total.Stats.Nodes += r.Stats.Nodes
	if len(total.Solution) == 0 {
		total.Solution = append(total.Solution, r.Solution...)
	}
	if pool.err == nil {
		pool.err = err
	}
	return pool.err == nil && !pool.reachedLimit()
}

func (pool *partPool) reachedLimit() bool {
	return pool.limit != 0 && pool.total.Count.Cmp(cover.CountOf(pool.limit)) >= 0
}
