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
	"example.com/exactcover/sudoku"
)

// procsKey is that of the configuration which says that fewer threads than cores could run, or more.
const procsKey = "gomaxprocs"

// describe returns the configuration of a heat. An edition is part of it, so that benchstat too keeps it apart from others.
func (c *contest) describe(h *heat) (config []benchfmt.Config) {
	for _, pair := range [][2]string{
		{"goos", runtime.GOOS}, {"goarch", runtime.GOARCH}, {"cpu", cpuName()}, {"cores", strconv.Itoa(runtime.NumCPU())},
		{"go", runtime.Version()}, {"tier", tier()}, {"seed", fmt.Sprint(c.draw.Seed)}, {"memo", string(c.memo)},
	} {
		config = append(config, configLine(pair[0], pair[1]))
	}
	if procs := runtime.GOMAXPROCS(0); procs != runtime.NumCPU() {
		config = append(config, configLine(procsKey, strconv.Itoa(procs)))
	}
	if h.edition > 0 {
		config = append(config, configLine(bench.EditionKey, strconv.Itoa(h.edition)))
	}
	return config
}

func configLine(key, value string) benchfmt.Config {
	return benchfmt.Config{Key: key, Value: []byte(value), File: true}
}

// write writes Go's benchmark format, or the same as JSON Lines.
func (c *contest) write(text *benchfmt.Writer, config []benchfmt.Config, contenders []*bench.Contender) error {
	settings := map[string]string{}
	for _, s := range config {
		settings[s.Key] = string(s.Value)
	}
	for _, one := range contenders {
		name := fmt.Sprintf("%s/set=%s/backend=%s", one.Job, one.Set, one.Name)
		if one.Threads > 0 && !slices.Equal(c.threads, []int{1}) {
			name += fmt.Sprintf("/threads=%d", one.Threads)
		}
		for _, line := range one.Lines(c.plan) {
			result, values := &benchfmt.Result{Config: config, Name: benchfmt.Name(name), Iters: line.Ops}, map[bench.Unit]float64{}
			for _, metric := range line.Metrics {
				values[metric.Unit] = rounded(metric.Value)
				result.Values = append(result.Values, benchfmt.Value{Value: values[metric.Unit], Unit: string(metric.Unit)})
			}
			if !c.run.JSON {
				text.Write(result) // Flush repeats its error
			} else if err := c.run.WriteJSON(sampleRecord{name, line.Ops, values, settings}); err != nil {
				return err
			}
		}
	}
	return c.run.Out.Flush()
}

// endConfig takes back the lines that not every run has. They would hold for any results that are joined on after these.
func (c *contest) endConfig(config []benchfmt.Config) {
	for _, line := range config {
		if !c.run.JSON && (line.Key == procsKey || line.Key == bench.EditionKey) {
			fmt.Fprintf(c.run.Out, "%s:\n", line.Key)
		}
	}
}

type sampleRecord struct {
	Name   string                 `json:"name"`
	Ops    int                    `json:"ops"`
	Values map[bench.Unit]float64 `json:"values"`
	Config map[string]string      `json:"config"`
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
