package benchreport

import (
	"slices"

	"gonum.org/v1/plot/vg"

	"example.com/exactcover/cmd/internal/bench"
)

// A section charts one view of a job.
type section struct {
	title  string
	tables []*table
	mark   func(*Row) mark
	show   func(float64) string
}

// A mark is what is drawn for one solver on one set.
type mark struct {
	dot    float64
	hollow bool
	lines  []line // ascending
	label  string
}

type line struct {
	from, to float64
	width    vg.Length
}

func (m mark) first() float64 {
	if m.hollow && len(m.lines) > 0 {
		return m.lines[0].from
	}
	return m.dot
}

func (m mark) last() float64 {
	if len(m.lines) == 0 {
		return m.dot
	}
	return max(m.dot, m.lines[len(m.lines)-1].to)
}

// sections leaves out the views of what was not measured.
func (j *job) sections() []section {
	return slices.DeleteFunc([]section{
		{j.title() + " (log scale, left is faster)", j.tables, timeMark, duration},
		{"Guesses for the same work, on average (log scale)", j.tablesWith(bench.Guesses), guessMark, number},
		{"Times of single puzzles: the median, 10 to 90% (thick), 99% (thin) and the slowest", j.tablesWith(bench.Slowest), spreadMark, duration},
	}, func(s section) bool { return len(s.tables) == 0 })
}

// tablesWith keeps the rows that have a unit.
func (j *job) tablesWith(unit bench.Unit) (tables []*table) {
	for _, t := range j.tables {
		if rows := slices.DeleteFunc(slices.Clone(t.rows), func(r *Row) bool { return !r.has(unit) }); len(rows) > 0 {
			tables = append(tables, &table{label: t.label, rows: rows})
		}
	}
	return tables
}

func timeMark(r *Row) mark {
	m := mark{dot: r.time(), label: duration(r.time())}
	if r.High > 0 {
		m.lines = []line{{r.Low, r.High, 1.2}}
	}
	return m
}

func guessMark(r *Row) mark {
	const least = 0.02 // stands for 0, which the axis lacks
	guesses := r.Medians[bench.Guesses]
	return mark{dot: max(guesses, least), label: number(guesses)}
}

// spreadMark uses the mean for the quantiles that a file does not have.
func spreadMark(r *Row) mark {
	at := func(unit bench.Unit) float64 {
		if r.has(unit) {
			return max(r.Medians[unit], 1)
		}
		return r.time()
	}
	return mark{dot: at(bench.P50), hollow: true, label: duration(at(bench.Slowest)), lines: []line{
		{at(bench.P10), at(bench.P90), 4.5}, {at(bench.P90), at(bench.P99), 1.8}, {at(bench.P99), at(bench.Slowest), 0.5},
	}}
}
