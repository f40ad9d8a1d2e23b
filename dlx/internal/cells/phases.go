package cells

// phases say which way to guess an option. They steer the learner back to the
// longest assignment that it has had without a conflict, so that it repairs that
// rather than starting anew (Biere and Fleury, Chasing target phases, POS 2020).
type phases struct {
	saved  []literal // per option: how it was last assigned
	target []literal // per option: how it was in a record assignment, or none
	record int       // the length of the longest assignment in recent restarts
}

func (p *phases) reset(numOptions int) {
	p.saved, p.target, p.record = resize(p.saved, numOptions), resize(p.target, numOptions), 0
	for o := range option(numOptions) {
		p.saved[o], p.target[o] = taken(o), none
	}
}

func (p *phases) of(o option) literal {
	if p.target[o] != none {
		return p.target[o]
	}
	return p.saved[o]
}

// noteProgress is given an assignment that has no conflict.
func (p *phases) noteProgress(trail []literal) {
	if len(trail) > p.record {
		p.record = len(trail)
		for _, lit := range trail {
			p.target[lit.option()] = lit
		}
	}
}
