package benchcmd

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"time"

	"example.com/exactcover/benchdata"
	"example.com/exactcover/cmd/internal/bench"
	"example.com/exactcover/cmd/internal/cli"
	"example.com/exactcover/cmd/internal/sudokucmd/stream"
	"example.com/exactcover/dlx"
	"example.com/exactcover/sudoku"
)

type job string

const (
	checkJob job = "check"
	solveJob job = "solve"
	countJob job = "count"
)

type runFlags struct {
	plan              bench.Plan
	draw              bench.Draw
	job               job
	kind              benchdata.Kind
	memo              dlx.Memo
	backends, engines []string
	threadNumbers     []string
	threads           []int
	peerSpecs         []string
	input             stream.InputFlags
	algorithms        []bench.Algorithm
	touring           bool // no set was named
}

func (f *runFlags) addTo(cmd *cli.Command) {
	*f = runFlags{
		plan: bench.Plan{Samples: 6, SampleTime: 200 * time.Millisecond, Budget: 10 * time.Second},
		draw: bench.Draw{Seed: 1, Cap: 2000},
		job:  checkJob, memo: dlx.MemoOff, algorithms: f.algorithms, threadNumbers: []string{"1"},
	}
	cli.List(cmd, &f.backends, "backends", cli.Strings(sudoku.Backends()), "compare the Sudoku backends of these `NAMES` (default: all that apply)")
	cli.List(cmd, &f.engines, "engines", cli.Strings(dlx.Engines()), "compare the exact-cover engines of these `NAMES` (default: all that apply)")
	cmd.Repeated(&f.peerSpecs, "peer", "time an outside solver too, given as `'NAME=COMMAND {}'` with {} for the file")
	cli.List(cmd, &f.threadNumbers, "threads", nil, "measure with each of these `NUMBERS` of threads")
	cli.Number(cmd, &f.plan.Samples, "count", 1, 1000, "take `N` samples; a confidence interval needs 6")
	cmd.Duration(&f.plan.SampleTime, "time", "repeat a set until a sample lasts this `TIME`")
	cmd.Duration(&f.plan.Budget, "timeout", "the `TIME` allowed for one pass over a set; 0 is no limit")
	cli.Number(cmd, &f.draw.Forms, "puzzles", 1, 1_000_000, "draw `N` forms from each set (default: all up to 2000, more if quick)")
	cli.Number(cmd, &f.draw.Seed, "seed", 0, math.MaxUint64, "the seed `N` of the random equivalent forms")
	cli.Choice(cmd, &f.job, "job", []job{checkJob, solveJob, countJob}, "check (for exact cover, count), solve for a first solution, or count them all")
	cli.Choice(cmd, &f.memo, "memo", []dlx.Memo{dlx.MemoOff, dlx.MemoAuto, dlx.MemoOn}, "whether engines memoise: off, auto or on")
	cli.Choice(cmd, &f.kind, "kind", []benchdata.Kind{benchdata.Sudoku, benchdata.Cover}, "the files hold sudoku or cover (default: detect)")
	f.input.AddTo(cmd)
}

func (f *runFlags) validate() error {
	for _, text := range strings.Split(cli.Join(f.threadNumbers), ", ") {
		n, err := cli.ParseNumber(text, 1, cli.MaxThreads)
		if err != nil || slices.Contains(f.threads, n) {
			return fmt.Errorf("--threads takes different numbers from 1 to %d", cli.MaxThreads)
		}
		f.threads = append(f.threads, n)
	}
	for i, a := range f.algorithms {
		isTaken := isEngine(a.Name) || isBackend(a.Name) || f.algorithmIndex(a.Name) != i
		if isPlain := a.Name != "" && a.Name == plainName(a.Name); a.Search == nil || !isPlain || isTaken {
			return fmt.Errorf("algorithm %q needs a Search, and a name of letters and digits that no other solver has", a.Name)
		}
	}
	if len(f.backends)+len(f.engines) == 0 && len(f.algorithms) > 0 {
		f.backends = []string{string(sudoku.DLX), string(sudoku.GAC)}
		for _, a := range f.algorithms {
			f.backends = append(f.backends, a.Name)
		}
	}
	// Either kind of name may stand in --backends, as it does in the results.
	for _, name := range f.backends {
		if err := sudoku.Backend(name).Available(); err != nil && !isEngine(name) && f.algorithmIndex(name) < 0 {
			return err
		}
	}
	for _, name := range f.engines {
		if !isEngine(name) {
			return fmt.Errorf("unknown engine %q: choose among %s", name, cli.Join(dlx.Engines()))
		}
	}
	if slices.Contains(f.backends, "") {
		return errors.New("--backends holds an empty name")
	}
	return nil
}

func (f *runFlags) algorithmIndex(name string) int {
	return slices.IndexFunc(f.algorithms, func(a bench.Algorithm) bool { return a.Name == name })
}

func isEngine(name string) bool  { return slices.Contains(dlx.Engines(), dlx.Engine(name)) }
func isBackend(name string) bool { return slices.Contains(sudoku.Backends(), sudoku.Backend(name)) }

// chosen returns the backends and engines to try. Naming any leaves out all the rest.
func (f *runFlags) chosen() (backends []sudoku.Backend, engines []dlx.Engine) {
	if len(f.backends)+len(f.engines) == 0 {
		if len(f.peerSpecs) > 0 {
			return []sudoku.Backend{sudoku.Auto}, []dlx.Engine{dlx.Auto}
		}
		// One of the tiers stands for simd under its own name.
		return slices.DeleteFunc(sudoku.Backends(), func(b sudoku.Backend) bool { return b == sudoku.SIMD || b.Available() != nil }), dlx.Engines()
	}
	for _, name := range f.backends {
		if isBackend(name) || f.algorithmIndex(name) >= 0 {
			backends = append(backends, sudoku.Backend(name))
		}
		if isEngine(name) && len(f.engines) == 0 {
			engines = append(engines, dlx.Engine(name))
		}
	}
	for _, name := range f.engines {
		engines = append(engines, dlx.Engine(name))
	}
	return backends, engines
}

// tour shrinks what the user has left alone, so that all the built-in sets take about two minutes.
func (f *runFlags) tour(cmd *cli.Command) (sets []string) {
	f.touring = true
	backends, engines := f.chosen()
	if len(f.backends)+len(f.engines)+len(f.peerSpecs) == 0 {
		f.draw.Cap = 16
		if !cmd.Given("time") {
			f.plan.SampleTime = 60 * time.Millisecond
		}
		if !cmd.Given("timeout") {
			f.plan.Budget = time.Second
		}
	}
	for _, set := range benchdata.Sets() {
		wanted := set.Kind == benchdata.Sudoku && len(backends) > 0 || set.Kind == benchdata.Cover && len(engines) > 0
		if wanted && (f.kind == "" || f.kind == set.Kind) {
			sets = append(sets, set.Name)
		}
	}
	return sets
}
