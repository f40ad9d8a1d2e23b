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
	var (
		first, origins []cover.Option // in the whole; origins is nil while t is that
		stats          engine.Stats
	)
	inWhole := func(dst, options []cover.Option) []cover.Option {
		for _, option := range options {
			if origins != nil {
				option = origins[option]
			}
			dst = append(dst, option)
		}
		return dst
	}
	// A remainder may leave another, many times over. A loop lets go of each matrix, where recursion would keep them all.
	for {
		s, taken := load(t.m, q.Prefix)
		if s == nil || !s.Force() {
			return schedule.Answer{Exact: true, Method: t.rows()[0].Name, Stats: stats}, nil
		}
		live, guide := liveOptions(s, q.Guide)
		first = inWhole(first, s.AppendChosen(taken, sets.Mark{}))
		origins, t, q.Prefix, q.Guide = inWhole(nil, live), t.ofPart(cutterOf(s), live), nil, guide
		scheduler, again := t.scheduler(), false
		scheduler.Remainder = func(_ context.Context, easier schedule.Query) (schedule.Answer, error) {
			q, again = easier, true
			return schedule.Answer{}, nil
		}
		answer, err := scheduler.Run(ctx, q)
		if stats.Add(answer.Stats); !again {
			if answer.Stats = stats; !answer.Count.Is(0) {
				answer.First = inWhole(first, answer.First)
			}
			return answer, err
		}
	}
}

// liveOptions returns those of s, and the places among them of those in a guide.
func liveOptions(s *sets.Sets, guide []cover.Option) (live, guided []cover.Option) {
	for o, origin := range s.Origins {
		if s.IsLive(sets.Option(o)) {
			if _, found := slices.BinarySearch(guide, origin); found {
				guided = append(guided, cover.Option(len(live)))
			}
			live = append(live, origin)
		}
	}
	return live, guided
}

// cutterOf returns a cutter whose parts ask of each item what s still does.
func cutterOf(s *sets.Sets) *engine.Cutter {
	return engine.NewCutter(s.Matrix, func(item int32) cover.Bounds {
		return cover.Bounds{Min: int(s.Items[item].Need()), Max: int(s.Items[item].Room)}
	})
}

// ofPart returns the table for a matrix of some options.
func (t methodTable) ofPart(cutter *engine.Cutter, options []cover.Option) methodTable {
	m := cutter.Cut(options)
	if t.Engine == Auto {
		m = m.Lean()
	}
	return newMethodTable(m, t.Settings, t.refutation)
}
