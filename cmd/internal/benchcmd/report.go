package benchcmd

import (
	"context"
	"errors"

	"example.com/exactcover/cmd/internal/bench"
	"example.com/exactcover/cmd/internal/benchreport"
	"example.com/exactcover/cmd/internal/cli"
)

type reportFlags struct {
	svg       string
	baselines []string
	brief     bool
}

var reportCommand = cli.Command{
	Use:   "report [RESULTS ...]",
	Short: "Turn results into Markdown tables and a chart",
	Long: `Times are medians with 95% confidence intervals. Each solver is compared with a
baseline on the same set by the Mann-Whitney U test.`,
	Example: `  dlxbench report --svg chart.svg results.txt
  dlxbench run hard | dlxbench report --baseline gac`,
	Define: func(cmd *cli.Command) cli.Action {
		var f reportFlags
		cmd.Text(&f.svg, "svg", "chart the times, the guesses and the spread over puzzles in `FILE`")
		cli.List(cmd, &f.baselines, "baseline", nil, "compare with the first of these `NAMES` that a set has (default dlx,links,"+bench.OwnCommand+")")
		cmd.Switch(&f.brief, "brief", "write only the table of times for each job")
		return f.report
	},
}

func (f *reportFlags) report(ctx context.Context, run *cli.Run, args []string) error {
	sources, err := run.Sources(args)
	if err != nil {
		return err
	}
	var report benchreport.Report
	for _, source := range sources {
		file, err := source.Open(ctx)
		if err != nil {
			return err
		}
		if err := errors.Join(report.Read(file, source.Name), file.Close()); err != nil {
			return err
		}
	}
	if err := report.Summarize(f.baselines); err != nil {
		return err
	}
	if f.svg != "" {
		if err := run.WriteFile(f.svg, report.WriteChart); err != nil {
			return err
		}
	}
	if !run.JSON {
		report.WriteMarkdown(run.Out, f.brief)
		return nil
	}
	for _, warning := range report.Warnings() {
		run.Notef("warning: %s", warning)
	}
	for _, row := range report.Rows() {
		if err := run.WriteJSON(row); err != nil {
			return err
		}
	}
	return nil
}
