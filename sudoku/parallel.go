package sudoku

import (
	"context"
	"slices"
	"sync"
	"sync/atomic"

	"example.com/exactcover/cover"
	"example.com/exactcover/internal/parallel"
)

const (
	// Many parts to a thread even out their sizes.
	partsPerThread = 64
	maxParts       = 4096
)

// A threadedSearcher runs a backend on as many threads as a query allows. It
// sets up nothing until it is used.
type threadedSearcher struct {
	backend   Backend
	info      backendInfo
	searchers []searcher // per thread
}

// first returns at least n searchers.
func (s *threadedSearcher) first(n int) []searcher {
	if s.searchers == nil {
		s.info, _ = s.backend.info()
	}
	for len(s.searchers) < n {
		s.searchers = append(s.searchers, s.info.newSearcher())
	}
	return s.searchers
}

func (s *threadedSearcher) search(ctx context.Context, p Puzzle, q query, r *Result) error {
	if alone := s.first(1)[0]; q.threads <= 1 || s.info.ownThreads || s.backend.learns(p.Shape) {
		return alone.search(ctx, p, q, r)
	}
	return s.countInParts(ctx, p, q, r)
}

func (s *threadedSearcher) searchBatch(ctx context.Context, puzzles []Puzzle, limit uint64, outcomes []Outcome) {
	searchTogether(ctx, s.first(1)[0], puzzles, limit, outcomes)
}

// countInParts gives threads, and progress, to a backend that lists and has neither.
func (s *threadedSearcher) countInParts(ctx context.Context, p Puzzle, q query, total *Result) error {
	threads := min(max(q.threads, 1), maxParts)
	parts := p.split(min(threads*partsPerThread, maxParts))
	searchers := s.first(min(threads, len(parts)))
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	var (
		mu    sync.Mutex
		found atomic.Uint64
		done  float64
	)
	reached := func(found uint64) bool { return q.limit != 0 && found >= q.limit }
	err := parallel.For(ctx, threads, len(parts), func(thread, part int) error {
		before := found.Load()
		if reached(before) {
			return nil
		}
		var r Result
		err := searchers[thread].search(ctx, parts[part], query{limit: q.limit - min(before, q.limit)}, &r)
		if n, _ := r.Count.Uint64(); reached(found.Add(n)) {
			stop()
		}

		mu.Lock()
		defer mu.Unlock()
		total.Count, total.Stats = cover.CountOf(found.Load()), total.Stats.plus(r.Stats)
		if len(total.Solution) == 0 {
			total.Solution = append(total.Solution, r.Solution...)
		}
		if done++; thread == 0 && q.progress != nil {
			q.progress(Progress{total.Count, done / float64(len(parts))})
		}
		return err
	})
	if reached(found.Load()) {
		total.Count = cover.CountOf(q.limit)
		return nil
	}
	total.Exact = err == nil
	return err
}

// split returns at least want puzzles whose solutions partition those of a
// valid puzzle, or fewer if its search tree ends before that.
func (p Puzzle) split(want int) []Puzzle {
	var full []Puzzle
	queue := []Puzzle{p.Clone()}
	for ; len(queue) > 0 && len(full)+len(queue) < want; queue = queue[1:] {
		part := queue[0]
		cell, values, open := part.fillForcedCells()
		if !open {
			full = append(full, part)
		}
		for v := range values.All() {
			child := Puzzle{Shape: part.Shape, Clues: slices.Clone(part.Clues), Marks: part.Marks}
			child.Clues[cell] = v
			queue = append(queue, child)
		}
	}
	return append(full, queue...)
}

// fillForcedCells writes into p's clues every value that is a cell's last. It
// returns a blank cell with the fewest values left, if any cell is blank.
func (p Puzzle) fillForcedCells() (best Cell, fewest ValueSet, open bool) {
	used := make([]ValueSet, len(p.Shape.units))
	place := func(cell Cell, v Value) {
		p.Clues[cell] = v
		for _, unit := range p.Shape.unitsOf[cell] {
			used[unit] |= SetOf(v)
		}
	}
	for cell, v := range p.Clues {
		place(Cell(cell), v)
	}
	for changed := true; changed; {
		best, fewest, open, changed = 0, 0, false, false
		for cell := range Cell(len(p.Clues)) {
			if p.Clues[cell] != Blank {
				continue
			}
			values := p.Allowed(cell)
			for _, unit := range p.Shape.unitsOf[cell] {
				values &^= used[unit]
			}
			if values.Len() == 1 {
				place(cell, values.least())
				changed = true
			} else if !open || values.Len() < fewest.Len() {
				best, fewest, open = cell, values, true
			}
		}
	}
	return best, fewest, open
}
