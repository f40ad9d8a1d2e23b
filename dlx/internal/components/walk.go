package components

import (
	"cmp"
	"slices"

	"example.com/exactcover/cover"
	"example.com/exactcover/dlx/internal/sets"
)

// A guess is an option that a walk has taken, and will exclude on coming back.
type guess struct {
	option sets.Option
	before sets.Mark
	place  int // of its item in the order
}

// walk reports the solutions one by one, branching on the first item in the order that has an option.
func (e *Engine) walk() {
	order := make([]int32, e.Matrix.NumPrimary)
	for i := range order {
		order[i] = int32(i)
	}
	slices.SortFunc(order, func(a, b int32) int { return cmp.Compare(e.priority(b), e.priority(a)) })
	var (
		guesses  []guess
		solution []cover.Option
		place    int
	)
	for alive := true; e.pay(); {
		top := e.Top
		if !alive {
			if len(guesses) == 0 {
				return
			}
			g := guesses[len(guesses)-1]
			e.Restore(g.before)
			guesses, place, top = guesses[:len(guesses)-1], g.place, e.Top
			alive = e.Remove(g.option)
		} else if o, found := e.NextForced(); found {
			alive = e.enter(o)
		} else if e.Solved() {
			if solution, alive = e.AppendChosen(solution[:0], sets.Mark{}), false; !e.job.Found(solution) {
				return
			}
		} else {
			for ; e.Items[order[place]].Size() == 0; place++ {
				e.owed++
			}
			o := e.FirstOption(&e.Items[order[place]])
			guesses = append(guesses, guess{o, e.Mark(), place})
			e.job.Stats.Guesses++
			alive = e.enter(o)
		}
		e.owed += workPerBranch + int(e.Top-top)*sets.WorkPerUpdate
	}
}

func (e *Engine) enter(o sets.Option) (alive bool) {
	e.job.Stats.Nodes++
	return e.job.Admits(len(e.Chosen), e.Origins[o]) && e.Take(o)
}
