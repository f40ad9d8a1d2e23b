package bitboard

import "slices"

const (
	// partCandidates is the most candidates of a part, which is about what the hardest puzzles with clues
	// have. From 300 to 330 did alike on hard pencilmarks.
	partCandidates = 315
	tries          = 2 // of the most promising guesses, before one is made
)

// A Splitter cuts a puzzle with many candidates into parts with few, for a quicker search to finish.
// Each of its guesses heads a large tree, so it chooses them with care. [Load] starts its Solver.
type Splitter struct {
	Solver
	dilemmas []dilemma
	promises []int // of each
}

// NextPart is like [Solver.Next], but finds a part, and writes its candidates into marks.
// Each solution is in just one part.
func NextPart[Marks ~uint64](s *Splitter, maxNodes uint64, marks *[81]Marks) Status {
	for ; s.depth >= 0; s.Nodes++ {
		switch b := &s.stack[s.depth]; {
		case s.Nodes >= maxNodes:
			return Paused
		case !b.propagate():
			s.depth--
		case b.candidates() > partCandidates:
			s.lookAhead(b)
		default:
			clear(marks[:])
			for d := range b.places {
				for cells := b.places[d].or(b.placed[d]); !cells.isEmpty(); cells = cells.rest() {
					marks[geometry.index[cells.first()]] |= 1 << d
				}
			}
			s.depth--
			return Found
		}
	}
	return Exhausted
}

// A dilemma is two guesses of which just one is right.
type dilemma [2]guess

// lookAhead is like branch, with the guess that strikes most out in both of its branches.
// If a branch fails at once, it just takes the other.
func (s *Splitter) lookAhead(b *board) {
	if s.listDilemmas(b); len(s.dilemmas) == 0 {
		s.branch(b)
		return
	}
	before := b.candidates()
	from, most := *b, 0
	for range min(tries, len(s.dilemmas)) {
		best := slices.Index(s.promises, slices.Max(s.promises))
		with, without := from, from
		with.place(s.dilemmas[best][0])
		without.forbid(s.dilemmas[best][0])
		if s.promises[best] = 0; !with.propagate() {
			*b = without
			return
		} else if !without.propagate() {
			*b = with
			return
		}
		if score := (before - with.candidates()) * (before - without.candidates()); score > most {
			s.stack[s.depth+1], *b, most = with, without, score
		}
	}
	s.Guesses++
	s.depth++
}

func (b *board) candidates() (n int) {
	for _, places := range &b.places {
		n += places.len()
	}
	return n
}

// listDilemmas finds the cells with two candidates and the digits with two places in a unit.
// A guess promises much if it strikes out the guesses of other dilemmas.
func (s *Splitter) listDilemmas(b *board) {
	var linked [9]cellSet // per digit, its places that are one of two in a unit
	var links [spotLimit]uint8
	var found [len(geometry.units) + 1]cellSet
	s.dilemmas, s.promises = s.dilemmas[:0], s.promises[:0]
	for d := range digit(9) {
		n := 0
		for _, unit := range &geometry.units { // without a branch
			found[n] = b.places[d].and(unit)
			n += int(flag(found[n].len() == 2))
		}
		for i, cells := range found[:n] {
			if p, q := cells.first(), cells.rest().first(); !slices.Contains(found[:i], cells) {
				s.dilemmas, linked[d] = append(s.dilemmas, dilemma{{d, p}, {d, q}}), linked[d].or(cells)
				links[p]++
				links[q]++
			}
		}
	}
	pairs, arePairs := b.narrowestCells()
	if !arePairs {
		pairs = cellSet{}
	}
	for cells := pairs; !cells.isEmpty(); cells = cells.rest() {
		p := cells.first()
		digits := b.digitsAt(p)
		s.dilemmas = append(s.dilemmas, dilemma{{digits.first(), p}, {(digits & (digits - 1)).first(), p}})
	}
	effect := func(g guess) int {
		struck := b.places[g.digit].and(g.spot.peers())
		return struck.len() + 3*(1+struck.and(pairs).len()) + 2*(struck.and(linked[g.digit]).len()+int(links[g.spot]))
	}
	for _, d := range s.dilemmas {
		s.promises = append(s.promises, effect(d[0])*effect(d[1]))
	}
}
