// Package sudokucmd is the command "dlx sudoku".
//
// Each subcommand has a file of its name; count.go is a short one to start with.
// The other files are what they share, in the order that a record meets them:
//
//   - flags.go and input.go read the sources into batches of records.
//   - pipeline.go hands the batches to threads and writes their output in order;
//     batchsize.go says how many records a batch holds.
//   - search.go solves a batch, and solo.go gives one long search all the threads.
//   - answer.go and findings.go hold what is said about a record; picture.go,
//     columns.go and puzzleline.go are ways to write it.
//   - tally.go adds up the verdicts for the summary and the exit status.
//
// A few serve one or two subcommands: booklet.go is for convert, disagreement.go
// for crosscheck, series.go for generate, and extras.go for the flag --with.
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
