// Package compare puts a Sudoku algorithm of your own beside the built-in ones.
// A program that calls [Main] is dlxbench with one more backend: the algorithm gets
// the same puzzles, its answers are verified, and its times come in Go's benchmark format.
package compare

import (
	"context"

	"example.com/exactcover/cmd/internal/bench"
	"example.com/exactcover/cmd/internal/benchcmd"
	"example.com/exactcover/cmd/internal/cli"
	"example.com/exactcover/sudoku"
)

// An Algorithm finds the solutions of a puzzle.
type Algorithm struct {
	// Name stands in the results and in --backends.
	Name string
	// Search calls found with each solution, until that returns false. It may change
	// p, and may use one grid for all solutions. It returns its number of guesses, or 0.
	// Unless it returns once ctx has ended, --timeout and Ctrl-C wait for the puzzle at hand.
	// With --threads, several searches run at once.
	Search func(ctx context.Context, p sudoku.Puzzle, found func(sudoku.Grid) bool) (guesses uint64)
	// Supports says which shapes Search takes. If it is nil, that is the classic 9x9 alone.
	Supports func(*sudoku.Shape) bool
}

// Main runs dlxbench with those arguments, such as os.Args[1:], and returns its exit status.
// Unless they name the solvers, the algorithms are compared with dlx and gac.
func Main(args []string, algorithms ...Algorithm) (status int) {
	var entries []bench.Algorithm
	for _, a := range algorithms {
		entries = append(entries, bench.Algorithm(a))
	}
	return cli.Main(benchcmd.New(entries...), args)
}
