package sudoku

import (
	"cmp"
	"context"
	"slices"
	"sync"

	"example.com/exactcover/cover"
	"example.com/exactcover/sudoku/internal/csp"
)

const (
	// Many parts to a thread even out their sizes.
	partsPerThread = 64
	maxParts       = 4096
)

// A team gives threads, and progress, to a backend that lists solutions and has neither. Its threads take parts from
// one queue. Most backends get them cut in advance. One that learns would have to learn in each where the puzzle is
// hard, so it starts with the whole, and gives a branch away whenever a thread is idle.
type team struct {
	backend Backend
	members []searcher // per thread, once it has worked
}

// A part has some of the solutions of a puzzle.
type part struct {
	Puzzle
	branch *csp.Branch // if set, only those in it
	share  float64     // about how much of the whole it is
}

// A teamwork is one count by a team.
type teamwork struct {
	*team
	query
	parts chan part
	stop  context.CancelFunc
	hire  func() // starts the other threads

	mu    sync.Mutex
	total *Result
	found uint64
	open  int     // parts that are not done
	done  float64 // the shares of those that are
	err   error
}

func (t *team) count(ctx context.Context, backend Backend, p Puzzle, q query, total *Result) error {
	q.threads = min(max(q.threads, 1), maxParts)
	if backend != t.backend || len(t.members) != q.threads {
		t.backend, t.members = backend, make([]searcher, q.threads)
	}
	puzzles := []Puzzle{p}
	if !backend.learns(p.Shape) {
		puzzles = p.split(min(q.threads*partsPerThread, maxParts))
	}
	inner, stop := context.WithCancel(ctx)
	defer stop()
	w := &teamwork{team: t, query: q, parts: make(chan part, len(puzzles)+q.threads), stop: stop, total: total, open: len(puzzles)}
	for _, puzzle := range puzzles {
		w.parts <- part{puzzle, nil, 1 / float64(len(puzzles))}
	}
	var others sync.WaitGroup
	w.hire = sync.OnceFunc(func() {
		for thread := 1; thread < q.threads; thread++ {
			others.Go(func() { w.serve(inner, thread) })
		}
	})
	if len(puzzles) > 1 {
		w.hire()
	}
	if len(puzzles) > 0 {
		w.serve(inner, 0)
	}
	others.Wait()
	if w.reachedLimit() {
		total.Count = cover.CountOf(q.limit)
		return nil
	}
	if total.Count, total.Exact = cover.CountOf(w.found), w.open == 0; total.Exact {
		return nil
	}
	return cmp.Or(ctx.Err(), w.err)
}

func (w *teamwork) reachedLimit() bool { return w.limit != 0 && w.found >= w.limit }

func (w *teamwork) serve(ctx context.Context, thread int) {
	for ctx.Err() == nil {
		select {
		case <-ctx.Done():
		case p := <-w.parts:
			w.search(ctx, thread, p)
		}
	}
}

func (w *teamwork) search(ctx context.Context, thread int, p part) {
	if w.members[thread] == nil {
		info, _ := w.backend.info()
		w.members[thread] = info.newSearcher()
	}
	var r Result
	var reported uint64
	report := func(found uint64) {
		if w.found, reported = w.found+found-reported, found; w.reachedLimit() || w.open == 0 || w.err != nil {
			w.stop()
		} else if thread == 0 && w.progress != nil {
			w.progress(Progress{cover.CountOf(w.found), w.done})
		}
	}
	q := query{branch: p.branch, poll: func(found uint64, fork func() *csp.Branch) {
		w.mu.Lock()
		defer w.mu.Unlock()
		if report(found); w.open < w.threads {
			if branch := fork(); branch != nil {
				w.open, p.share = w.open+1, p.share/2
				w.parts <- part{p.Puzzle, branch, p.share}
				w.hire()
			}
		}
	}}
	w.mu.Lock()
	q.limit = max(w.limit-min(w.found, w.limit), min(w.limit, 1))
	w.mu.Unlock()
	err := w.members[thread].search(ctx, p.Puzzle, q, &r)

	w.mu.Lock()
	defer w.mu.Unlock()
	if w.total.Stats, w.err = w.total.Stats.plus(r.Stats), cmp.Or(w.err, err); len(w.total.Solution) == 0 {
		w.total.Solution = append(w.total.Solution, r.Solution...)
	}
	if r.Exact {
		w.open, w.done = w.open-1, w.done+p.share
	}
	found, _ := r.Count.Uint64()
	report(found)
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
	used, unitsOf := make([]ValueSet, len(p.Shape.units)), p.Shape.unitsOf()
	place := func(cell Cell, v Value) {
		p.Clues[cell] = v
		for _, unit := range unitsOf[cell] {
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
			for _, unit := range unitsOf[cell] {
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
