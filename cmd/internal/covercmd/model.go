package covercmd

import (
	"context"
	"fmt"

	"example.com/exactcover/cmd/internal/cli"
	"example.com/exactcover/cover"
	"example.com/exactcover/cover/model"
)

var modelCommand = cli.Command{
	Use:   "model",
	Short: "Write a classic puzzle as an exact-cover problem",
	Example: `  dlx cover model queens 8 | dlx cover count
  dlx cover model langford 7 -o langford7.dlx
  dlx cover model polyomino board.txt --pieces dominoes`,
	Commands: []cli.Command{
		{
			Use:     "queens N",
			Short:   "N queens on an N by N board, no two attacking",
			Example: "  dlx cover model queens 8 | dlx cover count",
			Define:  ofOrder(model.Queens, "%d queens"),
		},
		{
			Use:     "langford N",
			Short:   "1, 1, ..., N, N in a row, with k numbers between the two k's",
			Long:    "Arrange 1, 1, ..., N, N in a row, with k numbers between the two k's.\nA row and its reverse are two solutions.",
			Example: "  dlx cover model langford 7 | dlx cover count",
			Define:  ofOrder(model.Langford, "Langford pairs of order %d; a row and its reverse both count"),
		},
		polyominoCommand,
	},
}

// ofOrder defines a command that writes a model which depends on one number.
func ofOrder(build func(n int) (*cover.Problem, error), title string) func(*cli.Command) cli.Action {
	return cli.NoFlags(func(ctx context.Context, run *cli.Run, args []string) error {
		n, err := cli.ParseNumber(args[0], 1, model.MaxOrder)
		if err != nil {
			return fmt.Errorf("bad size %q: %w", args[0], err)
		}
		ctx, cancel := cli.WithTimeout(ctx, run.Timeout)
		defer cancel()
		p, err := buildModel(ctx, func() (*cover.Problem, error) { return build(n) })
		if err != nil {
			return err
		}
		return writeProblem(ctx, run, fmt.Sprintf(title, n), p, cover.Write)
	})
}

// buildModel waits for build until ctx ends. A build that is given
// up on holds only memory, and ends with the process.
func buildModel(ctx context.Context, build func() (*cover.Problem, error)) (*cover.Problem, error) {
	var p *cover.Problem
	done := make(chan error, 1)
	go func() {
		done <- cli.Guard(func() (err error) {
			p, err = build()
			return err
		})
	}()
	select {
	case err := <-done:
		return p, err
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}
