// Package sudokucmd is the command "dlx sudoku".
//
// Each subcommand has a file of its name; count.go is a short one to start with.
// Package stream is the pipeline that they share, and puzzleline.go writes a puzzle as a result.
package sudokucmd

import (
	"example.com/exactcover/cmd/internal/cli"
)

// Command is the group with all its commands.
var Command = cli.Command{
	Use:   "sudoku",
	Short: "Solve, count, check, convert and generate Sudoku puzzles",
	Long: `Puzzles come from files, built-in sets or standard input, and their format is
detected: lines, grids of any size, Samurai, tables, JSON, ISS text, and the long
links of SudokuMaker and f-puzzles. A line or a link may be an argument too.`,
	Example: `  dlx sudoku check puzzles.txt
  dlx sudoku check 'https://sudokumaker.app/?puzzle=N4Ig...'
  dlx sudoku verify --answer-column response answers.jsonl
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
