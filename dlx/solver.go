package dlx

import (
	"context"
	"errors"
	"fmt"
	"iter"
	"sync/atomic"

	"example.com/exactcover/cover"
	"example.com/exactcover/dlx/internal/engine"
	"example.com/exactcover/dlx/internal/schedule"
)

// A Solver holds the scratch state for searching one problem. It belongs to one
// goroutine, and can be used again however a search ended. Once warm, a count on
// one thread allocates nothing, unless it is long enough to try another method.
type Solver struct {
	problem   *cover.Problem
	matrix    *engine.Matrix
	settings  Settings // resolved
	scheduler *schedule.Scheduler
	slackless *slacklessSearch // nil unless the problem has slack options
	stats     Stats
	// refutation is the work in which the relaxation last proved that there is no solution.
	refutation atomic.Int64

	// Built on first use.
	meter    *meter
	report   func(schedule.Tally) // the meter's, bound once
	explorer *explorer
	alone    []*schedule.Scheduler // for estimates: each has one search
}

// A Result is what a count found.
type Result struct {
	// Count is the number of solutions found. It never exceeds the limit.
	Count cover.Count
	// Exact is true if the search was exhausted. If it reached the limit or was
	// stopped, Count is only a lower bound.
	Exact bool
	// Solution is the first solution found, if Count is not 0: the options that
	// the prefix takes, then the others in the order that they were chosen.
	Solution []cover.Option
	// Engine is the engine that ran. It is never [Auto].
	Engine Engine
	Stats  Stats
}

// Stats measure the work of a search.
type Stats struct {
	// Nodes counts the options tried.
	Nodes uint64
	// Updates counts elementary steps. For [Links] they are the nodes unlinked;
	// they do not compare across engines.
	Updates uint64
	// Guesses counts the branches tried while another branch remained: a choice
	// between k options that are all tried is k-1 guesses.
	Guesses uint64
	// MemoHits counts the subproblems that were met again, and not solved again.
	MemoHits uint64
}

var errNilProblem = fmt.Errorf("%w problem: it is nil", ErrUnsupported)

// NewSolver returns a solver for p, or an error that wraps [ErrUnsupported].
func NewSolver(p *cover.Problem, settings Settings) (*Solver, error) {
	if p == nil {
		return nil, errNilProblem
	}
	s := &Solver{problem: p, matrix: engine.NewMatrix(p)}
	var err error
	if s.settings, err = settings.resolve(s.matrix); err != nil {
		return nil, err
	}
	if s.settings.Engine == Auto { // a named engine is there to be measured on the problem as given
		s.matrix = s.matrix.Lean()
		s.slackless = s.newSlacklessSearch(s.matrix.WithoutSlack())
	}
	s.scheduler = s.newScheduler(s.matrix, s.settings)
	return s, nil
}

// Count counts the solutions that agree with prefix, up to limit, where 0 is no
// limit. The result's Solution belongs to s and is valid until its next call.
//
// If ctx ends the search, the error is the context's and the result holds what
// was found until then.
func (s *Solver) Count(ctx context.Context, limit uint64, prefix ...cover.Decision) (Result, error) {
	result, _, err := s.search(ctx, schedule.Query{Prefix: prefix, Limit: limit})
	return result, err
}

// Solutions yields the solutions that agree with prefix, each valid until the
// next and ordered like [Result.Solution]. If the search cannot start or ctx
// cuts it short, the last pair is nil and the error. The loop's body may use s.
func (s *Solver) Solutions(ctx context.Context, prefix ...cover.Decision) iter.Seq2[[]cover.Option, error] {
	return func(yield func([]cover.Option, error) bool) {
		wanted := true
		visit := func(solution []cover.Option) bool {
			wanted = yield(solution, nil)
			return wanted && ctx.Err() == nil
		}
		if _, _, err := s.search(ctx, schedule.Query{Prefix: prefix, Visit: visit}); err != nil && wanted {
			yield(nil, err)
		}
	}
}

// Stats returns the work of the latest call of Count, CountPerOption, Solutions,
// Samples or Cheapest.
func (s *Solver) Stats() Stats { return s.stats }

func (s *Solver) search(ctx context.Context, q schedule.Query) (Result, schedule.Table, error) {
	if err := s.checkPrefix(q.Prefix); err != nil {
		return Result{}, schedule.Table{}, err
	}
	// A callback may start a search of its own, which on the same engines would wreck the one that called it.
	if s.scheduler.Busy() {
		s.scheduler, s.meter = s.newScheduler(s.matrix, s.settings), nil
	}
	if s.slackless != nil && s.slackless.scheduler.Busy() {
		s.slackless, s.meter = s.newSlacklessSearch(s.slackless.matrix), nil
	}
	if s.settings.Progress != nil {
		if s.meter == nil {
			s.meter = &meter{}
			s.report = s.meter.report
		}
		s.meter.start(s.settings.Progress, q.Limit)
		q.Report = s.report
	}
	run := s.scheduler.Run
	if s.slackless != nil && s.slackless.takes(&q) {
		run = s.slackless.run
	}
	answer, err := run(ctx, q)
	s.stats = Stats(answer.Stats)
	result := Result{Count: answer.Count, Exact: answer.Exact, Solution: answer.First, Engine: s.settings.Engine, Stats: s.stats}
	if result.Engine == Auto {
		result.Engine = Engine(answer.Method)
	}
	return result, answer.Table, err
}

// ErrPrefix is wrapped by the error about a prefix with an option that the problem lacks.
var ErrPrefix = errors.New("invalid prefix")

func (s *Solver) checkPrefix(prefix []cover.Decision) error {
	for i, d := range prefix {
		if d.Option < 0 || int(d.Option) >= s.problem.NumOptions() {
			return fmt.Errorf("%w: decision %d names option %d, and there are %d options",
				ErrPrefix, i, d.Option, s.problem.NumOptions())
		}
	}
	return nil
}
