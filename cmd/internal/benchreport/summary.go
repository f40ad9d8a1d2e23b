package benchreport

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"

	"golang.org/x/perf/benchmath"

	"example.com/exactcover/cmd/internal/bench"
)

const confidence = 0.95

// A job has a table for each set and configuration.
type job struct {
	name   string
	tables []*table
}

type table struct {
	set      string
	label    string // the set, and what tells the table from others of that set
	config   map[string]string
	rows     []*Row
	baseline *Row // nil if no row has a time
}

// A Row sums up the samples of one benchmark. Times are in nanoseconds.
type Row struct {
	Key
	File   string            `json:"file"`
	Config map[string]string `json:"config"`
	// Dropout says why there is no time, if there is none.
	Dropout string `json:"dropout,omitempty"`
	Samples int    `json:"samples"`
	// Medians has a value for each unit that was measured.
	Medians map[bench.Unit]float64 `json:"medians"`
	// Low and High bound the median time. They are 0 with too few samples.
	Low  float64 `json:"low,omitempty"`
	High float64 `json:"high,omitempty"`
	// Speedup is the baseline's time divided by this one's, and P the chance of so
	// large a difference between equals. Speedup is 0 if they cannot be compared.
	Speedup     float64 `json:"speedup,omitempty"`
	P           float64 `json:"p,omitempty"`
	Significant bool    `json:"significant"`

	// Disturbed is true if the wall time is well above the CPU time.
	Disturbed bool `json:"disturbed,omitempty"`

	name   string // in full
	label  string // the solver, and what tells the row from others of its table
	values map[bench.Unit][]float64
	times  *benchmath.Sample
}

// Summarize compares each benchmark with the first of baselines that its set has.
func (r *Report) Summarize(baselines []string) error {
	if len(r.jobs) == 0 {
		return errors.New("no results found: want lines like BenchmarkCheck/set=hard/backend=dlx")
	}
	for _, name := range baselines {
		if !slices.ContainsFunc(r.Rows(), func(row *Row) bool { return row.Backend == name }) {
			return fmt.Errorf("the baseline %q is not among the results", name)
		}
	}
	for _, row := range r.Rows() {
		row.summarize()
	}
	for _, j := range r.jobs {
		for _, t := range j.tables {
			t.label = j.labelOf(t, r.configs)
			t.labelRows()
			t.compare(slices.Concat(baselines, []string{"dlx", "links", bench.OwnCommand}))
		}
	}
	return nil
}

func findOrAdd[T any](list *[]T, match func(T) bool, fresh T) T {
	if i := slices.IndexFunc(*list, match); i >= 0 {
		return (*list)[i]
	}
	*list = append(*list, fresh)
	return fresh
}

func (r *Row) summarize() {
	r.Medians = map[bench.Unit]float64{}
	for unit, values := range r.values {
		sample := benchmath.NewSample(values, &benchmath.DefaultThresholds)
		summary := benchmath.AssumeNothing.Summary(sample, confidence)
		r.Medians[unit] = summary.Center
		if unit == bench.Time {
			r.times, r.Samples = sample, len(values)
			if !math.IsInf(summary.Hi-summary.Lo, 0) {
				r.Low, r.High = summary.Lo, summary.Hi
			}
		}
	}
	r.Disturbed = bench.IsDisturbed(r.time(), r.Medians[bench.CPUTime])
	switch {
	case r.has(bench.Wrong):
		r.Dropout = "wrong answer"
	case r.has(bench.OverBudget):
		r.Dropout = "over " + duration(r.Medians[bench.OverBudget]) + " budget"
	case r.has(bench.Failed) || r.times == nil:
		r.Dropout = "failed"
	}
}

func (r *Row) has(unit bench.Unit) bool {
	_, has := r.Medians[unit]
	return has
}

func (r *Row) time() float64 { return r.Medians[bench.Time] }

func (r *Row) unverified() bool { return r.has(bench.Verified) && r.Medians[bench.Verified] < 1 }

func (t *table) compare(baselines []string) {
	timed := slices.DeleteFunc(slices.Clone(t.rows), func(r *Row) bool { return r.Dropout != "" })
	if len(timed) == 0 {
		return
	}
	for _, name := range baselines {
		if i := slices.IndexFunc(timed, func(r *Row) bool { return r.Backend == name }); i >= 0 {
			t.baseline = cmp.Or(t.baseline, timed[i])
		}
	}
	t.baseline = cmp.Or(t.baseline, timed[0])
	for _, row := range timed {
		same := func(unit bench.Unit) bool { return row.Medians[unit] == t.baseline.Medians[unit] }
		if row != t.baseline && same(bench.Forms) && same(bench.Records) {
			comparison := benchmath.AssumeNothing.Compare(t.baseline.times, row.times)
			row.Speedup, row.P, row.Significant = t.baseline.time()/row.time(), comparison.P, comparison.P < comparison.Alpha
		}
	}
}

// Rows returns a row for every benchmark.
func (r *Report) Rows() (rows []*Row) {
	for _, j := range r.jobs {
		for _, t := range j.tables {
			rows = append(rows, t.rows...)
		}
	}
	return rows
}
