package covercmd

import (
	"context"
	"errors"
	"fmt"
	"math"
	"time"

	"example.com/exactcover/cmd/internal/cli"
	"example.com/exactcover/dlx"
)

type estimateFlags struct {
	searchFlags
	probing dlx.EstimateSettings
}

var estimateCommand = cli.Command{
	Use:   "estimate [FILE]",
	Short: "Estimate the solutions, and the nodes and time that a count would take",
	Long: `Random probes of the search tree give each figure and its 95% interval. The time
is for this machine, without memoising. If the probes disagree too much, or meet
no solution, there is no interval and the figure may be far too low: try more
probes. A small tree is counted exactly instead.`,
	Example: `  dlx cover model queens 20 | dlx cover estimate
  dlx cover estimate --probes 100000 --seed 7 problem.dlx`,
	Define: func(cmd *cli.Command) cli.Action {
		var f estimateFlags
		f.addInputTo(cmd)
		f.addEngineTo(cmd)
		cli.Number(cmd, &f.probing.Probes, "probes", 2, math.MaxInt32, "make `N` probes (default: about a second's worth)")
		cli.Number(cmd, &f.probing.Seed, "seed", 0, math.MaxUint64, "seed the probes with `N`")
		return f.action(f.estimate)
	},
}

type intervalRecord struct {
	Mean float64 `json:"mean"`
	// These are null if the probes support no interval.
	Low  *float64 `json:"low"`
	High *float64 `json:"high"`
}

func recordOf(i dlx.Interval) intervalRecord {
	if !i.Bounded() {
		return intervalRecord{Mean: i.Mean}
	}
	return intervalRecord{i.Mean, &i.Low, &i.High}
}

type estimateRecord struct {
	Solutions intervalRecord `json:"solutions"`
	Nodes     intervalRecord `json:"nodes"`
	Seconds   intervalRecord `json:"seconds"`
	Probes    int            `json:"probes"`
	Exact     bool           `json:"exact"`
	Timeout   bool           `json:"timeout,omitempty"`
}

func (f *estimateFlags) estimate(ctx context.Context, s *search) (err error) {
	run := s.run
	run.SetProgress(cli.Progress{Text: "probing"})
	estimate := dlx.Estimate{Exact: true}
	if !s.hopeless {
		estimate, err = s.Estimate(ctx, f.probing)
	}
	timedOut := errors.Is(err, context.DeadlineExceeded) && estimate.Probes > 1
	if err != nil && !timedOut {
		return err
	}
	if timedOut {
		run.Raise(cli.TimedOut)
	}
	s.explainObstacle()
	if run.Stats {
		run.Notef("%s; %s in %s", describeSize(s.Problem), cli.Plural(estimate.Probes, "probe"), cli.Elapsed(time.Since(s.began)))
	}
	return estimateRecord{recordOf(estimate.Solutions), recordOf(estimate.Nodes), recordOf(estimate.Seconds),
		estimate.Probes, estimate.Exact, timedOut}.write(run)
}

func (r estimateRecord) write(run *cli.Run) error {
	if run.JSON {
		return run.WriteJSON(r)
	}
	if r.Exact {
		fmt.Fprintf(run.Out, "solutions  %.0f (exact)\nnodes      %.0f (exact)\ntime       %s\n", r.Solutions.Mean, r.Nodes.Mean, roughTime(r.Seconds.Mean))
		return nil
	}
	fmt.Fprintf(run.Out, "solutions  %s\nnodes      %s\ntime       %s\nprobes     %d",
		r.Solutions.format(roughNumber), r.Nodes.format(roughNumber), r.Seconds.format(roughTime), r.Probes)
	if r.Timeout {
		run.Out.WriteString("\ttimeout")
	}
	return run.Out.WriteByte('\n')
}

func (i intervalRecord) format(figure func(float64) string) string {
	switch {
	case i.Mean == 0:
		return "unknown (no interval: no probe met one)"
	case i.Low == nil:
		return figure(i.Mean) + " (no interval: the probes are too few or disagree, so it may be far more)"
	}
	return fmt.Sprintf("%s (%s to %s)", figure(i.Mean), figure(*i.Low), figure(*i.High))
}

func roughNumber(x float64) string {
	switch {
	case x >= math.MaxFloat64:
		return "over 1e+308"
	case x >= 100 && x < 1e6:
		return fmt.Sprintf("%.0f", x)
	}
	return fmt.Sprintf("%.3g", x)
}

func roughTime(seconds float64) string {
	const hour, day, year = 3600, 24 * 3600, 365.25 * 24 * 3600
	for _, unit := range []struct {
		name    string
		seconds float64
	}{{"years", year}, {"days", day}, {"hours", hour}, {"minutes", 60}, {"s", 1}} {
		if seconds >= 2*unit.seconds {
			return roughNumber(seconds/unit.seconds) + " " + unit.name
		}
	}
	return roughNumber(seconds*1000) + " ms"
}
