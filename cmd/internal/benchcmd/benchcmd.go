// Package benchcmd is the command dlxbench.
package benchcmd

import (
	"github.com/spf13/cobra"

	"example.com/exactcover/cmd/internal/bench"
	"example.com/exactcover/cmd/internal/cli"
	"example.com/exactcover/cmd/internal/covercmd"
	"example.com/exactcover/cmd/internal/sudokucmd"
	"example.com/exactcover/sudoku"
)

// New returns the command with its subcommands. The algorithms compete as backends do.
func New(algorithms ...bench.Algorithm) *cobra.Command {
	return newRoot(func(settings sudoku.Settings) (bench.Solver, error) { return sudoku.NewSolver(settings) }, algorithms...)
}

func newRoot(newSolver func(sudoku.Settings) (bench.Solver, error), algorithms ...bench.Algorithm) *cobra.Command {
	return cli.Group(&cobra.Command{
		Use:   "dlxbench",
		Short: "Compare Sudoku backends, exact-cover engines and outside solvers",
		Example: `  dlxbench run -o results.txt
  dlxbench report --svg chart.svg results.txt`,
	},
		runCommand(newSolver, algorithms),
		reportCommand(),
		// This is timed beside peers where the dlx program is not installed.
		cli.Group(&cobra.Command{Use: "dlx", Hidden: true}, sudokucmd.New(), covercmd.New()),
	)
}
