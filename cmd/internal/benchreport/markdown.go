package benchreport

import (
	"fmt"
	"io"
	"slices"
	"strings"
	"unicode/utf8"

	"example.com/exactcover/cmd/internal/bench"
	"example.com/exactcover/cmd/internal/cli"
)

const legend = `Times are medians, and ± spans the 95% confidence interval (±? with fewer than 6 samples).
A ratio is shown only where the difference is significant (p < 0.05); otherwise it is ~.
"batch" marks a backend that solves many puzzles at once, so that no single puzzle has a time.
`

// WriteMarkdown writes for each job a table of times and, unless brief, the details of each set.
func (r *Report) WriteMarkdown(w io.Writer, brief bool) {
	var settings []string
	for _, s := range r.configs {
		settings = append(settings, escape(s.key+": "+strings.Join(s.values, " or ")))
	}
	fmt.Fprintln(w, strings.Join(settings, "; "))
	for _, warning := range r.Warnings() {
		fmt.Fprintf(w, "\n**Warning.** %s\n", warning)
	}
	if !brief {
		fmt.Fprint(w, "\n"+legend)
	}
	for _, j := range r.jobs {
		fmt.Fprintf(w, "\n## %s\n", escape(j.title()))
		if brief || len(j.tables) > 1 {
			writeTable(w, j.overview())
		}
		for i := 0; i < len(j.tables) && !brief; i++ {
			fmt.Fprintf(w, "\n### %s\n", escape(j.tables[i].heading()))
			writeTable(w, j.tables[i].details())
		}
	}
}

// overview has a row for each solver and a column for each set, or the other way round if that is narrower.
func (j *job) overview() [][]string {
	cells := [][]string{{"Solver"}}
	for column, t := range j.tables {
		cells[0] = append(cells[0], t.label)
		for _, row := range t.rows {
			fresh := append([]string{row.label}, slices.Repeat([]string{"–"}, len(j.tables))...)
			line := findOrAdd(&cells, func(line []string) bool { return line[0] == row.label }, fresh)
			line[column+1] = row.timeText(false)
		}
	}
	if len(cells) >= len(cells[0]) {
		return cells
	}
	cells[0][0] = "Set"
	return transpose(cells)
}

func transpose(cells [][]string) [][]string {
	turned := make([][]string, len(cells[0]))
	for _, line := range cells {
		for i, cell := range line {
			turned[i] = append(turned[i], cell)
		}
	}
	return turned
}

func (t *table) heading() string {
	if t.baseline == nil || !t.baseline.has(bench.Forms) {
		return t.label
	}
	return fmt.Sprintf("%s: %s drawn from %s", t.label,
		cli.Plural(int64(t.baseline.Medians[bench.Forms]), "random form"), cli.Plural(int64(t.baseline.Medians[bench.Records]), "puzzle"))
}

// details leaves out the columns that would be empty.
func (t *table) details() [][]string {
	cells := [][]string{{"Solver", "Time", "Against baseline", "CPU time", "Puzzles/s", "Guesses", "Nodes", "Allocs", "Median puzzle", "99th percentile", "Slowest"}}
	for _, row := range t.rows {
		p99, slowest := row.text(bench.P99, duration), row.text(bench.Slowest, duration)
		if row.has(bench.SlowestLine) {
			slowest += fmt.Sprintf(" (line %.0f)", row.Medians[bench.SlowestLine])
		} else if row.has(bench.Rate) && row.has(bench.Guesses) {
			p99, slowest = "batch", "batch"
		}
		cells = append(cells, []string{
			row.label, row.timeText(true), t.comparisonText(row), row.text(bench.CPUTime, duration), row.text(bench.Rate, number),
			row.text(bench.Guesses, number), row.text(bench.Nodes, number), row.text(bench.Allocs, number), row.text(bench.P50, duration), p99, slowest,
		})
	}
	return transpose(slices.DeleteFunc(transpose(cells), func(column []string) bool { return slices.Max(column[1:]) == "" }))
}

func (r *Row) text(unit bench.Unit, show func(float64) string) string {
	if !r.has(unit) || r.Dropout != "" {
		return ""
	}
	return show(r.Medians[unit])
}

func (r *Row) timeText(withInterval bool) string {
	if r.Dropout != "" {
		return r.Dropout
	}
	text := duration(r.time())
	if withInterval && r.High == 0 {
		text += " ±?"
	} else if withInterval {
		text += fmt.Sprintf(" ±%.0f%%", 100*max(r.High-r.time(), r.time()-r.Low)/r.time())
	}
	return text + r.caveats()
}

func (r *Row) caveats() (text string) {
	if r.Disturbed {
		text += " (disturbed)"
	}
	if r.unverified() {
		text += " (unverified)"
	}
	return text
}

func (t *table) comparisonText(r *Row) string {
	switch {
	case r == t.baseline:
		return "baseline"
	case r.Dropout != "":
		return ""
	case r.Speedup == 0:
		return "other puzzles"
	case !r.Significant:
		return fmt.Sprintf("~ (p=%.3f)", r.P)
	case r.Speedup >= 1:
		return fmt.Sprintf("%s× faster (p=%.3f)", number(r.Speedup), r.P)
	}
	return fmt.Sprintf("%s× slower (p=%.3f)", number(1/r.Speedup), r.P)
}

// writeTable lines the columns up, so that the table reads well as plain text too.
func writeTable(w io.Writer, cells [][]string) {
	columns := transpose(cells)
	for i, column := range columns {
		width := 3
		for n := range column {
			column[n] = escape(column[n])
			width = max(width, utf8.RuneCountInString(column[n]))
		}
		rule := strings.Repeat("-", width-1) + ":"
		if i == 0 {
			rule, width = strings.Repeat("-", width), -width
		}
		for n := range column {
			column[n] = fmt.Sprintf("%*s", width, column[n])
		}
		columns[i] = slices.Insert(column, 1, rule)
	}
	fmt.Fprintln(w)
	for _, line := range transpose(columns) {
		fmt.Fprintf(w, "| %s |\n", strings.Join(line, " | "))
	}
}

// escape keeps names from the results from acting as markup.
func escape(text string) string {
	var escaped strings.Builder
	for _, r := range text {
		if strings.ContainsRune("\\`*[]<>|&", r) {
			escaped.WriteByte('\\')
		}
		escaped.WriteRune(r)
	}
	return escaped.String()
}
