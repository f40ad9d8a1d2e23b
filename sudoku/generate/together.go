package generate

import (
	"context"
	"iter"

	"example.com/exactcover/sudoku"
)

const (
	// mostTogether jobs keep the lanes full until near the end of each round.
	mostTogether = 128
	// Fewer than leastTogether puzzles are searched sooner one by one.
	leastTogether = 8
	// A job that has thinned this often goes on alone. So long searches do not all
	// hold their memory at once, and one that fails ends the others early.
	mostThinnedTogether = 64
)

// together runs the jobs 0 to n-1, and lends each a thinner. A job calls share once it has
// started that, and then finishes whatever is left. If the solver gains from batches, the jobs
// are coroutines, which wait in share while the solver answers a question from each at once.
func together(ctx context.Context, solver *sudoku.Solver, gains bool, n int, job func(i int, t *thinner, share func())) {
	var started int
	work := func(yield func(*thinner) bool) {
		var t thinner
		var thinned int
		share := func() {
			if thinned++; gains && thinned <= mostThinnedTogether {
				yield(&t)
			}
		}
		for started < n {
			started, thinned = started+1, 0
			job(started-1, &t, share)
		}
	}
	if !gains {
		work(nil)
		return
	}

	type worker struct {
		*thinner
		resume func() (*thinner, bool)
	}
	workers := make([]worker, min(n, mostTogether))
	for i := range workers {
		resume, stop := iter.Pull(work)
		defer stop()
		workers[i].resume = resume
	}
	var questions []sudoku.Puzzle
	var answers []sudoku.Outcome
	for len(workers) > 0 {
		questions = questions[:0]
		for i, w := range workers {
			if i < len(answers) && answers[i].Err == nil {
				w.answer(!answers[i].Count.Is(0))
			} else {
				w.thinner, _ = w.resume()
			}
			for w.thinner != nil && !w.asks() {
				w.thinner, _ = w.resume()
			}
			if w.thinner != nil {
				workers[len(questions)], questions = w, append(questions, w.trial)
			}
		}
		workers = workers[:len(questions)]
		answers = countAhead(ctx, solver, answers[:0], questions, 1)
	}
}

// countAhead appends the outcomes of the puzzles if they are enough to gain from a batch.
// If ctx ends it appends fewer, and the search of the next one reports that.
func countAhead(ctx context.Context, solver *sudoku.Solver, outcomes []sudoku.Outcome, puzzles []sudoku.Puzzle, limit uint64) []sudoku.Outcome {
	if len(puzzles) >= leastTogether {
		outcomes, _ = solver.CountBatch(ctx, outcomes, puzzles, limit)
	}
	return outcomes
}
