// Package benchreport turns benchmark results into tables and a chart.
package benchreport

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"

	"golang.org/x/perf/benchfmt"

	"example.com/exactcover/cmd/internal/bench"
	"example.com/exactcover/cmd/internal/cli"
)

// A Report gathers the samples of benchmarks that are named like
// Check/set=hard/backend=dlx, and then their statistics. The zero value is ready.
type Report struct {
	jobs    []*job // in order of appearance, as are their tables and rows
	byID    map[rowID]*Row
	files   []string
	configs []*setting
}

// A Key names a benchmark.
type Key struct {
	Job     string `json:"job"`
	Set     string `json:"set"`
	Backend string `json:"backend"`
	Threads string `json:"threads,omitempty"`
	Procs   string `json:"gomaxprocs,omitempty"`
}

// A rowID holds all that benchstat tells benchmarks apart by.
type rowID struct{ file, name, config string }

// A setting is a configuration key, with all the values that it took.
type setting struct {
	key    string
	values []string
}

// Read adds the results in a file of Go's benchmark format.
func (r *Report) Read(input io.Reader, name string) error {
	if r.files = append(r.files, name); slices.Index(r.files, name) < len(r.files)-1 {
		return fmt.Errorf("%s is given twice", name)
	}
	reader := benchfmt.NewReader(input, name)
	for reader.Scan() {
		switch record := reader.Result().(type) {
		case *benchfmt.SyntaxError:
			return record
		case *benchfmt.Result:
			if err := r.add(record, name); err != nil {
				_, line := record.Pos()
				return fmt.Errorf("%s:%d: %w", name, line, err)
			}
		}
	}
	if errors.Is(reader.Err(), bufio.ErrTooLong) {
		return fmt.Errorf("%s: not benchmark results: a line is longer than %d KiB", name, bufio.MaxScanTokenSize>>10)
	}
	return reader.Err()
}

func (r *Report) add(result *benchfmt.Result, file string) error {
	key := keyOf(result.Name)
	if key.Set == "" || key.Backend == "" {
		return nil
	}
	config := map[string]string{}
	for _, c := range result.Config {
		key, value := cli.Safe(c.Key), cli.Safe(strings.TrimSpace(string(c.Value)))
		config[key] = value
		s := findOrAdd(&r.configs, func(s *setting) bool { return s.key == key }, &setting{key: key})
		findOrAdd(&s.values, func(known string) bool { return known == value }, value)
	}
	id := rowID{file, string(result.Name), fmt.Sprintf("%q", config)}
	if r.byID == nil {
		r.byID = map[rowID]*Row{}
	}
	if r.byID[id] == nil {
		r.byID[id] = &Row{Key: key, File: file, Config: config, name: id.name, values: map[bench.Unit][]float64{}}
		j := findOrAdd(&r.jobs, func(j *job) bool { return j.name == key.Job }, &job{name: key.Job})
		t := findOrAdd(&j.tables, func(t *table) bool { return t.set == key.Set && maps.Equal(t.config, config) }, &table{set: key.Set, config: config})
		t.rows = append(t.rows, r.byID[id])
	}
	return r.byID[id].add(result.Values)
}

func (r *Row) add(values []benchfmt.Value) error {
	for _, v := range values {
		unit, value := bench.Unit(v.Unit), v.Value
		if v.OrigUnit != "" {
			unit, value = bench.Unit(v.OrigUnit), v.OrigValue
		}
		switch earlier := r.values[unit]; {
		case !(0 <= value && value < 1e30) || unit == bench.Time && value < 1e-3:
			return fmt.Errorf("%v %s is not a measurement", value, unit)
		case (unit == bench.Forms || unit == bench.Records) && len(earlier) > 0 && earlier[0] != value:
			return fmt.Errorf("this benchmark came earlier with %v puzzles, and the samples must not be mixed", earlier[0])
		}
		r.values[unit] = append(r.values[unit], value)
	}
	return nil
}

// keyOf adds any other parts of the name to the backend's, so that they stay apart.
func keyOf(name benchfmt.Name) Key {
	base, parts := name.Parts()
	key, rest := Key{Job: cli.Safe(string(base))}, ""
	for _, part := range parts {
		switch field, value, _ := strings.Cut(cli.Safe(string(part)), "="); {
		case field == "/set":
			key.Set = value
		case field == "/backend" || field == "/engine":
			key.Backend = value
		case field == "/threads":
			key.Threads = value
		case part[0] == '/':
			rest += cli.Safe(string(part))
		default:
			key.Procs = string(part[1:])
		}
	}
	if key.Backend != "" {
		key.Backend += rest
	}
	return key
}
