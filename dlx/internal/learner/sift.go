package learner

import (
	"example.com/exactcover/dlx/internal/engine"
	"example.com/exactcover/dlx/internal/sets"
)

// A sifter tells the options that are in some solution from those that are in none.
type sifter struct {
	*Engine
	// suspects are the options and claims that are still to be tried.
	suspects []literal
	unseen   []bool // per literal: it is a suspect, and no solution so far has had it
	// spare is how many more may be seen, before too few are left to be worth the work.
	spare int
	// Each suspect that is tried comes to one of these.
	solutions, refutations float64
}

// Sift removes from freshly loaded sets the options that are in no solution, or nearly all of those. It removes
// none if it finds that they are under a worthwhile part of all, or that there is no solution, or if the job stops.
//
// It assumes each option in turn, unless a solution has already had it. The backbone of a formula
// is found in this way (Janota, Lynce and Marques-Silva, AI Communications 28, 2015).
func Sift(s *sets.Sets, worthwhile float64, bytes int, job *engine.Job) {
	f := sifter{Engine: &Engine{sets: s, maxLearnt: bytes / 4}, refutations: 1}
	f.start(job)
	f.listSuspects()
	f.spare = len(f.suspects) - int(worthwhile*float64(len(f.suspects)))
	if f.run(f.step); len(f.suspects) > 0 || f.refuted {
		return
	}
	// Removing an option changes the order of the sets, by which the relations go.
	var useless []sets.Option
	for _, r := range f.formula.relations {
		for k, entry := range s.Live(r.item) {
			if r.live()[k/64]>>(k%64)&1 == 0 {
				useless = append(useless, s.Entries[entry].Option)
			}
		}
	}
	for o := range sets.Option(s.NumOptions()) {
		if f.values[taken(o)] == fails {
			useless = append(useless, o)
		}
	}
	for _, o := range useless {
		s.Remove(o)
	}
}

func (f *sifter) listSuspects() {
	f.unseen = make([]bool, len(f.values))
	for lit := range literal(len(f.values)) {
		if f.formula.isOption(lit) {
			f.unseen[lit] = lit.isPositive() && !f.formula.related[lit.variable()]
		} else {
			f.unseen[lit] = len(*f.formula.slotsOn(lit)) > 0
		}
		if f.unseen[lit] {
			f.suspects = append(f.suspects, lit)
		}
	}
}

// step makes a suspect the first decision, so that it is either refuted or in the next solution.
func (f *sifter) step() (more bool) {
	if f.level() > 0 {
		return f.decide() || f.clear()
	}
	for ; len(f.suspects) > 0; f.suspects = f.suspects[1:] {
		if lit := f.suspects[0]; f.unseen[lit] && f.values[lit] == open {
			f.yield = f.refutations / (f.refutations + f.solutions)
			f.noteFit()
			f.guess(lit)
			return true
		} else if f.unseen[lit] {
			f.refutations++
		}
	}
	return false
}

// clear takes note of a solution.
func (f *sifter) clear() (more bool) {
	for _, lit := range f.trail {
		if f.unseen[lit] {
			f.unseen[lit], f.spare = false, f.spare-1
		}
	}
	f.undoTo(0)
	f.solutions++
	return f.spare > 0
}
