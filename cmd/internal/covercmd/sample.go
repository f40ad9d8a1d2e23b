package covercmd

import (
	"context"
	"math"
	"math/rand/v2"

	"example.com/exactcover/cmd/internal/cli"
)

type sampleFlags struct {
	printFlags
	number int
	seed   uint64
}

var sampleCommand = cli.Command{
	Use:   "sample [FILE]",
	Short: "Print solutions drawn at random",
	Long: `Print solutions drawn at random, as "dlx cover solve" prints them.

Every solution is equally likely in each draw, so the same one may come twice.
That takes as long as counting them a few times. The exit status is 1 if there
is none.`,
	Example: `  dlx cover model polyomino 12x12 --pieces L3:any | dlx cover sample --picture
  dlx cover sample -n 1000 --seed 7 --json problem.dlx`,
	Define: func(cmd *cli.Command) cli.Action {
		f := sampleFlags{number: 1}
		f.solver.addMemoTo(cmd)
		f.addTo(cmd)
		cli.Number(cmd, &f.number, "number", 1, math.MaxInt32, "draw `N` solutions").Short = 'n'
		cli.Number(cmd, &f.seed, "seed", 0, math.MaxUint64, "make the draws that follow from seed `N` (default: a random one)")
		cmd.Exclusive("picture", "svg", "json")
		return func(ctx context.Context, run *cli.Run, args []string) error {
			if !cmd.Given("seed") {
				f.seed = uint64(rand.Uint32()) // short enough to type
				if run.Stats {
					run.Notef("seed %d", f.seed)
				}
			}
			return f.run(ctx, run, args, f.printSamples)
		}
	},
}

func (f *sampleFlags) printSamples(ctx context.Context, s *search, out printer) (found uint64, _ error) {
	for solution, err := range s.Samples(ctx, f.number, f.seed, s.prefix...) {
		if err != nil {
			return found, adviseOnMemory(err)
		}
		if err := out.print(solution); err != nil {
			return found, err
		}
		found++
	}
	return found, nil
}
