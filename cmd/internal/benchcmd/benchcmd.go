// Package benchcmd is the command dlxbench.
package benchcmd

import (
	"example.com/exactcover/cmd/internal/bench"
	"example.com/exactcover/cmd/internal/cli"
	"example.com/exactcover/cmd/internal/covercmd"
	"example.com/exactcover/cmd/internal/sudokucmd"
	"example.com/exactcover/sudoku"
	"example.com/exactcover/sudoku/crosscheck"
)

// New returns the command with its subcommands. The algorithms compete as backends do.
func New(algorithms ...bench.Algorithm) cli.Command {
	newSolver := func(settings sudoku.Settings) (crosscheck.Solver, error) { return sudoku.NewSolver(settings) }
	return newRoot(&contest{runFlags: runFlags{algorithms: algorithms}, newSolver: newSolver})
}

func newRoot(c *contest) cli.Command {
	return cli.Command{
		Use:   "dlxbench",
		Short: "Compare Sudoku backends, exact-cover engines and outside solvers",
		Long: `A program of your own joins them with "run --peer". For an algorithm in Go, see
package cmd/compare and the example in docs/comparing.md.`,
		Example: `  dlxbench run -o results.txt
  dlxbench report --svg chart.svg results.txt`,
		Commands: []cli.Command{
			runCommand(c),
			reportCommand,
			// This is timed beside peers where the dlx program is not installed.
			{Use: "dlx", Commands: []cli.Command{sudokucmd.Command, covercmd.Command}},
		},
	}
}
