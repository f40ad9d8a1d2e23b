package bench

import (
	"context"
	"fmt"

	"example.com/exactcover/cover"
	"example.com/exactcover/dlx"
)

// A Problem is an exact-cover problem that every engine is given.
type Problem struct {
	Name    string
	Problem *cover.Problem
	// Limit is 0 to count every solution, and 1 for a first solution.
	Limit uint64
	// Count is the answer, up to the limit. If it is nil, the first engine to answer is believed.
	Count *cover.Count
}

func (p *Problem) job() string {
	if p.Limit == 1 {
		return "First"
	}
	return "Count"
}

// Engine returns a contender, or the reason why the engine cannot take the problem.
func (p *Problem) Engine(settings dlx.Settings) (*Contender, error) {
	if settings.Engine == dlx.Sweep {
		settings.Memo = dlx.MemoOn // without that it is no sweep
	}
	_, err := dlx.NewSolver(p.Problem, settings)
	runner := &engineRunner{problem: p, settings: settings}
	return &Contender{Job: p.job(), Set: p.Name, Name: string(settings.Engine), Threads: settings.Threads, runner: runner}, err
}

func (p *Problem) checkCount(count cover.Count) error {
	if p.Count == nil {
		p.Count = &count
	}
	if count.Cmp(*p.Count) != 0 {
		return fmt.Errorf("%w: it counted %v, not %v", ErrWrong, count, *p.Count)
	}
	return nil
}

type engineRunner struct {
	problem  *Problem
	settings dlx.Settings
	result   dlx.Result
}

// run starts from nothing, so that an engine pays for its set-up and learns nothing from the last pass.
func (r *engineRunner) run(ctx context.Context) (int, error) {
	solver, err := dlx.NewSolver(r.problem.Problem, r.settings)
	if err == nil {
		r.result, err = solver.Count(ctx, r.problem.Limit)
	}
	return 1, err
}

func (r *engineRunner) verify(_ context.Context, s *Sample) error {
	s.Guesses += r.result.Stats.Guesses
	s.Nodes += r.result.Stats.Nodes
	if !r.result.Count.Is(0) {
		if err := r.problem.Problem.Verify(r.result.Solution); err != nil {
			return fmt.Errorf("%w: %w", ErrWrong, err)
		}
	}
	return r.problem.checkCount(r.result.Count)
}

func (r *engineRunner) metrics(s Sample) []Metric { return s.work() }
