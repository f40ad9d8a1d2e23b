package learner

import "example.com/exactcover/dlx/internal/sets"

// phases say which way to guess a variable. They steer the learner back to the
// longest assignment that it has had without a conflict, so that it repairs that
// rather than starting anew (Biere and Fleury, Chasing target phases, POS 2020).
// Among relations that takes about twice as long as to guess that every variable is true.
type phases struct {
	saved  []literal // per variable: how it was last assigned
	target []literal // per variable: how it was in a record assignment, or none
	eager  bool      // every guess is true
	record int       // the length of the longest assignment in recent restarts
}

func (p *phases) reset(numVariables int, eager bool) {
	p.eager = eager
	p.saved, p.target, p.record = sets.Resize(p.saved, numVariables), sets.Resize(p.target, numVariables), 0
	for v := range variable(numVariables) {
		p.saved[v], p.target[v] = positive(v), sets.None
	}
}

func (p *phases) of(v variable) literal {
	if p.eager {
		return positive(v)
	}
	if p.target[v] != sets.None {
		return p.target[v]
	}
	return p.saved[v]
}

// noteProgress is given an assignment that has no conflict.
func (p *phases) noteProgress(trail []literal) {
	if len(trail) > p.record {
		p.record = len(trail)
		for _, lit := range trail {
			p.target[lit.variable()] = lit
		}
	}
}
