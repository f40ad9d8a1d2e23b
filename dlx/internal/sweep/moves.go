package sweep

import "math/bits"

// An arc is a move from one state to another.
type arc struct {
	from int32 // the place of the state in its table
	move int32 // in the step of that state
	to   int32 // the step at which the new state waits
}

// arcs is a list of them, with the key that each leads to.
type arcs struct {
	list []arc
	keys []uint64
}

// A filter finds the moves of one step that fit a state, 64 at a time. It has a
// table for each 64 moves and each word of a key.
type filter []clashTable

type clashTable struct {
	relevant uint64     // the bits that clash with some move
	clashes  [64]uint64 // per bit: those moves
}

func (p *plan) filterFor(at int, f filter) filter {
	s := &p.steps[at]
	f = append(f[:0], make(filter, (len(s.options)+63)/64*p.words)...)
	for i, clash := range s.clash {
		move := i / p.words
		b := &f[move/64*p.words+i%p.words]
		for b.relevant |= clash; clash != 0; clash &= clash - 1 {
			b.clashes[bits.TrailingZeros64(clash)] |= 1 << (move % 64)
		}
	}
	return f
}

func (b *clashTable) clashesOf(word uint64) (moves uint64) {
	for word &= b.relevant; word != 0; word &= word - 1 {
		moves |= b.clashes[bits.TrailingZeros64(word)&63]
	}
	return moves
}

// movesFrom returns a bit for each of the step's moves from first on, up to 64.
func (s *step) movesFrom(first int) uint64 { return 1<<min(len(s.options)-first, 64) - 1 }

// batch is about the most states or arcs that are dealt with at once. They stay
// in the nearest cache.
const batch = 512

// expand sets the arcs of w to those from some states of b, which wait at a step.
// It begins at a place, and returns the next.
func (s *sweep) expand(w *worker, at int, b *block, from int) (place int) {
	step, out := &s.steps[at], arcs{w.arcs.list[:0], w.arcs.keys[:0]}
	end := min(from+batch, b.size)
	for place = from; place < end && len(out.list) < batch; place++ {
		k := b.key(place)
		for first := 0; first < len(step.options); first += 64 {
			fits := step.movesFrom(first)
			for i, word := range k {
				fits &^= s.filter[first/64*len(k)+i].clashesOf(word)
			}
			for ; fits != 0; fits &= fits - 1 {
				move, next, alive := first+bits.TrailingZeros64(fits), 0, false
				if len(k) == 1 {
					var word uint64
					if word, next, alive = s.followNarrow(k[0], at, move); alive {
						out.keys = append(out.keys, word)
					}
				} else {
					size := len(out.keys)
					out.keys = append(out.keys, k...)
					if next, alive = s.follow(out.keys[size:], at, move); !alive {
						out.keys = out.keys[:size]
					}
				}
				if alive {
					out.list = append(out.list, arc{int32(place), int32(move), int32(next)})
				}
			}
		}
	}
	w.arcs, w.moves = out, w.moves+len(out.list)
	w.work += (place-from)*stateWork*len(s.filter) + len(out.keys)*arcWork
	return place
}

// followNarrow is follow for a key of one word, which it keeps in a register.
func (p *plan) followNarrow(k uint64, at, move int) (_ uint64, next int, alive bool) {
	s := &p.steps[at]
	k = k | s.set[move] + s.add[move]
	for {
		for i := range s.ranges {
			if !s.ranges[i].apply(&k) {
				return 0, 0, false
			}
		}
		e := &s.exit[0]
		if k&e.need != e.need {
			return 0, 0, false
		}
		k = k&^e.clear | e.open
		at++
		if s = &p.steps[at]; k&s.gate == 0 {
			return k, at, true
		}
	}
}

// fits reports whether a state allows a move.
func (s *step) fits(k key, move int) bool {
	for w, word := range k {
		if word&s.clash[move*len(k)+w] != 0 {
			return false
		}
	}
	return true
}

// follow makes a move that fits, in place, and goes on to the next step at which
// the state has a choice. It returns false if the state dies on the way.
func (p *plan) follow(k key, at, move int) (next int, alive bool) {
	s := &p.steps[at]
	for w, word := range k {
		k[w] = word | s.set[move*len(k)+w] + s.add[move*len(k)+w]
	}
	for {
		for i := range s.ranges {
			if r := &s.ranges[i]; !r.apply(&k[r.word]) {
				return 0, false
			}
		}
		for w, e := range s.exit {
			if k[w]&e.need != e.need {
				return 0, false
			}
			k[w] = k[w]&^e.clear | e.open
		}
		at++
		if s = &p.steps[at]; k[s.gateWord]&s.gate == 0 {
			return at, true
		}
	}
}

func (r *rangeCheck) apply(word *uint64) (alive bool) {
	value := *word & r.mask
	if r.enough < value && value <= r.safe {
		*word -= value - r.enough
	}
	return value >= r.least
}
