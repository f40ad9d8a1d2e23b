// Package crosscheck gives the same puzzles to several solvers, verifies every
// solution against the clues and the rules, and compares the counts.
package crosscheck

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"iter"
	"slices"

	"example.com/exactcover/cover"
	"example.com/exactcover/sudoku"
)

// A Solver is what is checked: a [sudoku.Solver], or one of your own that keeps its contract.
// If it has a method like [sudoku.Solver.CountsOnly] that says so, only its counts are checked.
type Solver interface {
	CountBatch(ctx context.Context, outcomes []sudoku.Outcome, puzzles []sudoku.Puzzle, limit uint64) ([]sudoku.Outcome, error)
	Solutions(ctx context.Context, p sudoku.Puzzle) iter.Seq2[sudoku.Grid, error]
}

// An Answer is what one solver made of one puzzle.
type Answer struct {
	// Outcome is the solver's own. If its error wraps [sudoku.ErrUnsupported], the
	// solver has no say on this puzzle. After a timeout, its count is a lower bound.
	sudoku.Outcome
	// Fault says what is wrong with the answer by itself, if anything is.
	Fault error
}

// A Comparison holds the answers to one puzzle, in the order of the solvers.
type Comparison []Answer

// Agree reports whether no answer has a fault and one count fits them all.
func (c Comparison) Agree() bool {
	for _, a := range c {
		exceeds := func(other Answer) bool { return other.Count.Cmp(a.Count) > 0 }
		if a.Fault != nil || a.Exact && slices.ContainsFunc(c, exceeds) {
			return false
		}
	}
	return true
}

// Compare has each solver count the solutions of each puzzle up to limit, where
// 0 is no limit, and returns a comparison for each puzzle. If ctx ends it returns only its error.
func Compare(ctx context.Context, solvers []Solver, puzzles []sudoku.Puzzle, limit uint64) ([]Comparison, error) {
	comparisons := make([]Comparison, len(puzzles))
	for i := range comparisons {
		comparisons[i] = make(Comparison, len(solvers))
	}
	for s, solver := range solvers {
		outcomes, err := solver.CountBatch(ctx, nil, puzzles, limit)
		if err != nil {
			return nil, err
		}
		if len(outcomes) != len(puzzles) {
			return nil, fmt.Errorf("solver %d gave %d outcomes for %d puzzles", s, len(outcomes), len(puzzles))
		}
		counter, ok := solver.(interface{ CountsOnly() bool })
		lists := !ok || !counter.CountsOnly()
		for i, outcome := range outcomes {
			answer := Answer{Outcome: outcome, Fault: findFault(puzzles[i], outcome, limit, lists)}
			// A batch shows only the first solution.
			if lists && answer.Fault == nil && answer.Err == nil && outcome.Count.Cmp(cover.CountOf(1)) > 0 {
				answer.checkList(solver.Solutions(ctx, puzzles[i]), puzzles[i])
			}
			if err := ctx.Err(); err != nil {
				return nil, err
			}
			comparisons[i][s] = answer
		}
	}
	return comparisons, nil
}

func findFault(p sudoku.Puzzle, o sudoku.Outcome, limit uint64, lists bool) error {
	_, clash := errors.AsType[*sudoku.ClashError](o.Err)
	switch {
	case errors.Is(o.Err, sudoku.ErrUnsupported):
		return nil
	case clash && p.Validate() == nil:
		return fmt.Errorf("there is no clash of %w", o.Err)
	case o.Err != nil && !clash && !errors.Is(o.Err, context.DeadlineExceeded):
		return o.Err
	case limit > 0 && o.Count.Cmp(cover.CountOf(limit)) > 0:
		return errors.New("counted past the limit")
	case o.Err == nil && !o.Exact && (limit == 0 || !o.Count.Is(limit)):
		return errors.New("stopped before the limit")
	case (o.Count.Is(0) || !lists) && len(o.Solution) == 0:
		return nil
	case o.Count.Is(0):
		return errors.New("gave a solution but counted none")
	}
	return p.Verify(o.Solution)
}

// checkList holds the solutions that a solver lists against its count.
func (a *Answer) checkList(solutions iter.Seq2[sudoku.Grid, error], p sudoku.Puzzle) {
	const maxRemembered = 1 << 18 // cells, which bounds the memory spent on finding repeats
	seen := map[string]bool{}
	var listed uint64
	for solution, err := range solutions {
		if errors.Is(err, context.DeadlineExceeded) {
			a.Err = err
			return
		}
		if a.Fault = cmp.Or(err, p.Verify(solution)); a.Fault != nil {
			return
		}
		if seen[string(solution)] {
			a.Fault = fmt.Errorf("listed %v twice", solution)
			return
		}
		if len(seen)*len(solution) < maxRemembered {
			seen[string(solution)] = true
		}
		if a.Count.Is(listed) {
			a.Fault = fmt.Errorf("counted %v solutions but listed more", a.Count)
			return
		}
		if listed++; a.Count.Is(listed) && !a.Exact {
			return
		}
	}
	if !a.Count.Is(listed) {
		a.Fault = fmt.Errorf("counted %v solutions but listed %d", a.Count, listed)
	}
}
