package covercmd

import (
	"context"
	"errors"
	"fmt"
	"math"

	"github.com/spf13/cobra"

	"example.com/exactcover/cmd/internal/cli"
	"example.com/exactcover/cover"
	"example.com/exactcover/dlx"
)

type countFlags struct {
	input  inputFlags
	solver solverFlags
	prefix prefixFlags
	limit  uint64
}

func countCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "count [FILE]",
		Short: "Count the solutions of a problem",
		Long: `Count the solutions of a problem.

The output is the count alone, of any size. It is ">=N" if --limit N was
reached, and ">=K", a tab and "timeout" if time ran out.`,
		Example: `  dlx cover model queens 12 | dlx cover count
  dlx cover count --limit 2 problem.dlx                  is the solution unique?
  dlx cover count --engine links --stats problem.dlx     measure Dancing Links`,
	}
	var f countFlags
	f.input.addTo(cmd)
	f.solver.addCountingTo(cmd)
	f.prefix.addTo(cmd)
	cmd.Flags().Var(cli.Range(&f.limit, 0, math.MaxUint64), "limit", "stop at `N` solutions (default: no limit)")
	return cli.Command(cmd, f.run)
}

type countRecord struct {
	Count   cover.Count  `json:"count"`
	Exact   bool         `json:"exact"`
	Timeout bool         `json:"timeout,omitempty"`
	Reason  string       `json:"reason,omitempty"`
	Stats   *statsRecord `json:"stats,omitempty"`
}

func (f *countFlags) run(ctx context.Context, run *cli.Run, args []string) error {
	f.input.KeepText = f.prefix.given()
	document, err := f.input.read(ctx, run, args)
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
	result := dlx.Result{Exact: true}
	if !s.hopeless {
		result, err = s.Count(ctx, f.limit, prefix...)
	}
	if result.Exact && result.Count.Is(0) {
		s.findObstacle(ctx)
	}
	defer s.summarize(result.Engine)

	record := countRecord{Count: result.Count, Exact: result.Exact, Stats: s.stats(result.Engine)}
	if s.obstacle != nil {
		record.Reason = s.obstacle.Error()
	}
	switch {
	case errors.Is(err, context.DeadlineExceeded):
		record.Timeout = true
		run.Raise(cli.TimedOut)
	case errors.Is(err, context.Canceled):
		run.Notef("interrupted after %s: that is not the count", describeCount(result.Count))
		return err
	case err != nil:
		return err
	}
	return record.write(run)
}

func (r countRecord) write(run *cli.Run) error {
	switch {
	case run.JSON:
		return run.WriteJSON(r)
	case r.Timeout:
		fmt.Fprintf(run.Out, ">=%s\ttimeout\n", r.Count)
	case !r.Exact:
		fmt.Fprintf(run.Out, ">=%s\n", r.Count)
	default:
		fmt.Fprintln(run.Out, r.Count)
	}
	return nil
}
