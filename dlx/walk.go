package dlx

import (
	"example.com/exactcover/cover"
	"example.com/exactcover/dlx/internal/engine"
	"example.com/exactcover/dlx/internal/schedule"
	"example.com/exactcover/dlx/internal/sets"
	"example.com/exactcover/dlx/internal/walker"
)

// walker is the third search of Cells. It solves rotas in a few hundred units of work for each entry.
func (t methodTable) walker() method {
	suits := t.m.Min != nil && t.m.Colors == nil
	return method{
		Name: string(Cells), Setup: t.setup(sets.SetupWork(t.m)),
		Share: walkerShares.while(func(q *schedule.Query, found uint64) bool {
			return suits && found == 0 && q.NewAdmit == nil && q.NeedsGuide()
		}),
		New: func(int) schedule.Run { return t.walk },
	}
}

func (t methodTable) walk(turn *schedule.Turn) (ending schedule.Ending) {
	s, taken := load(t.m, turn.Prefix)
	if s == nil {
		return schedule.Ending{Answered: true}
	}
	chosen, found := walker.Find(s, turn.Spend)
	if solution := append(taken, chosen...); found && turn.Limit == 1 {
		ending.Count, ending.First, ending.Answered = cover.CountOf(1), solution, true
	} else if found {
		ending.Easier = turn.Guided(solution)
	}
	return ending
}

// load returns what a prefix leaves of m, and the options that it takes. The sets are nil if it plainly has no solution.
func load(m *engine.Matrix, prefix []cover.Decision) (_ *sets.Sets, taken []cover.Option) {
	var job engine.Job
	if s := sets.New(m); engine.NewPrefixChecker(m).Load(&job, prefix) && s.Load(job.Taken, job.Excluded) {
		return s, job.Taken
	}
	return nil, nil
}
