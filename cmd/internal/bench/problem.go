package bench

import (
	"bytes"
	"context"
	"fmt"
	"path/filepath"
	"regexp"
	"slices"

	"example.com/exactcover/cover"
	"example.com/exactcover/dlx"
)

// An Instance is an exact-cover problem that every engine is given.
type Instance struct {
	Name    string
	Problem *cover.Problem
	// Limit is 0 to count every solution, and 1 for a first solution.
	Limit uint64
	// Count is the answer, up to the limit. If it is nil, the first engine to answer is believed.
	Count *cover.Count
}

func (p *Instance) job() string {
	if p.Limit == 1 {
		return "First"
	}
	return "Count"
}

// Engine returns a contender, or the reason why the engine cannot take the problem.
func (p *Instance) Engine(settings dlx.Settings) (*Contender, error) {
	if settings.Engine == dlx.Sweep || settings.Engine == dlx.Components {
		settings.Memo = dlx.MemoOn // without that either is a plain search
	}
	_, err := dlx.NewSolver(p.Problem, settings)
	runner := &engineRunner{instance: p, settings: settings}
	return &Contender{Job: p.job(), Set: p.Name, Name: string(settings.Engine), Threads: settings.Threads, runner: runner}, err
}

func (p *Instance) checkCount(count cover.Count) error {
	if p.Count == nil {
		p.Count = &count
	}
	if count.Cmp(*p.Count) != 0 {
		return fmt.Errorf("%w: it counted %v, not %v", ErrWrong, count, *p.Count)
	}
	return nil
}

type engineRunner struct {
	instance *Instance
	settings dlx.Settings
	result   dlx.Result
}

// run starts from nothing, so that an engine pays for its set-up and learns nothing from the last pass.
func (r *engineRunner) run(ctx context.Context) (int, error) {
	solver, err := dlx.NewSolver(r.instance.Problem, r.settings)
	if err == nil {
		r.result, err = solver.Count(ctx, r.instance.Limit)
	}
	return 1, err
}

func (r *engineRunner) verify(_ context.Context, s *Sample) error {
	s.Guesses += r.result.Stats.Guesses
	s.Nodes += r.result.Stats.Nodes
	if !r.result.Count.Is(0) {
		if err := r.instance.Problem.Verify(r.result.Solution); err != nil {
			return fmt.Errorf("%w: %w", ErrWrong, err)
		}
	}
	return r.instance.checkCount(r.result.Count)
}

func (r *engineRunner) metrics(s Sample) []Metric { return s.work() }

// Programs returns a contender for each program, all on one file that it writes in dir.
func (p *Instance) Programs(dir string, programs []Program) ([]*Contender, error) {
	// Short names suit programs with fixed limits.
	var text bytes.Buffer
	if err := cover.Write(&text, p.Problem.Renamed()); err != nil {
		return nil, err
	}
	file := &workload{path: filepath.Join(dir, "problem.dlx"), check: p.checkOutput, metrics: func(Sample) []Metric { return nil }}
	return file.contenders(p.job(), p.Name, programs), file.write(text.Bytes(), 1)
}

// checkOutput looks for a count: the whole output, or the last phrase like "92 solutions".
func (p *Instance) checkOutput(_ context.Context, stdout, stderr []byte) (verified bool, err error) {
	var count cover.Count
	if count.UnmarshalText(bytes.TrimPrefix(bytes.TrimSpace(stdout), []byte(">="))) != nil {
		phrases := regexp.MustCompile(`(?:^|\s)(\d+) solution`).FindAllSubmatch(slices.Concat(stdout, []byte("\n"), stderr), -1)
		if len(phrases) == 0 || count.UnmarshalText(phrases[len(phrases)-1][1]) != nil {
			return false, nil
		}
	}
	return p.Count != nil, p.checkCount(count)
}
