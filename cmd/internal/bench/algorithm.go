package bench

import (
	"context"
	"fmt"
	"iter"
	"runtime/debug"
	"slices"

	"example.com/exactcover/cover"
	"example.com/exactcover/sudoku"
	"example.com/exactcover/sudoku/crosscheck"
)

// An Algorithm is as in package compare.
type Algorithm struct {
	Name     string
	Search   func(ctx context.Context, p sudoku.Puzzle, found func(sudoku.Grid) bool) (guesses uint64)
	Supports func(*sudoku.Shape) bool
}

// Algorithm returns a contender, or the reason why a cannot take the puzzles.
func (p *Puzzles) Algorithm(a Algorithm, threads int) (*Contender, error) {
	for shape := range p.shapes {
		if a.Supports == nil && shape != sudoku.Classic() || a.Supports != nil && !a.Supports(shape) {
			return nil, fmt.Errorf("%w shape: %s does not take %s", sudoku.ErrUnsupported, a.Name, shape)
		}
	}
	solvers := make([]crosscheck.Solver, threads)
	for i := range solvers {
		solvers[i] = &algorithmSolver{Algorithm: a}
	}
	return p.contender(a.Name, solvers, 1, false), nil
}

// An algorithmSolver makes an algorithm keep the contract of a [sudoku.Solver].
type algorithmSolver struct {
	Algorithm
	puzzle sudoku.Puzzle // a copy, which the algorithm may fill in
}

func (s *algorithmSolver) search(ctx context.Context, p sudoku.Puzzle, found func(sudoku.Grid) bool) (guesses uint64, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			debug.PrintStack() // the fault is in the user's own code
			err = fmt.Errorf("panic: %v", cause)
		}
	}()
	s.puzzle = sudoku.Puzzle{Shape: p.Shape, Clues: append(s.puzzle.Clues[:0], p.Clues...), Marks: slices.Clone(p.Marks)}
	wanted := true // an algorithm that goes on regardless is merely slow
	guesses = s.Search(ctx, s.puzzle, func(solution sudoku.Grid) bool {
		wanted = wanted && found(solution) && ctx.Err() == nil
		return wanted
	})
	return guesses, ctx.Err()
}

func (s *algorithmSolver) CountBatch(ctx context.Context, outcomes []sudoku.Outcome, puzzles []sudoku.Puzzle, limit uint64) (_ []sudoku.Outcome, err error) {
	outcomes = slices.Grow(outcomes[:0], len(puzzles))[:len(puzzles)]
	for i := 0; i < len(puzzles) && err == nil; i++ {
		outcome, count := &outcomes[i], uint64(0)
		outcome.Stats.Guesses, err = s.search(ctx, puzzles[i], func(solution sudoku.Grid) bool {
			if count++; count == 1 {
				outcome.Solution = append(outcome.Solution[:0], solution...)
			}
			return count != limit
		})
		outcome.Count, outcome.Exact = cover.CountOf(count), limit == 0 || count < limit
	}
	return outcomes, err
}

func (s *algorithmSolver) Solutions(ctx context.Context, p sudoku.Puzzle) iter.Seq2[sudoku.Grid, error] {
	return func(yield func(sudoku.Grid, error) bool) {
		wanted := true
		if _, err := s.search(ctx, p, func(solution sudoku.Grid) bool {
			wanted = yield(solution, nil)
			return wanted
		}); err != nil && wanted {
			yield(nil, err)
		}
	}
}
