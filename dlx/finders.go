package dlx

import (
	"cmp"

	"example.com/exactcover/cover"
	"example.com/exactcover/dlx/internal/belief"
	"example.com/exactcover/dlx/internal/engine"
	"example.com/exactcover/dlx/internal/schedule"
	"example.com/exactcover/dlx/internal/sets"
	"example.com/exactcover/dlx/internal/walker"
)

// A finder looks for one solution in freshly loaded sets. It proves nothing.
type finder func(s *sets.Sets, job *engine.Job) (chosen []cover.Option, found bool)

func (t methodTable) walker() method {
	return t.finder(walker.Find, walkerShares, sets.SetupWork(t.m), t.m.Min != nil && t.m.Colors == nil)
}

func (t methodTable) diver() method {
	// Among more options for each one that is taken, the chances are too even to say much.
	const fewOptions = 30
	s := diverShares
	if float64(t.m.NumOptions()) > fewOptions*t.m.TypicalDepth() {
		s = denseDiverShares
	}
	return t.finder(belief.Find, s, belief.SetupWork(t.m), true)
}

func (t methodTable) finder(find finder, s shares, setup int64, suits bool) method {
	run := func(turn *schedule.Turn) schedule.Ending { return find.run(t.m, turn) }
	return method{
		Name: string(Cells), Setup: setup, New: func(int) schedule.Run { return run },
		Share: s.while(func(q *schedule.Query, found uint64) bool {
			return suits && found == 0 && q.NewAdmit == nil && q.NeedsGuide()
		}),
	}
}

func (find finder) run(m *engine.Matrix, turn *schedule.Turn) (ending schedule.Ending) {
	s, taken := load(m, turn.Prefix)
	if s == nil {
		return schedule.Ending{Answered: true}
	}
	job := fading(turn, s)
	chosen, found := find(s, job)
	ending.Stats = job.Stats
	if solution := append(taken, chosen...); found && turn.Limit == 1 {
		ending.Count, ending.First, ending.Answered = cover.CountOf(1), solution, true
	} else if found {
		ending.Easier = turn.Guided(solution)
	}
	return ending
}

// fading returns the job of a method on s, whose fit is to [fade].
func fading(turn *schedule.Turn, s *sets.Sets) *engine.Job {
	var spent int64
	job := engine.NewJob(func(work int64) bool {
		spent += work
		return turn.Spend(work)
	})
	turn.Watch(func() schedule.Tally {
		return schedule.Tally{Stats: job.Stats, Fit: cmp.Or(job.Fit, 1) * fade(spent, len(s.Entries))}
	})
	return job
}

// load returns what a prefix leaves of m, and the options that it takes. The sets are nil if it plainly has no solution.
func load(m *engine.Matrix, prefix []cover.Decision) (_ *sets.Sets, taken []cover.Option) {
	var job engine.Job
	if s := sets.New(m); engine.NewPrefixChecker(m).Load(&job, prefix) && s.Load(job.Taken, job.Excluded) {
		return s, job.Taken
	}
	return nil, nil
}
