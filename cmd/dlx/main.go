// Dlx solves and counts Sudoku puzzles and exact-cover problems. Run "dlx help"
// for its commands.
package main

import (
	"os"
	"slices"

	"github.com/spf13/cobra"

	"example.com/exactcover/cmd/internal/cli"
	"example.com/exactcover/cmd/internal/covercmd"
	"example.com/exactcover/cmd/internal/sudokucmd"
)

func main() {
	os.Exit(cli.Main(cli.Group(&cobra.Command{
		Use:   "dlx",
		Short: "Solve and count Sudoku puzzles and exact-cover problems",
		Long: `Solve and count Sudoku puzzles and exact-cover problems.

Input is files, the names of built-in sets, or standard input. The exit status
is 0 for success, 1 for a negative answer, 2 for bad usage or bad input, 3 for a
timeout and 130 when interrupted.`,
		Example: `  dlx sudoku check hard                       check a built-in set for uniqueness
  dlx sudoku solve puzzles.txt                solve the puzzles in a file
  dlx cover model queens 8 | dlx cover count  count the ways to place 8 queens`,
	}, groupsFor(os.Args[1:])...)))
}

// groupsFor returns the groups of commands that the arguments can reach.
// To build them all would be a sixth of a short run.
func groupsFor(args []string) []*cobra.Command {
	if len(args) > 0 {
		switch args[0] {
		case "sudoku":
			return []*cobra.Command{sudokucmd.New()}
		case "cover":
			return []*cobra.Command{covercmd.New()}
		}
	}
	if slices.Equal(args, []string{"--version"}) {
		return nil
	}
	return []*cobra.Command{sudokucmd.New(), covercmd.New()}
}
