package benchcmd

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"time"

	"golang.org/x/perf/benchfmt"

	"example.com/exactcover/cmd/internal/bench"
	"example.com/exactcover/cmd/internal/cli"
	"example.com/exactcover/sudoku"
	"example.com/exactcover/sudoku/crosscheck"
)

// A contest is one "dlxbench run".
type contest struct {
	runFlags
	newSolver func(sudoku.Settings) (crosscheck.Solver, error)
	run       *cli.Run
	peers     []bench.Program
}

func runCommand(c *contest) cli.Command {
	return cli.Command{
		Use:   "run [SET or FILE ...]",
		Short: "Time solvers on the same inputs, and write Go's benchmark format",
		Long: `With no arguments, all backends and engines are compared on the built-in sets,
in short samples that take about two minutes in all. Every answer is verified; a
wrong one gives the exit status 1. Running over --timeout is a result like any other.`,
		Example: `  dlxbench run -o results.txt
  dlxbench run --backends dlx,gac,simd hard puzzles.txt | benchstat -col /backend -
  dlxbench run --peer 'qqwing=qqwing --solve --one-line' hard | dlxbench report`,
		Define: func(cmd *cli.Command) cli.Action {
			c.addTo(cmd)
			return func(ctx context.Context, run *cli.Run, args []string) (err error) {
				c.run = run
				if err := c.validate(); err != nil {
					return err
				}
				if c.peers, err = parsePeers(c.peerSpecs); err != nil {
					return err
				}
				if len(args) == 0 {
					args = c.tour(cmd)
				}
				if err = c.hold(ctx, args); errors.Is(err, bench.ErrWrong) {
					return cli.Exit(cli.Negative, err)
				}
				return err
			}
		},
	}
}

func (c *contest) hold(ctx context.Context, args []string) error {
	start := time.Now()
	c.run.ShowProgress(func() cli.Progress { return cli.Progress{Text: "preparing"} })
	heats, err := c.loadHeats(ctx, args)
	if err != nil {
		return err
	}
	dir, err := os.MkdirTemp("", "dlxbench")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)

	var config []benchfmt.Config
	defer func() { c.endConfig(config) }()
	results := benchfmt.NewWriter(c.run.Out)
	c.run.ShowProgress(nil) // afresh, so that the time left leaves out the preparing
	entries := 0
	for i, h := range heats {
		contenders, err := c.runHeat(ctx, h, dir, func(text string, fraction float64) {
			c.run.SetProgress(cli.Progress{Text: text, Fraction: (float64(i) + fraction) / float64(len(heats))})
		})
		if err != nil {
			return err
		}
		if i == 0 && !c.run.JSON {
			// A line number is found once for all samples, so benchstat must not test it.
			fmt.Fprintf(c.run.Out, "Unit %s assume=exact\n", bench.SlowestLine)
		}
		config = c.describe(h)
		if err := c.write(results, config, contenders); err != nil {
			return err
		}
		c.noteTroubles(contenders)
		entries += len(contenders)
		heats[i] = nil
	}
	c.run.Notef("%s on %s in %s", cli.Plural(entries, "benchmark"), cli.Plural(len(heats), "set"), cli.Elapsed(time.Since(start)))
	return nil
}

func (c *contest) runHeat(ctx context.Context, h *heat, dir string, report func(string, float64)) ([]*bench.Contender, error) {
	report(h.name, 0)
	if h.puzzles != nil {
		if err := h.puzzles.Prepare(ctx, c.plan.Budget); err != nil {
			return nil, err
		}
	}
	contenders := h.contenders
	if len(c.peers) > 0 {
		processes, err := c.enterPrograms(ctx, h, dir)
		if err != nil {
			return nil, err
		}
		contenders = slices.Concat(contenders, processes)
	}
	numberTwins(contenders)
	turn, turns := 0, len(contenders)*(c.plan.Samples+1)
	return contenders, bench.Measure(ctx, c.plan, contenders, func(next *bench.Contender) {
		report(h.name+" by "+next.Name, float64(turn)/float64(turns))
		turn++
	})
}

// numberTwins tells apart a solver that is compared with itself.
func numberTwins(contenders []*bench.Contender) {
	seen := map[string]int{}
	for _, c := range contenders {
		key := fmt.Sprint(c.Job, c.Name, c.Threads)
		if seen[key]++; seen[key] > 1 {
			c.Name = fmt.Sprintf("%s#%d", c.Name, seen[key])
		}
	}
}

func (c *contest) noteTroubles(contenders []*bench.Contender) {
	if i := slices.IndexFunc(contenders, (*bench.Contender).IsDisturbed); i >= 0 {
		c.run.Notef("warning: the run on %s was disturbed: the wall time of %s is well above its CPU time; measure again on a quiet machine", contenders[i].Set, contenders[i].Name)
	}
	for _, one := range contenders {
		if errors.Is(one.Err, context.DeadlineExceeded) {
			c.run.Notef("%s on %s: over the budget of %s a pass: allow more with --timeout, or take fewer puzzles with --puzzles", one.Name, one.Set, c.plan.Budget)
		} else if one.Err != nil {
			c.run.Notef("%s on %s: %v", one.Name, one.Set, one.Err)
			c.run.Raise(cli.Negative)
		}
	}
}
