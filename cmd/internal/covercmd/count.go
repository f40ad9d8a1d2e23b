package covercmd

import (
	"context"
	"errors"
	"fmt"
	"math"

	"example.com/exactcover/cmd/internal/cli"
	"example.com/exactcover/cover"
	"example.com/exactcover/dlx"
	"example.com/exactcover/dlx/symmetry"
)

type countFlags struct {
	searchFlags
	limit    uint64
	distinct bool
}

var countCommand = cli.Command{
	Use:   "count [FILE]",
	Short: "Count the solutions of a problem",
	Long: `The output is the count alone, of any size. It is ">=N" if --limit N was
reached, and ">=K", a tab and "timeout" if time ran out.

--per-option prints a line for each option instead: the number of solutions
that hold it, a tab, and the option.

--distinct counts as one the solutions that a symmetry turns into each other.
The file must declare its symmetries, as those from "dlx cover model" do.`,
	Example: `  dlx cover model queens 12 | dlx cover count
  dlx cover count --limit 2 problem.dlx                  is the solution unique?
  dlx cover count --per-option problem.dlx               which options are forced?
  dlx cover model queens 8 | dlx cover count --distinct  up to turns and mirrors
  dlx cover count --engine links --stats problem.dlx     measure Dancing Links`,
	Define: func(cmd *cli.Command) cli.Action {
		var f countFlags
		var perOption bool
		f.addInputTo(cmd)
		f.addEngineTo(cmd)
		f.addMemoTo(cmd)
		f.addPrefixTo(cmd)
		cli.Number(cmd, &f.limit, "limit", 0, math.MaxUint64, "stop at `N` solutions (default: no limit)")
		cmd.Switch(&perOption, "per-option", "say for each option how many solutions hold it")
		cmd.Switch(&f.distinct, "distinct", "count up to the symmetries that the file declares")
		cmd.Exclusive("per-option", "limit")
		for _, other := range []string{"per-option", "take", "exclude"} {
			cmd.Exclusive("distinct", other)
		}
		return func(ctx context.Context, run *cli.Run, args []string) error {
			if f.KeepText = perOption; perOption {
				return f.action(printPerOption)(ctx, run, args)
			}
			return f.action(f.count)(ctx, run, args)
		}
	},
}

type countRecord struct {
	Count      cover.Count  `json:"count"`
	Exact      bool         `json:"exact"`
	Symmetries int          `json:"symmetries,omitempty"`
	Timeout    bool         `json:"timeout,omitempty"`
	Reason     string       `json:"reason,omitempty"`
	Stats      *statsRecord `json:"stats,omitempty"`
}

func (f *countFlags) count(ctx context.Context, s *search) (err error) {
	if symmetries, err := s.Problem.Symmetries(); f.distinct && err == nil && len(symmetries) == 0 {
		return errors.New(`--distinct: the file declares no symmetries; those from "dlx cover model" do`)
	}
	run := s.run
	result := symmetry.Result{Result: dlx.Result{Exact: true}}
	switch {
	case s.hopeless:
	case f.distinct:
		result, err = symmetry.Count(ctx, s.Problem, f.limit, s.settings)
		s.otherWork = result.Stats
	default:
		result.Result, err = s.Count(ctx, f.limit, s.prefix...)
	}
	if result.Exact && result.Count.Is(0) {
		s.findObstacle(ctx)
	}
	if run.Stats && result.Order > 0 {
		defer run.Notef("%d symmetries, with the identity", result.Order)
	}
	defer s.summarize(result.Engine)

	record := countRecord{Count: result.Count, Exact: result.Exact, Symmetries: result.Order, Stats: s.stats(result.Engine)}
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
		return adviseOnMemory(err)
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

func adviseOnMemory(err error) error {
	if errors.Is(err, dlx.ErrMemory) {
		return fmt.Errorf("%w; raise --memo-size, or use --engine auto, which then searches", err)
	}
	return err
}

type optionCountRecord struct {
	Count  cover.Count  `json:"count"`
	Option string       `json:"option"`
	ID     cover.Option `json:"id"`
	Total  cover.Count  `json:"total"`
}

// printPerOption prints nothing if it is cut short.
func printPerOption(ctx context.Context, s *search) (err error) {
	result := dlx.OptionCounts{Counts: make([]cover.Count, s.Problem.NumOptions())}
	if !s.hopeless {
		result, err = s.CountPerOption(ctx, s.prefix...)
	}
	if err == nil && result.Total.Is(0) {
		s.findObstacle(ctx)
	}
	defer s.summarize(result.Engine)
	if errors.Is(err, context.DeadlineExceeded) {
		return cli.Exit(cli.TimedOut, errors.New("timed out before any count was known"))
	}
	s.run.HideProgress()
	for i, count := range result.Counts {
		if option := cover.Option(i); !s.run.JSON {
			fmt.Fprint(s.run.Out, count, "\t", s.line(option))
		} else if err := s.run.WriteJSON(optionCountRecord{count, s.OptionText(option), option, result.Total}); err != nil {
			return err
		}
	}
	return adviseOnMemory(err)
}
