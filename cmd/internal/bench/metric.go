package bench

import (
	"context"
	"errors"
)

// A Metric is one figure on a line of results.
type Metric struct {
	Value float64
	Unit  Unit
}

// A Unit is the name of a figure in Go's benchmark format. An op is a puzzle, or
// a whole exact-cover problem.
type Unit string

// The units.
const (
	Time        Unit = "ns/op"
	CPUTime     Unit = "cpu-ns/op" // of all threads
	Rate        Unit = "puzzles/s"
	Guesses     Unit = "guesses/op"
	Nodes       Unit = "nodes/op"
	Allocs      Unit = "allocs/op"
	Bytes       Unit = "B/op"
	P10         Unit = "p10-ns" // only where puzzles are solved one by one, like the next five
	P50         Unit = "p50-ns"
	P90         Unit = "p90-ns"
	P99         Unit = "p99-ns"
	Slowest     Unit = "slowest-ns"
	SlowestLine Unit = "slowest-line"
	Forms       Unit = "forms"    // the different puzzles in a pass
	Records     Unit = "records"  // the puzzles in the file that they were drawn from
	Verified    Unit = "verified" // 1 or 0, only of whole processes

	// A contender that dropped out has one line, with one of these and no time.
	OverBudget Unit = "over-budget-ns" // the budget
	Failed     Unit = "failed"
	Wrong      Unit = "wrong"
)

// EditionKey is the key of the configuration that gives the edition of a built-in set.
const EditionKey = "edition"

// A Quantile is the time within which a share of a set's puzzles are solved.
type Quantile struct {
	Percent int
	Unit    Unit
}

// Quantiles returns those that are measured, ascending.
func Quantiles() []Quantile {
	return []Quantile{{10, P10}, {50, P50}, {90, P90}, {99, P99}, {100, Slowest}}
}

// A Line is a sample, or the reason why there are none.
type Line struct {
	Ops     int
	Metrics []Metric
}

// Lines returns the results of a contender that has been measured by plan.
func (c *Contender) Lines(plan Plan) []Line {
	switch {
	case errors.Is(c.Err, context.DeadlineExceeded):
		return []Line{{1, []Metric{{float64(plan.Budget), OverBudget}}}}
	case errors.Is(c.Err, ErrWrong):
		return []Line{{1, []Metric{{1, Wrong}}}}
	case c.Err != nil:
		return []Line{{1, []Metric{{1, Failed}}}}
	}
	lines := make([]Line, len(c.Samples))
	for i, s := range c.Samples {
		lines[i] = Line{s.Ops, append([]Metric{s.perOp(uint64(s.Time), Time)}, c.runner.metrics(s)...)}
		if s.CPUTime > 0 && !c.isProcess() { // which reports its own
			lines[i].Metrics = append(lines[i].Metrics, s.perOp(uint64(s.CPUTime), CPUTime))
		}
	}
	return lines
}

// IsDisturbed reports whether a solver spent so much of its wall time off the CPU
// that the time says more of the machine than of the solver. A CPU time of 0 is unknown.
func IsDisturbed(wall, cpu float64) bool { return cpu > 0 && wall > 1.15*cpu }

// IsDisturbed reports whether half of the samples were, which is enough to move their median.
func (c *Contender) IsDisturbed() bool {
	disturbed := 0
	for _, s := range c.Samples {
		if IsDisturbed(float64(s.Time), float64(s.CPUTime)) {
			disturbed++
		}
	}
	return disturbed > 0 && 2*disturbed >= len(c.Samples)
}

func (s Sample) perOp(total uint64, unit Unit) Metric {
	return Metric{float64(total) / float64(s.Ops), unit}
}

// work returns what the library says of its own searches.
func (s Sample) work() []Metric {
	return []Metric{s.perOp(s.Guesses, Guesses), s.perOp(s.Nodes, Nodes), s.perOp(s.Allocs, Allocs), s.perOp(s.Bytes, Bytes)}
}
