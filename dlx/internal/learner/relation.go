package learner

import (
	"math/bits"
	"slices"

	"example.com/exactcover/dlx/internal/sets"
)

// A relation is an item that is wanted once, and whose options overlap much: the ways to fill
// a run of a kakuro, or to place a piece. Its claims settle which option it takes, so the
// options need no variables. They are bits, and a claim that fails kills 64 at a time
// (Demeulenaere et al., Compact-Table, CP 2016).
type relation struct {
	item  int32
	words int
	slots []slot
	// lives is a stack of sets of options: all of them, and those left after each of the killers.
	lives   []uint64
	killers []*slot
	queued  bool
}

// A slot is a claim that bears on a relation: a colour, or that the relation uses an item, or that it does not.
type slot struct {
	*relation
	claim literal
	// Once the relation has denied the claim, depth is its killers then, and why is empty until it is asked for.
	depth int32
	why   []literal
	masks []uint64
}

// having returns the options that make the claim, and allowing those that agree with it.
func (s *slot) having() []uint64   { return s.masks[s.words:] }
func (s *slot) allowing() []uint64 { return s.masks[:s.words] }

func (r *relation) liveAt(depth int) []uint64 { return r.lives[depth*r.words:][:r.words] }

func (r *relation) live() []uint64 { return r.lives[len(r.lives)-r.words:] }

func meet(a, b []uint64) bool {
	for w, word := range a {
		if word&b[w] != 0 {
			return true
		}
	}
	return false
}

// relations are the state of them all.
type relations struct {
	waiting []*relation
	kills   []kill
	deniers []*slot // per variable that a relation has denied
	left    []uint64
	blamed  []literal
}

// A kill has added a killer to a relation, for the literal at a place in the trail.
type kill struct {
	*relation
	place int
}

// workPerSlot is roughly the nanoseconds that it takes to look at one, apart from its words.
const workPerSlot = 3

// killOptions takes the options that have a failed claim out of their relations.
func (l *Engine) killOptions(failed literal) (conflict []literal) {
	for _, s := range *l.formula.slotsOn(failed) {
		live, having := s.live(), s.having()
		if l.owed += workPerSlot + s.words/2; !meet(live, having) {
			continue
		}
		var some uint64
		for w, word := range live {
			s.lives, some = append(s.lives, word&^having[w]), some|word&^having[w]
		}
		s.killers, l.kills = append(s.killers, s), append(l.kills, kill{s.relation, l.propagated - 1})
		if l.owed += 4*workPerSlot + s.words; some == 0 {
			l.blamed = l.blame(l.blamed[:0], s.relation, s.liveAt(0), len(s.killers))
			return l.blamed
		}
		if !s.queued {
			s.queued, l.waiting = true, append(l.waiting, s.relation)
		}
	}
	return nil
}

// revise denies the claims that no live option of a relation allows.
func (l *Engine) revise(r *relation) {
	live := r.live()
	for k := range r.slots {
		if s := &r.slots[k]; l.values[s.claim] == open && !meet(live, s.allowing()) {
			s.depth, s.why, l.deniers[s.claim.variable()] = int32(len(r.killers)), s.why[:0], s
			l.assign(s.claim.not(), byRelation)
		}
	}
	r.queued, l.owed = false, l.owed+len(r.slots)*(workPerSlot+r.words/4)/2
}

// explain returns the failed claims for which a relation denied a variable.
func (l *Engine) explain(v variable) []literal {
	s := l.deniers[v]
	if len(s.why) == 0 {
		s.why = l.blame(s.why, s.relation, s.allowing(), int(s.depth))
	}
	return s.why
}

// blame appends enough of the first killers of a relation to kill some options. It
// passes over each whose victims among those are also victims of a later one that it needs.
func (l *Engine) blame(dst []literal, r *relation, options []uint64, depth int) []literal {
	l.left = append(l.left[:0], options...)
	for k, killer := range slices.Backward(r.killers[:depth]) {
		if meet(l.left, r.liveAt(k)) {
			dst = append(dst, killer.claim)
			for w, word := range killer.having() {
				l.left[w] &^= word
			}
		}
	}
	l.owed += depth * (workPerSlot + r.words/2)
	return dst
}

// revive takes back the kills of the trail from a place on.
func (rs *relations) revive(place int) {
	for ; len(rs.kills) > 0 && rs.kills[len(rs.kills)-1].place >= place; rs.kills = rs.kills[:len(rs.kills)-1] {
		r := rs.kills[len(rs.kills)-1].relation
		r.lives, r.killers = r.lives[:len(r.lives)-r.words], r.killers[:len(r.killers)-1]
	}
	for _, r := range rs.waiting {
		r.queued = false
	}
	rs.waiting = rs.waiting[:0]
}

// optionOf returns the option that a relation takes, once all the claims are decided.
func (f *formula) optionOf(r *relation) sets.Option {
	w := slices.IndexFunc(r.live(), func(word uint64) bool { return word != 0 })
	return f.Entries[f.Live(r.item)[64*w+bits.TrailingZeros64(r.live()[w])]].Option
}
