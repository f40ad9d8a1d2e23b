// Package benchreport turns benchmark results into tables and a chart.
package benchreport

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"golang.org/x/perf/benchfmt"

	"example.com/exactcover/cmd/internal/bench"
	"example.com/exactcover/cmd/internal/cli"
)

// Results gathers the samples of benchmarks that are named like
// Check/set=hard/backend=dlx. The zero value is ready.
type Results struct {
	series  []*series // in order of appearance
	byID    map[seriesID]*series
	files   []string
	configs []setting
}

// A Key names a benchmark.
type Key struct {
	Job     string `json:"job"`
	Set     string `json:"set"`
	Backend string `json:"backend"`
	Threads string `json:"threads,omitempty"`
	Procs   string `json:"gomaxprocs,omitempty"`
}

// A seriesID holds all that benchstat tells benchmarks apart by.
type seriesID struct{ file, name, config string }

type series struct {
	Key
	id     seriesID
	config map[string]string
	values map[bench.Unit][]float64
}

// A setting is a configuration key, with all the values that it took.
type setting struct {
	key    string
	values []string
}

// Read adds the results in a file of Go's benchmark format.
func (r *Results) Read(input io.Reader, name string) error {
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

func (r *Results) add(result *benchfmt.Result, file string) error {
	key := keyOf(result.Name)
	if key.Set == "" || key.Backend == "" {
		return nil
	}
	config := map[string]string{}
	for _, c := range result.Config {
		key, value := cli.Safe(c.Key), cli.Safe(strings.TrimSpace(string(c.Value)))
		config[key] = value
		r.noteSetting(key, value)
	}
	id := seriesID{file, string(result.Name), fmt.Sprintf("%q", config)}
	s := r.byID[id]
	if s == nil {
		if r.byID == nil {
			r.byID = map[seriesID]*series{}
		}
		s = &series{Key: key, id: id, config: config, values: map[bench.Unit][]float64{}}
		r.byID[id], r.series = s, append(r.series, s)
	}
	return s.add(result.Values)
}

func (s *series) add(values []benchfmt.Value) error {
	for _, v := range values {
		unit, value := bench.Unit(v.Unit), v.Value
		if v.OrigUnit != "" {
			unit, value = bench.Unit(v.OrigUnit), v.OrigValue
		}
		switch earlier := s.values[unit]; {
		case !(0 <= value && value < 1e30) || unit == bench.Time && value < 1e-3:
			return fmt.Errorf("%v %s is not a measurement", value, unit)
		case (unit == bench.Forms || unit == bench.Records) && len(earlier) > 0 && earlier[0] != value:
			return fmt.Errorf("this benchmark came earlier with %v puzzles, and the samples must not be mixed", earlier[0])
		}
		s.values[unit] = append(s.values[unit], value)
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

func (r *Results) noteSetting(key, value string) {
	i := slices.IndexFunc(r.configs, func(s setting) bool { return s.key == key })
	if i < 0 {
		r.configs = append(r.configs, setting{key: key, values: []string{value}})
	} else if s := &r.configs[i]; !slices.Contains(s.values, value) {
		s.values = append(s.values, value)
	}
}
