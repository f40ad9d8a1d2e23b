package benchcmd

import (
	"cmp"
	"fmt"
	"math"
	"os"
	"os/exec"
	"regexp"
	"runtime"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/perf/benchfmt"

	"example.com/exactcover/cmd/internal/bench"
	"example.com/exactcover/cmd/internal/cli"
	"example.com/exactcover/sudoku"
)

// A resultWriter writes Go's benchmark format, or the same as JSON Lines.
type resultWriter struct {
	run    *cli.Run
	flags  *runFlags
	text   *benchfmt.Writer
	config []benchfmt.Config
	begun  bool
}

func newResultWriter(run *cli.Run, flags *runFlags) *resultWriter {
	w := &resultWriter{run: run, flags: flags, text: benchfmt.NewWriter(run.Out)}
	for _, pair := range [][2]string{
		{"goos", runtime.GOOS}, {"goarch", runtime.GOARCH}, {"cpu", cpuName()}, {"cores", strconv.Itoa(runtime.NumCPU())},
		{"go", runtime.Version()}, {"tier", tier()}, {"seed", fmt.Sprint(flags.draw.Seed)}, {"memo", string(flags.memo)},
	} {
		w.config = append(w.config, setting(pair[0], pair[1]))
	}
	if procs := runtime.GOMAXPROCS(0); procs != runtime.NumCPU() {
		w.config = append(w.config, setting("gomaxprocs", strconv.Itoa(procs)))
	}
	return w
}

func setting(key, value string) benchfmt.Config {
	return benchfmt.Config{Key: key, Value: []byte(value), File: true}
}

// write gives an edition as configuration, so that benchstat too keeps it apart from others.
func (w *resultWriter) write(contenders []*bench.Contender, edition int) error {
	config := w.config
	if edition > 0 {
		config = append(slices.Clip(config), setting(bench.EditionKey, strconv.Itoa(edition)))
	}
	if !w.begun && !w.run.JSON {
		// A line number is found once for all samples, so benchstat must not test it.
		fmt.Fprintf(w.run.Out, "Unit %s assume=exact\n", bench.SlowestLine)
	}
	w.begun = true
	for _, c := range contenders {
		name := fmt.Sprintf("%s/set=%s/backend=%s", c.Job, c.Set, c.Name)
		if c.Threads > 0 && !slices.Equal(w.flags.threads, []int{1}) {
			name += fmt.Sprintf("/threads=%d", c.Threads)
		}
		for _, line := range c.Lines(w.flags.plan) {
			if err := w.writeLine(config, name, line); err != nil {
				return err
			}
		}
	}
	return w.run.Out.Flush()
}

func (w *resultWriter) writeLine(config []benchfmt.Config, name string, line bench.Line) error {
	result := &benchfmt.Result{Config: config, Name: benchfmt.Name(name), Iters: line.Ops}
	for _, metric := range line.Metrics {
		result.Values = append(result.Values, benchfmt.Value{Value: rounded(metric.Value), Unit: string(metric.Unit)})
	}
	if !w.run.JSON {
		return w.text.Write(result)
	}
	record := sampleRecord{Name: name, Ops: line.Ops, Config: map[string]string{}, Values: map[string]float64{}}
	for _, c := range config {
		record.Config[c.Key] = string(c.Value)
	}
	for _, value := range result.Values {
		record.Values[value.Unit] = value.Value
	}
	return w.run.WriteJSON(record)
}

type sampleRecord struct {
	Name   string             `json:"name"`
	Ops    int                `json:"ops"`
	Values map[string]float64 `json:"values"`
	Config map[string]string  `json:"config"`
}

// rounded drops the digits that are only noise, but none of a whole number.
func rounded(x float64) float64 {
	if x >= 1e4 {
		return math.Round(x)
	}
	x, _ = strconv.ParseFloat(strconv.FormatFloat(x, 'g', 5, 64), 64)
	return x
}

// plainName makes text fit for a benchmark's name, where a slash starts a new
// key and a final "-8" means eight processors.
func plainName(text string) string {
	text = regexp.MustCompile(`[^\pL\pN_.+-]`).ReplaceAllString(text, "_")
	return regexp.MustCompile(`-(\d+)$`).ReplaceAllString(text, "_$1")
}

func tier() string {
	for _, backend := range []sudoku.Backend{sudoku.SIMDAVX512, sudoku.SIMDAVX2, sudoku.SIMDNEON} {
		if backend.Available() == nil {
			return strings.TrimPrefix(string(backend), "simd-")
		}
	}
	return "scalar"
}

func cpuName() string {
	var name []byte
	switch runtime.GOOS {
	case "darwin":
		name, _ = exec.Command("/usr/sbin/sysctl", "-n", "machdep.cpu.brand_string").Output()
	case "windows":
		name = []byte(os.Getenv("PROCESSOR_IDENTIFIER"))
	default:
		info, _ := os.ReadFile("/proc/cpuinfo")
		if match := regexp.MustCompile(`(?m)^model name\s*:(.*)`).FindSubmatch(info); match != nil {
			name = match[1]
		}
	}
	return cmp.Or(strings.TrimSpace(string(name)), "unknown")
}
