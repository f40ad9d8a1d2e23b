package benchreport

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"example.com/exactcover/benchdata"
	"example.com/exactcover/cmd/internal/bench"
	"example.com/exactcover/cmd/internal/cli"
)

// title says what a job's times are of.
func (j *job) title() string {
	name, whole := strings.CutSuffix(j.name, "Process")
	title, known := map[string]string{
		"Check":       "Uniqueness check, time per puzzle",
		"Solve":       "First solution, time per puzzle",
		"CountPuzzle": "Exact count, time per puzzle",
		"Count":       "Exact cover, time to count all solutions",
		"First":       "Exact cover, time to a first solution",
	}[name]
	if !known {
		return j.name
	}
	if whole {
		title += ", whole process"
	}
	return title
}

// labelOf adds to the name of t's set the settings in which other tables of that set differ.
func (j *job) labelOf(t *table, settings []*setting) string {
	label := t.set
	for _, s := range settings {
		if slices.ContainsFunc(j.tables, func(other *table) bool { return other.set == t.set && other.config[s.key] != t.config[s.key] }) {
			label += fmt.Sprintf(" (%s: %s)", s.key, cmp.Or(t.config[s.key], "not given"))
		}
	}
	return label
}

// labelRows gives each row a label of its own. GOMAXPROCS shows wherever it
// varies, and the file or the full name only where nothing else would differ.
func (t *table) labelRows() {
	for _, row := range t.rows {
		row.label = row.solver()
		rivals := slices.DeleteFunc(slices.Clone(t.rows), func(other *Row) bool { return other.Key != row.Key })
		if slices.ContainsFunc(t.rows, func(other *Row) bool { return other.Procs != row.Procs }) {
			row.label += ", GOMAXPROCS " + cmp.Or(row.Procs, "1")
		}
		if slices.ContainsFunc(rivals, func(other *Row) bool { return other.File != row.File }) {
			row.label += " (" + cli.Safe(row.File) + ")"
		}
		if slices.ContainsFunc(rivals, func(other *Row) bool { return other.name != row.name }) {
			row.label += " (" + cli.Safe(row.name) + ")"
		}
	}
}

// Warnings says why some times of the report must not be taken at their word.
func (r *Report) Warnings() (warnings []string) {
	for _, row := range r.Rows() {
		if set, _ := benchdata.Lookup(row.Set); set.Edition > 0 && row.Config[bench.EditionKey] != strconv.Itoa(set.Edition) {
			warnings = append(warnings, fmt.Sprintf("Results on %s without \"edition: %d\" are for other puzzles than the present built-in set, and must not be compared with those on it.", set.Name, set.Edition))
		}
		if row.Disturbed {
			warnings = append(warnings, "The run was disturbed: where so marked, the wall time is well above the CPU time. Measure again on a quiet machine.")
		}
	}
	slices.Sort(warnings)
	return slices.Compact(warnings)
}

func (k Key) solver() string {
	switch k.Threads {
	case "":
		return k.Backend
	case "1":
		return k.Backend + ", 1 thread"
	}
	return k.Backend + ", " + k.Threads + " threads"
}

// duration writes nanoseconds to three digits, in the unit that suits them.
func duration(ns float64) string {
	for _, unit := range []string{"ns", "µs", "ms"} {
		if ns < 999.5 {
			return number(ns) + " " + unit
		}
		ns /= 1000
	}
	return number(ns) + " s"
}

// number writes x, which is not negative, to three digits and without an exponent.
func number(x float64) string {
	x, _ = strconv.ParseFloat(fmt.Sprintf("%.3g", x), 64)
	switch {
	case x < 0.005:
		return "0"
	case x < 1:
		return strconv.FormatFloat(math.Round(x*100)/100, 'f', -1, 64)
	case x < 1000 || x > 1e18:
		return fmt.Sprint(x)
	}
	return cli.Grouped(uint64(x))
}
