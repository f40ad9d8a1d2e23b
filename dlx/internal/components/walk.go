package components

import (
	"example.com/exactcover/cover"
	"example.com/exactcover/dlx/internal/engine"
	"example.com/exactcover/dlx/internal/sets"
)

// A guess is an option that a walk has taken, and will exclude on coming back.
type guess struct {
	option sets.Option
	before sets.Mark
	place  int // of its item in the order
}

// walk reports the solutions one by one, branching on the first primary item in the order that has an option.
func walk(s *sets.Sets, order []int32, job *engine.Job) {
	var (
		guesses     []guess
		solution    []cover.Option
		place, work int
	)
	enter := func(o sets.Option) (alive bool) {
		job.Stats.Nodes++
		return job.Admits(len(s.Chosen), s.Origins[o]) && s.Take(o)
	}
	for alive := true; job.Spend(work); {
		top := s.Top
		if work = workPerBranch; !alive {
			if len(guesses) == 0 {
				return
			}
			g := guesses[len(guesses)-1]
			s.Restore(g.before)
			guesses, place, top = guesses[:len(guesses)-1], g.place, s.Top
			alive = s.Remove(g.option)
		} else if o, found := s.NextForced(); found {
			alive = enter(o)
		} else if s.Solved() {
			if solution, alive = s.AppendChosen(solution[:0], sets.Mark{}), false; !job.Found(solution) {
				return
			}
		} else {
			for ; int(order[place]) >= s.Matrix.NumPrimary || s.Items[order[place]].Size() == 0; place++ {
				work++
			}
			o := s.FirstOption(&s.Items[order[place]])
			guesses = append(guesses, guess{o, s.Mark(), place})
			job.Stats.Guesses++
			alive = enter(o)
		}
		work += int(s.Top-top) * sets.WorkPerUpdate
	}
}
