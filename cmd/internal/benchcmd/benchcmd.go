// Package benchcmd is the command dlxbench.
package benchcmd

import (
	"example.com/exactcover/cmd/internal/bench"
	"example.com/exactcover/cmd/internal/cli"
	"example.com/exactcover/cmd/internal/covercmd"
	"example.com/exactcover/cmd/internal/sudokucmd"
	"example.com/exactcover/sudoku"
)

// New returns the command with its subcommands. The algorithms compete as backends do.
func New(algorithms ...bench.Algorithm) cli.Command {
	return newRoot(func(settings sudoku.Settings) (bench.Solver, error) { return sudoku.NewSolver(settings) }, algorithms...)
}

func newRoot(newSolver func(sudoku.Settings) (bench.Solver, error), algorithms ...bench.Algorithm) cli.Command {
	return cli.Command{
		Use:   "dlxbench",
		Short: "Compare Sudoku backends, exact-cover engines and outside solvers",
		Example: `  dlxbench run -o results.txt
  dlxbench report --svg chart.svg results.txt`,
		Commands: []cli.Command{
			runCommand(newSolver, algorithms),
			reportCommand,
			// This is timed beside peers where the dlx program is not installed.
			{Use: "dlx", Commands: []cli.Command{sudokucmd.Command, covercmd.Command}},
		},
	}
}
