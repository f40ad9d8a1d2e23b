// Package sudokucmd is the command "dlx sudoku".
//
// Each subcommand has a file of its name; count.go is a short one to start with.
// Package stream hands it the records in batches. The other files are what the commands share:
//
//   - search.go solves a batch, and solo.go gives one long search all the threads.
//   - answer.go and findings.go hold what is said about a record; picture.go and
//     puzzleline.go are further ways to write it.
//
// A few serve one or two subcommands: booklet.go is for convert, disagreement.go
// for crosscheck, series.go for generate, and extras.go for the flag --with.
package sudokucmd

import (
	"example.com/exactcover/cmd/internal/cli"
)

// Command is the group with all its commands.
var Command = cli.Command{
	Use:   "sudoku",
	Short: "Solve, count, check, convert and generate Sudoku puzzles",
	Example: `  dlx sudoku check puzzles.txt
  dlx sudoku solve --backend dlx --stats hard`,
	Commands: []cli.Command{
		// Solving.
		solveCommand,
		countCommand,
		estimateCommand,
		candidatesCommand,
		checkCommand,
		verifyCommand,
		crosscheckCommand,
		traceCommand,
		backendsCommand,

		// Rating.
		rateCommand,
		hintCommand,

		// Converting.
		convertCommand,

		// Generating.
		generateCommand,
		minimizeCommand,
		canonCommand,
		shuffleCommand,
	},
}
