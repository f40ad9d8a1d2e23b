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
			Long:    "A row and its reverse are two solutions.",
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
		return writeModel(ctx, run, fmt.Sprintf(title, n), func() (*cover.Problem, error) { return build(n) })
	})
}

// writeModel waits for build until time is up. A build that is given
// up on holds only memory, and ends with the process.
func writeModel(ctx context.Context, run *cli.Run, title string, build func() (*cover.Problem, error)) error {
	ctx, cancel := cli.WithTimeout(ctx, run.Timeout)
	defer cancel()
	var p *cover.Problem
	done := make(chan error, 1)
	go func() {
		done <- cli.Guard(func() (err error) {
			p, err = build()
			return err
		})
	}()
	select {
	case <-ctx.Done():
		return ctx.Err()
	case err := <-done:
		if err != nil {
			return err
		}
	}
	return writeProblem(ctx, run, title, p, cover.Write)
}
