package sudoku

import (
	"errors"

	"example.com/exactcover/cover"
)

// A Result is what a search found.
type Result struct {
	// Count is the number of solutions found. It never exceeds the limit.
	Count cover.Count
	// Exact is true if the search was exhausted. If it reached the limit or was
	// stopped, Count is only a lower bound.
	Exact bool
	// Solution is the first solution found, and empty if there was none. A
	// backend that only counts leaves it empty.
	Solution Grid
	Stats    Stats
}

// Unique reports whether the puzzle is proved to have exactly one solution.
func (r *Result) Unique() bool { return r.Exact && r.Count.Is(1) }

// restart empties r for a search that fills it again, and keeps the work of both.
func (r *Result) restart(search func() error) error {
	spent := r.Stats
	*r = Result{Solution: r.Solution[:0]}
	err := search()
	r.Stats = r.Stats.plus(spent)
	return err
}

// recount follows a count that stopped early with another from the start. It
// keeps the first's solution, the work of both and the better lower bound.
func (r *Result) recount(count func(*Result) error) error {
	var next Result
	err := count(&next)
	if r.Exact, r.Stats = next.Exact, r.Stats.plus(next.Stats); next.Count.Cmp(r.Count) > 0 {
		r.Count = next.Count
	}
	return err
}

// ErrNotUnique is wrapped by the errors of the tools that need a puzzle with exactly one solution.
var ErrNotUnique = errors.New("the puzzle does not have exactly one solution")

// Stats measure the work of a search.
type Stats struct {
	// Guesses counts the branches tried while another branch remained: a choice
	// between k alternatives that are all tried is k-1 guesses.
	Guesses uint64
	// Nodes counts the nodes of the search tree. Backends that propagate many
	// placements in one node have few, so compare guesses across backends.
	Nodes uint64
}

func (s Stats) plus(t Stats) Stats { return Stats{s.Guesses + t.Guesses, s.Nodes + t.Nodes} }

// Progress describes a long count that is under way.
type Progress struct {
	// Count is the number of solutions so far.
	Count cover.Count
	// Fraction is about how much of the work is done, from 0 to 1. It starts
	// again if [Auto] changes its method.
	Fraction float64
}

// An Outcome is what [Solver.Count] would return for one puzzle of a batch.
type Outcome struct {
	Result
	Err error
}

// A Step is one placement on the way from the clues to a solution.
type Step struct {
	Cell  Cell
	Value Value
	// Guess is true if the backend chose it among several possibilities.
	Guess bool
}
