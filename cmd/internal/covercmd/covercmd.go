// Package covercmd is the command "dlx cover".
package covercmd

import (
	"example.com/exactcover/cmd/internal/cli"
)

// Command is the group with all its commands.
var Command = cli.Command{
	Use:   "cover",
	Short: "Count, solve, estimate and model exact-cover problems",
	Long: `A problem is a text file in the format of Knuth's DLX programs: a line of items,
the secondary ones after a "|", and then one option a line.

  | a lunch
  soup 2|bread 0:3|olive | plate
  soup bread plate:blue
  bread olive plate:blue |4

Here bread is wanted twice and olive up to three times, the options must agree
on the colour of the plate, and the second costs 4.

The aaw/cover dialect, 0/1 matrices, "p ec" files and OR-Library's set
partitioning are read too, gzipped or not.`,
	Example: `  dlx cover model queens 8 | dlx cover count
  dlx cover model polyomino 6x10 | dlx cover solve --picture
  dlx cover split --shards 100 -o plan problem.dlx`,
	Commands: []cli.Command{
		countCommand,
		solveCommand,
		sampleCommand,
		estimateCommand,
		modelCommand,
		convertCommand,
		simplifyCommand,
		splitCommand,
		runCommand,
		mergeCommand,
	},
}
