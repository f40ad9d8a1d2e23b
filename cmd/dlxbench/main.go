// Dlxbench compares Sudoku backends, exact-cover engines and outside solvers.
// Run "dlxbench help" for its commands.
package main

import (
	"os"

	"example.com/exactcover/cmd/internal/benchcmd"
	"example.com/exactcover/cmd/internal/cli"
)

func main() { os.Exit(cli.Main(benchcmd.New(), os.Args[1:])) }
