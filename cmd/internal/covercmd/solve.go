package covercmd

import (
	"context"
	"math"
	"slices"

	"example.com/exactcover/cmd/internal/cli"
	"example.com/exactcover/cover"
)

// maxCheapest bounds --cheapest, as that many solutions are held in memory.
const maxCheapest = 1_000_000

type solveFlags struct {
	printer
	all      bool
	limit    uint64
	cheapest int
}

var solveCommand = cli.Command{
	Use:   "solve [FILE]",
	Short: "Print one solution, all of them, or the cheapest",
	Long: `A solution is its options, one a line as the file has them, and a blank line.
The exit status is 1 if there is none. If --cheapest runs out of time, it prints
the best solutions that it has, and a lower bound on the cost; the status is 3.

--picture and --svg draw a packing instead: any problem whose cells are items
named like r1c2, like 1,2 or like 12.`,
	Example: `  dlx cover model queens 8 | dlx cover solve
  dlx cover solve --all --json problem.dlx
  dlx cover solve --cheapest 3 problem.dlx
  dlx cover solve --cheapest 1 --timeout 10s --take 'Mon Ann' --exclude 'Tue Bo' rota.dlx
  dlx cover model polyomino 6x10 | dlx cover solve --picture
  dlx cover model polyomino 3x20 | dlx cover solve --all --svg -o sheet.svg`,
	Define: func(cmd *cli.Command) cli.Action {
		var f solveFlags
		f.addTo(cmd)
		cmd.Switch(&f.all, "all", "print every solution")
		cli.Number(cmd, &f.limit, "limit", 0, math.MaxUint64, "print up to `N` solutions; 0 is no limit")
		cli.Number(cmd, &f.cheapest, "cheapest", 1, maxCheapest, "print the `K` solutions of least cost, cheapest first")
		cmd.Exclusive("cheapest", "all")
		cmd.Exclusive("cheapest", "limit")
		return f.printing(func(ctx context.Context, s *search) error {
			if f.cheapest > 0 {
				return f.printCheapest(ctx, s)
			} else if !f.all && !cmd.Given("limit") {
				f.limit = 1
			}
			return f.printSolutions(ctx, s)
		})
	},
}

// printSolutions sorts the options of each, so that it prints alike whichever engine found it.
func (f *solveFlags) printSolutions(ctx context.Context, s *search) error {
	if f.limit == 1 {
		// A search for just one may use restarts and learning, which a listing cannot.
		result, err := s.Count(ctx, 1, s.prefix...)
		if err != nil || result.Count.Is(0) {
			return err
		}
		return f.print(s, slices.Sorted(slices.Values(result.Solution)))
	}
	var sorted []cover.Option
	for solution, err := range s.Solutions(ctx, s.prefix...) {
		if err != nil {
			return err
		}
		sorted = append(sorted[:0], solution...)
		slices.Sort(sorted)
		if err := f.print(s, sorted); err != nil || f.printed == f.limit {
			return err
		}
	}
	return nil
}

// printCheapest prints the best that it has even if it is cut short.
func (f *solveFlags) printCheapest(ctx context.Context, s *search) error {
	s.cheapest = true
	ranking, stop := s.Cheapest(ctx, f.cheapest, s.prefix...)
	s.run.HideProgress()
	f.standing = &standingRecord{ranking.Exact, ranking.LowerBound, ranking.Gap()}
	var best cover.Cost
	for _, solution := range ranking.Solutions {
		if err := f.print(s, solution.Options); err != nil {
			return err
		}
		if best = ranking.Solutions[0].Cost; !s.run.JSON {
			s.run.Summaryf("solution %d costs %d", f.printed, solution.Cost)
		}
	}
	if !ranking.Exact {
		s.run.Notef("unfinished: %s", describeCosts(f.printed > 0, best, ranking.LowerBound, ranking.Gap()))
	}
	return stop
}
