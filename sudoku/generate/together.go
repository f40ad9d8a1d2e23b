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
	// A job that has asked this often goes on alone. So long searches do not all
	// hold their memory at once, and one that fails ends the others early.
	mostQuestionsTogether = 4096
)

// A solvable reports whether a puzzle has a solution, on which all backends agree.
type solvable func(ctx context.Context, p sudoku.Puzzle) (bool, error)

func alone(solver *sudoku.Solver) solvable {
	return func(ctx context.Context, p sudoku.Puzzle) (bool, error) {
		result, err := solver.Count(ctx, p, 1)
		return !result.Count.Is(0), err
	}
}

// together runs the jobs 0 to n-1, each of which asks one question after another.
// If the solver gains from batches, they are coroutines, and it gets a question from each at once.
func together(ctx context.Context, solver *sudoku.Solver, gains bool, n int, job func(i int, ask solvable)) {
	if !gains {
		for i := range n {
			job(i, alone(solver))
		}
		return
	}
	var started int
	var answer *sudoku.Outcome // for the coroutine being resumed; nil if it must find its own
	askAlone := alone(solver)
	work := func(yield func(sudoku.Puzzle) bool) {
		var asked int
		ask := func(ctx context.Context, p sudoku.Puzzle) (bool, error) {
			if asked++; asked > mostQuestionsTogether || !yield(p) || answer == nil {
				return askAlone(ctx, p)
			}
			return !answer.Count.Is(0), answer.Err
		}
		for started < n {
			started, asked = started+1, 0
			job(started-1, ask)
		}
	}

	var workers []func() (sudoku.Puzzle, bool)
	for range min(n, mostTogether) {
		next, stop := iter.Pull(work)
		defer stop()
		workers = append(workers, next)
	}
	var questions []sudoku.Puzzle
	var answers []sudoku.Outcome
	for len(workers) > 0 {
		questions = questions[:0]
		for i, next := range workers {
			if answer = nil; i < len(answers) {
				answer = &answers[i]
			}
			if p, asks := next(); asks {
				workers[len(questions)], questions = next, append(questions, p)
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
