package covercmd

import (
	"context"

	"example.com/exactcover/cmd/internal/cli"
	"example.com/exactcover/cover"
	"example.com/exactcover/dlx"
)

var simplifyCommand = cli.Command{
	Use:   "simplify [FILE]",
	Short: "Write a problem without its blocked options",
	Long: `An option is blocked if taking it would leave some primary item too few others.
The items, the costs and the solutions stay the same. If that shows there to be no
solution, no option is left. The other commands simplify by themselves, so this
is for handing a problem to another solver, or for seeing what is left of it.`,
	Example: `  dlx cover model polyomino 3x20 | dlx cover simplify -o smaller.dlx`,
	Define: func(cmd *cli.Command) cli.Action {
		var input inputFlags
		input.addInputTo(cmd)
		return func(ctx context.Context, run *cli.Run, args []string) error {
			document, err := input.read(ctx, run, args)
			if err != nil {
				return err
			}
			limited, cancel := cli.WithTimeout(ctx, run.Timeout)
			defer cancel()
			simpler, kept, err := dlx.Simplify(limited, document.Problem)
			if err != nil {
				return err
			}
			all := document.Problem.NumOptions()
			run.Notef("removed %s of %s", cli.Grouped(uint64(all-len(kept))), cli.Plural(all, "option"))
			return writeProblem(ctx, run, "", simpler, cover.Write)
		}
	},
}
