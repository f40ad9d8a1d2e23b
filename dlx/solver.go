package dlx

import (
	"context"
	"errors"
	"fmt"
	"iter"

	"example.com/exactcover/cover"
	"example.com/exactcover/dlx/internal/engine"
)

// A Solver holds the scratch state for searching one problem. It belongs to one
// goroutine, and can be used again however a search ended. Once warm, a count on
// one thread allocates nothing, unless it is long enough to try another method.
type Solver struct {
	problem *cover.Problem
	team    *team
	stats   Stats

	// Built on first use.
	explorer  *explorer
	plainTeam *team // does not memoise
}

// NewSolver returns a solver for p, or an error that wraps [ErrUnsupported].
func NewSolver(p *cover.Problem, settings Settings) (*Solver, error) {
	if p == nil {
		return nil, fmt.Errorf("%w problem: it is nil", ErrUnsupported)
	}
	team, err := newTeam(engine.NewMatrix(p), settings)
	if err != nil {
		return nil, err
	}
	return &Solver{problem: p, team: team}, nil
}

// Count counts the solutions that agree with prefix, up to limit, where 0 is no
// limit. The result's Solution belongs to s and is valid until its next call.
//
// If ctx ends the search, the error is the context's and the result holds what
// was found until then.
func (s *Solver) Count(ctx context.Context, limit uint64, prefix ...cover.Decision) (Result, error) {
	return s.search(ctx, query{limit: limit}, prefix)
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
		if _, err := s.search(ctx, query{visit: visit}, prefix); err != nil && wanted {
			yield(nil, err)
		}
	}
}

// Stats returns the work of the latest call of Count, Solutions or Cheapest.
func (s *Solver) Stats() Stats { return s.stats }

func (s *Solver) search(ctx context.Context, q query, prefix []cover.Decision) (Result, error) {
	if err := s.checkPrefix(prefix); err != nil {
		return Result{}, err
	}
	s.replaceBusyTeam()
	team := s.team
	team.busy = true
	result, err := team.search(ctx, q, prefix)
	team.busy, s.stats = false, result.Stats
	return result, err
}

// replaceBusyTeam lets a callback start a search of its own, which on the same
// engines would wreck the one that called it.
func (s *Solver) replaceBusyTeam() {
	if t := s.team; t.busy {
		s.team, s.plainTeam = assembleTeam(t.matrix, t.settings, t.config), nil
	}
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
