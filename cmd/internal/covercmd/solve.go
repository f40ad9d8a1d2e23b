package covercmd

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"

	"example.com/exactcover/cmd/internal/cli"
	"example.com/exactcover/cover"
)

// maxCheapest bounds --cheapest, as that many solutions are held in memory.
const maxCheapest = 1_000_000

// printFlags are those of every command that prints solutions.
type printFlags struct {
	input        inputFlags
	solver       solverFlags
	prefix       prefixFlags
	picture, svg bool
}

func (f *printFlags) addTo(cmd *cli.Command) {
	f.input.KeepText = true
	f.input.addTo(cmd)
	f.solver.addTo(cmd)
	f.prefix.addTo(cmd)
	cmd.Switch(&f.picture, "picture", "draw each solution of a packing as text")
	cmd.Switch(&f.svg, "svg", "draw the solutions of a packing in one SVG image")
}

type solveFlags struct {
	printFlags
	all      bool
	limit    uint64
	cheapest int
}

var solveCommand = cli.Command{
	Use:   "solve [FILE]",
	Short: "Print one solution, all of them, or the cheapest",
	Long: `Print one solution, all of them, or the cheapest.

A solution is its options, one a line as the file has them, and a blank line.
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
		cmd.Exclusive("picture", "svg", "json")
		return func(ctx context.Context, run *cli.Run, args []string) error {
			if !f.all && !cmd.Given("limit") {
				f.limit = 1
			}
			if f.cheapest > 0 {
				return f.run(ctx, run, args, f.printCheapest)
			}
			return f.run(ctx, run, args, f.printSolutions)
		}
	},
}

// run reads the problem, and has print find its solutions.
func (f *printFlags) run(ctx context.Context, run *cli.Run, args []string, print func(context.Context, *search, printer) (found uint64, _ error)) error {
	document, err := f.input.read(ctx, run, args)
	if err != nil {
		return err
	}
	out, err := f.newPrinter(run, document)
	if err != nil {
		return err
	}
	prefix, err := f.prefix.decisions(document)
	if err != nil {
		return err
	}
	s, err := f.solver.newSearch(run, document.Problem, prefix...)
	if err != nil {
		return err
	}
	ctx, cancel := cli.WithTimeout(ctx, run.Timeout)
	defer cancel()
	var found uint64
	if !s.hopeless {
		found, err = print(ctx, s, out)
	}
	if err == nil && found == 0 {
		s.findObstacle(ctx)
	}
	err = errors.Join(err, out.finish())
	s.summarize("")
	switch {
	case errors.Is(err, context.DeadlineExceeded):
		return cli.Exit(cli.TimedOut, fmt.Errorf("timed out after printing %s", cli.Plural(found, "solution")))
	case err == nil && found == 0:
		run.Raise(cli.Negative)
		if s.obstacle == nil {
			run.Notef("no solution")
		}
	}
	return err
}

func (f *solveFlags) printSolutions(ctx context.Context, s *search, out printer) (found uint64, _ error) {
	if f.limit == 1 {
		// A search for just one may use restarts and learning, which a listing cannot.
		result, err := s.Count(ctx, 1, s.prefix...)
		if err != nil || result.Count.Is(0) {
			return 0, err
		}
		return 1, out.print(inFileOrder(nil, result.Solution))
	}
	var sorted []cover.Option
	for solution, err := range s.Solutions(ctx, s.prefix...) {
		if err != nil {
			return found, err
		}
		sorted = inFileOrder(sorted, solution)
		if err := out.print(sorted); err != nil {
			return found, err
		}
		if found++; found == f.limit {
			break
		}
	}
	return found, nil
}

// printCheapest prints the best that it has even if it is cut short.
func (f *solveFlags) printCheapest(ctx context.Context, s *search, out printer) (found uint64, _ error) {
	s.cheapest.Store(true)
	ranking, stop := s.Cheapest(ctx, f.cheapest, s.prefix...)
	s.hideProgress()
	if options, ok := out.(*optionPrinter); ok {
		options.standing = &standingRecord{ranking.Exact, ranking.LowerBound, ranking.Gap()}
	}
	var best cover.Cost
	for _, solution := range ranking.Solutions {
		if err := out.print(solution.Options); err != nil {
			return found, err
		}
		best = ranking.Solutions[0].Cost
		if found++; !s.run.JSON {
			s.run.Out.Flush()
			s.run.Notef("solution %d costs %d", found, solution.Cost)
		}
	}
	if !ranking.Exact {
		s.run.Notef("unfinished: %s", describeCosts(found > 0, best, ranking.LowerBound, ranking.Gap()))
	}
	return found, stop
}

// inFileOrder makes a solution print alike whichever engine found it.
func inFileOrder(buffer, solution []cover.Option) []cover.Option {
	buffer = append(buffer[:0], solution...)
	slices.Sort(buffer)
	return buffer
}
