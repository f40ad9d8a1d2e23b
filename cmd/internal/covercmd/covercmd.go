// Package covercmd is the command "dlx cover".
package covercmd

import (
	"github.com/spf13/cobra"

	"example.com/exactcover/cmd/internal/cli"
)

// New returns the command with its subcommands.
func New() *cobra.Command {
	return cli.Group(&cobra.Command{
		Use:   "cover",
		Short: "Count, solve, estimate and model exact-cover problems",
		Long: `Count, solve, estimate and model exact-cover problems.

A problem is a text file in the format of Knuth's DLX programs: a line of items,
the secondary ones after a "|", and then one option a line.

  | a comment
  a 2|b 0:3|c | x y
  a b x:red
  b c x:red |5

Here b is wanted twice and c up to three times, x has a colour, and the second
option costs 5. The aaw/cover dialect and 0/1 matrices are read too.`,
		Example: `  dlx cover model queens 8 | dlx cover count
  dlx cover model polyomino 6x10 | dlx cover solve --picture
  dlx cover split --shards 100 -o plan problem.dlx`,
	},
		countCommand(),
		solveCommand(),
		estimateCommand(),
		modelCommand(),
		splitCommand(),
		runCommand(),
		mergeCommand(),
	)
}
