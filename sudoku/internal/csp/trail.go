package csp

import "math/bits"

// A variable is a cell of the board, a hidden cell, or one that the network has added, in that order.
type variable int32

// A set holds a cell's value v as bit v-1, and a cage's combination i as bit i.
type set uint64

func (s set) single() bool { return s&(s-1) == 0 }
func (s set) first() int   { return bits.TrailingZeros64(uint64(s)) }
func (s set) last() int    { return bits.Len64(uint64(s)) - 1 }
func (s set) len() int     { return bits.OnesCount64(uint64(s)) }

// ifSingle returns s if it has one value, and otherwise nothing. It compiles to no branch.
func (s set) ifSingle() set {
	if !s.single() {
		s = 0
	}
	return s
}

// A literal says that a variable has one of some values. It is false once all of them are gone.
type literal struct {
	values set
	x      variable
}

// A cause is the kind of reason for which values were removed.
type cause uint8

const (
	byDecision   cause = iota // or by the puzzle, or because the other branch is done
	byPeer                    // the index is a cell that has the value
	byTable                   // the index is that of an arc
	byClause                  // the index is where the clause starts
	byPropagator              // the index is that of a propagator
	byNote                    // the index is where the note ends
)

// A reason holds just enough to explain a removal later, if a conflict needs that.
type reason struct {
	index  int32
	cause  cause
	detail uint16 // for the propagator's own use
}

// A time is a position in the trail.
type time int32

// A removal is an entry of the trail.
type removal struct {
	values   set
	x        variable
	previous time // of the same variable, or -1
	level    int32
	reason   reason
}

// narrow leaves a variable only the values in keep. If that would leave none,
// it records the conflict and returns false.
func (s *Solver) narrow(x variable, keep set, why reason) bool {
	return s.domains[x]&^keep == 0 || s.remove(x, keep, why)
}

// remove is narrow for a variable that loses something. Inlined, it would keep narrow from being inlined.
//
//go:noinline
func (s *Solver) remove(x variable, keep set, why reason) bool {
	domain := s.domains[x]
	r := removal{values: domain &^ keep, x: x, previous: s.latest[x], level: int32(len(s.decisions)), reason: why}
	if domain&keep == 0 {
		s.conflict = r
		return false
	}
	s.domains[x], s.latest[x] = domain&keep, time(len(s.trail))
	s.trail = append(s.trail, r)
	return true
}

// domainAt returns what a variable's domain was just before a time.
func (s *Solver) domainAt(x variable, t time) set {
	domain := s.domains[x]
	for i := s.latest[x]; i >= t; i = s.trail[i].previous {
		domain |= s.trail[i].values
	}
	return domain
}

// backtrack undoes all that came after the first so many decisions were propagated.
func (s *Solver) backtrack(level int) {
	if level == len(s.decisions) {
		return
	}
	start := s.decisions[level]
	for t := time(len(s.trail)) - 1; t >= start; t-- {
		r := &s.trail[t]
		s.domains[r.x] |= r.values
		s.latest[r.x] = r.previous
	}
	s.trail, s.decisions, s.announced = s.trail[:start], s.decisions[:level], start
	s.notes, s.noted = s.notes[:s.notesAt[level]], int(s.notesAt[level])
	s.notesAt = s.notesAt[:level]
	s.undos++
	clear(s.awake)
}

// guess opens a level, at which a variable keeps only some values.
func (s *Solver) guess(l literal) {
	s.decisions, s.notesAt = append(s.decisions, time(len(s.trail))), append(s.notesAt, int32(len(s.notes)))
	s.remove(l.x, l.values, reason{})
}

// note is [Solver.because] ahead of time, for a propagator that could not work its reasons out again.
func (s *Solver) note(x variable, lost set) { s.notes = append(s.notes, literal{lost, x}) }

// removeAsNoted is remove, for the reasons that have been noted since its previous call.
func (s *Solver) removeAsNoted(x variable, keep set) bool {
	// A note ends with what it rules out, and with its length in place of a variable.
	s.notes = append(s.notes, literal{^keep, variable(len(s.notes) - s.noted)})
	s.noted = len(s.notes)
	return s.narrow(x, keep, reason{index: int32(s.noted - 1), cause: byNote})
}

func (s *Solver) explainNote(end int32) (ruledOut set) {
	for _, l := range s.notes[end-int32(s.notes[end].x) : end] {
		s.because(l.x, l.values)
	}
	return s.notes[end].values
}
