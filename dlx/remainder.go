package dlx

import (
	"context"
	"slices"

	"example.com/exactcover/cover"
	"example.com/exactcover/dlx/internal/engine"
	"example.com/exactcover/dlx/internal/schedule"
	"example.com/exactcover/dlx/internal/sets"
)

// scheduler returns one for the methods of the table.
func (t methodTable) scheduler() *schedule.Scheduler {
	s := schedule.New(t.m, t.rows(), t.Threads)
	s.Remainder = t.remainder
	return s
}

// remainder answers a query on a matrix of what its prefix leaves. That gets its own table of methods,
// which may differ from that of the whole, and none of them has to pick its way through what is gone.
func (t methodTable) remainder(ctx context.Context, q schedule.Query) (schedule.Answer, error) {
	s, taken := load(t.m, q.Prefix)
	if s == nil || !s.Force() {
		return schedule.Answer{Exact: true, Method: t.rows()[0].Name}, nil
	}
	var live, guide []cover.Option
	for o, origin := range s.Origins {
		if s.IsLive(sets.Option(o)) {
			if _, guided := slices.BinarySearch(q.Guide, origin); guided {
				guide = append(guide, cover.Option(len(live)))
			}
			live = append(live, origin)
		}
	}
	first := s.AppendChosen(taken, sets.Mark{})
	q.Prefix, q.Guide = nil, guide
	answer, err := t.partScheduler(cutterOf(s), live).Run(ctx, q)
	if !answer.Count.Is(0) {
		for _, option := range answer.First {
			first = append(first, live[option])
		}
		answer.First = first
	}
	return answer, err
}

// cutterOf returns a cutter whose parts ask of each item what s still does.
func cutterOf(s *sets.Sets) *engine.Cutter {
	return engine.NewCutter(s.Matrix, func(item int32) cover.Bounds {
		return cover.Bounds{Min: int(s.Items[item].Need()), Max: int(s.Items[item].Room)}
	})
}

// partScheduler returns one for a matrix of some options.
func (t methodTable) partScheduler(cutter *engine.Cutter, options []cover.Option) *schedule.Scheduler {
	m := cutter.Cut(options)
	if t.Engine == Auto {
		m = m.Lean()
	}
	return newMethodTable(m, t.Settings, t.refutation).scheduler()
}
