package csp

import (
	"math/bits"

	"example.com/exactcover/sudoku/internal/primitive"
)

// A variable is a cell of the board, a hidden cell, or one that the network has added, in that order.
type variable = primitive.Cell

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

// A removal is an entry of the trail.
type removal struct {
	values set
	x      variable
	reason reason
}

// A level is a decision and all that followed from it. It holds where that starts in the trail and in the notes.
type level struct{ trail, notes int }

// narrow leaves a variable only the values in keep. If that would leave none,
// it records the conflict and returns false.
func (s *Solver) narrow(x variable, keep set, why reason) bool {
	return s.domains[x]&^keep == 0 || s.remove(x, keep, why)
}

// remove is narrow for a variable that loses something. Inlined, it would keep narrow from being inlined.
//
//go:noinline
func (s *Solver) remove(x variable, keep set, why reason) bool {
	r, left := removal{s.domains[x] &^ keep, x, why}, s.domains[x]&keep
	if left == 0 {
		s.conflict = r
		return false
	}
	n, awake := &s.nodes[x], (*[nearWords]uint64)(s.awake)
	awake[0], awake[1], awake[2], awake[3] = awake[0]|n.near[0], awake[1]|n.near[1], awake[2]|n.near[2], awake[3]|n.near[3]
	for _, w := range n.far {
		s.awake[w.word] |= w.bits
	}
	// No processor can predict which variables join the queue, so each is written down and only some are counted.
	s.domains[x], s.queue[s.queued] = left, literal{left, x}
	s.queued += count(left.len() <= n.reach)
	s.trail = append(s.trail, r)
	return true
}

// count compiles to no branch.
func count(condition bool) int {
	if condition {
		return 1
	}
	return 0
}

// backtrack undoes all that came after the first so many decisions were propagated.
func (s *Solver) backtrack(depth int) {
	if depth == len(s.levels) {
		return
	}
	start, domains := s.levels[depth], s.domains
	for _, r := range s.trail[start.trail:] {
		domains[r.x] |= r.values
	}
	s.trail, s.levels, s.watched, s.queued = s.trail[:start.trail], s.levels[:depth], start.trail, 0
	s.notes, s.noted = s.notes[:start.notes], start.notes
	s.undos++
	clear(s.awake)
}

// guess opens a level, at which a variable keeps only some values.
func (s *Solver) guess(l literal) {
	s.levels = append(s.levels, level{len(s.trail), len(s.notes)})
	s.remove(l.x, l.values, reason{})
}

// decision returns the removal that opened a level, counted from 0.
func (s *Solver) decision(depth int) removal { return s.trail[s.levels[depth].trail] }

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
