// Package sudokucmd is the command "dlx sudoku".
package sudokucmd

import (
	"github.com/spf13/cobra"

	"example.com/exactcover/cmd/internal/cli"
)

// New returns the command with its subcommands.
func New() *cobra.Command {
	return cli.Group(&cobra.Command{
		Use:   "sudoku",
		Short: "Solve, count, check, convert and generate Sudoku puzzles",
		Example: `  dlx sudoku check puzzles.txt
  dlx sudoku solve --backend dlx --stats hard`,
	},
		// Solving.
		solveCommand(),
		countCommand(),
		candidatesCommand(),
		checkCommand(),
		verifyCommand(),
		crosscheckCommand(newRealSolver),
		traceCommand(),
		backendsCommand(),

		// Rating.
		rateCommand(),
		hintCommand(),

		// Converting.
		convertCommand(),

		// Generating.
		generateCommand(),
		minimizeCommand(),
		canonCommand(),
		shuffleCommand(),
	)
}
