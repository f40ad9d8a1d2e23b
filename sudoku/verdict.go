package sudoku

import (
	"context"
	"errors"
	"fmt"
	"slices"
)

// A Verdict says whether a puzzle is proper: whether it has exactly one solution.
type Verdict string

// The verdicts.
const (
	Unique     Verdict = "unique"
	Mismatch   Verdict = "mismatch" // unique, but the solution is not the stated one
	Multiple   Verdict = "multiple"
	NoSolution Verdict = "none"
	Invalid    Verdict = "invalid" // two clues clash
	TimedOut   Verdict = "timeout"
)

// Check returns the verdict on p and the solution that is stated for it, which
// may be nil, or leave out the extra cells. The result is that of [Solver.Count] with a limit of 2.
func (s *Solver) Check(ctx context.Context, p Puzzle, stated Grid) (Verdict, Result, error) {
	var outcome Outcome
	outcome.Result, outcome.Err = s.Count(ctx, p, 2)
	if grid := len(stated); grid > 0 && len(outcome.Solution) > grid && grid == p.Shape.gridCells {
		stated = slices.Concat(stated, outcome.Solution[grid:])
	}
	verdict, err := outcome.Verdict(stated)
	return verdict, outcome.Result, err
}

// Verdict is [Solver.Check] for the outcome of a count. It fails with the
// outcome's error if that is neither a clash nor a timeout, and if the count
// stopped at the first solution.
func (o *Outcome) Verdict(stated Grid) (Verdict, error) {
	_, clashed := errors.AsType[*ClashError](o.Err)
	switch {
	case clashed:
		return Invalid, nil
	case errors.Is(o.Err, context.DeadlineExceeded):
		return TimedOut, nil
	case o.Err != nil:
		return "", o.Err
	case o.Count.Is(0):
		return NoSolution, nil
	case !o.Count.Is(1):
		return Multiple, nil
	case !o.Exact:
		return "", errors.New("a count with a limit of 1 cannot tell whether a puzzle is unique")
	case stated != nil && len(o.Solution) == 0:
		return "", fmt.Errorf("%w backend: it only counts, so it cannot judge a stated solution", ErrUnsupported)
	case stated != nil && !slices.Equal(stated, o.Solution):
		return Mismatch, nil
	}
	return Unique, nil
}
