// Dlx solves and counts Sudoku puzzles and exact-cover problems. Run "dlx help"
// for its commands.
package main

import (
	"os"

	"example.com/exactcover/cmd/internal/cli"
	"example.com/exactcover/cmd/internal/covercmd"
	"example.com/exactcover/cmd/internal/sudokucmd"
)

func main() { os.Exit(cli.Main(root, os.Args[1:])) }

var root = cli.Command{
	Use:   "dlx",
	Short: "Solve and count Sudoku puzzles and exact-cover problems",
	Long: `Input is files, the names of built-in sets, or standard input. The exit status
is 0 for success, 1 for a negative answer, 2 for bad usage or bad input, 3 for a
timeout and 130 when interrupted.`,
	Example: `  dlx sudoku check hard                       check a built-in set for uniqueness
  dlx sudoku solve puzzles.txt                solve the puzzles in a file
  dlx cover model queens 8 | dlx cover count  count the ways to place 8 queens`,
	Commands: []cli.Command{sudokucmd.Command, covercmd.Command},
}
