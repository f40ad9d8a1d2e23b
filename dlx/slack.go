package dlx

import (
	"context"
	"slices"

	"example.com/exactcover/cover"
	"example.com/exactcover/dlx/internal/engine"
	"example.com/exactcover/dlx/internal/schedule"
)

// A slacklessSearch answers queries without the slack options, and puts those back in the solutions.
type slacklessSearch struct {
	matrix    *engine.Slackless
	scheduler *schedule.Scheduler

	// Scratch, so that a warm count allocates nothing.
	prefix []cover.Decision
	whole  []cover.Option
}

// newSlacklessSearch returns nil if m is nil.
func (s *Solver) newSlacklessSearch(m *engine.Slackless) *slacklessSearch {
	if m == nil {
		return nil
	}
	return &slacklessSearch{matrix: m, scheduler: s.newScheduler(m.Matrix, s.settings)}
}

// takes reports whether q has no need to know about the slack options.
func (s *slacklessSearch) takes(q *schedule.Query) bool {
	return q.Tabulate == nil && !slices.ContainsFunc(q.Prefix, func(d cover.Decision) bool { return s.matrix.IsSlack(d.Option) })
}

func (s *slacklessSearch) run(ctx context.Context, q schedule.Query) (schedule.Answer, error) {
	s.prefix = s.matrix.Renumber(s.prefix[:0], q.Prefix)
	q.Prefix = s.prefix
	if visit := q.Visit; visit != nil {
		q.Visit = func(solution []cover.Option) bool { return visit(s.complete(solution)) }
	}
	answer, err := s.scheduler.Run(ctx, q)
	if !answer.Count.Is(0) {
		answer.First = s.complete(answer.First)
	}
	return answer, err
}

// complete returns a solution with its slack options. That is valid until the next call.
func (s *slacklessSearch) complete(solution []cover.Option) []cover.Option {
	s.whole = s.matrix.Complete(s.whole[:0], solution)
	return s.whole
}
