package covercmd

import (
	"context"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"example.com/exactcover/cmd/internal/cli"
	"example.com/exactcover/cover"
	"example.com/exactcover/cover/model"
)

func modelCommand() *cobra.Command {
	return cli.Group(&cobra.Command{
		Use:   "model",
		Short: "Write a classic puzzle as an exact-cover problem",
		Example: `  dlx cover model queens 8 | dlx cover count
  dlx cover model langford 7 -o langford7.dlx
  dlx cover model polyomino board.txt --pieces dominoes`,
	},
		orderCommand(model.Queens, "%d queens", &cobra.Command{
			Use:     "queens N",
			Short:   "N queens on an N by N board, no two attacking",
			Example: "  dlx cover model queens 8 | dlx cover count",
		}),
		orderCommand(model.Langford, "Langford pairs of order %d; a row and its reverse both count", &cobra.Command{
			Use:     "langford N",
			Short:   "1, 1, ..., N, N in a row, with k numbers between the two k's",
			Long:    "Arrange 1, 1, ..., N, N in a row, with k numbers between the two k's.\nA row and its reverse are two solutions.",
			Example: "  dlx cover model langford 7 | dlx cover count",
		}),
		polyominoCommand(),
	)
}

// orderCommand makes cmd write a model that depends on one number.
func orderCommand(build func(n int) (*cover.Problem, error), title string, cmd *cobra.Command) *cobra.Command {
	cmd.Args = cobra.ExactArgs(1)
	return cli.Command(cmd, func(_ context.Context, run *cli.Run, args []string) error {
		var n int
		if err := cli.Range(&n, 1, model.MaxOrder).Set(args[0]); err != nil {
			return fmt.Errorf("bad size %q: %w", args[0], err)
		}
		p, err := build(n)
		if err != nil {
			return err
		}
		return writeModel(run, fmt.Sprintf(title, n), p)
	})
}

type modelRecord struct {
	Title   string `json:"title"`
	Items   int    `json:"items"`
	Options int    `json:"options"`
	Text    string `json:"text"`
}

func writeModel(run *cli.Run, title string, p *cover.Problem) error {
	if run.Stats {
		run.Notef("%s", describeSize(p))
	}
	if !run.JSON {
		fmt.Fprintf(run.Out, "| %s\n", cli.Safe(title))
		return cover.Write(run.Out, p)
	}
	var text strings.Builder
	if err := cover.Write(&text, p); err != nil {
		return err
	}
	return run.WriteJSON(modelRecord{title, p.NumItems(), p.NumOptions(), text.String()})
}
