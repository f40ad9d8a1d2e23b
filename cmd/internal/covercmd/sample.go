package covercmd

import (
	"context"
	"math"

	"example.com/exactcover/cmd/internal/cli"
)

var sampleCommand = cli.Command{
	Use:   "sample [FILE]",
	Short: "Print solutions drawn at random",
	Long: `Every solution is equally likely in each draw, so the same one may come twice.
That takes as long as counting them a few times. The exit status is 1 if there
is none. Solutions are printed as by "dlx cover solve".`,
	Example: `  dlx cover model polyomino 12x12 --pieces L3:any | dlx cover sample --picture
  dlx cover sample -n 1000 --seed 7 --json problem.dlx`,
	Define: func(cmd *cli.Command) cli.Action {
		p, number, seed := new(printer), 1, cli.RandomSeed(cmd, "draws")
		p.addTo(cmd)
		p.addMemoTo(cmd)
		cli.Number(cmd, &number, "number", 1, math.MaxInt32, "draw `N` solutions").Short = 'n'
		return p.printing(func(ctx context.Context, s *search) error {
			if s.run.Stats && !cmd.Given("seed") {
				s.run.Notef("seed %d", *seed)
			}
			for solution, err := range s.Samples(ctx, number, *seed, s.prefix...) {
				if err != nil {
					return adviseOnMemory(err)
				} else if err := p.print(s, solution); err != nil {
					return err
				}
			}
			return nil
		})
	},
}
