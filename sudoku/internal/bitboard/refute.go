package bitboard

// A sparse puzzle can hide a small contradiction, such as three digits that
// need two cells, far from where the guesses are made. The search would then
// find it again under every one of millions of guesses. So a search that has
// long found nothing gives a share of its work to a refuter, which branches
// where it has failed most (Boussemart and others, "Boosting systematic search
// by weighting constraints", 2004). That finds such faults at once, but is many
// times slower on puzzles that are truly hard, so it never takes over.
const (
	firstPatience = 1 << 10 // fruitless nodes before the first attempt
	maxPatience   = 1 << 17 // the most between attempts, which keeps each one short
	refuterShare  = 8       // nodes of the search for each one of the refuter

	failureWeight = 16
	fadeInterval  = 64 // failures between halvings of the weights
)

// A constraint wants one digit in a cell, or one cell for a digit in a unit.
type constraint uint16

const (
	noConstraint   constraint = 81 + 9*27
	numConstraints            = noConstraint + 1
)

type refuter struct {
	weights  [numConstraints]int32
	failures int
	// budget is how many more nodes it may search.
	budget  uint64
	guesses uint64
}

// dropHopeless pops boards for as long as the refuter shows that they have no solution.
func (s *Solver) dropHopeless() {
	if s.refuter.failures == 0 {
		clear(s.refuter.weights[:])
	}
	budget := s.patience / refuterShare
	s.refuter.budget, s.refuter.guesses = budget, 0
	for s.depth >= 0 && s.refuter.refutes(s.stack[s.depth], noConstraint) {
		s.depth--
	}
	s.Nodes += budget - s.refuter.budget
	s.Guesses += s.refuter.guesses
	s.wait(min(2*s.patience, maxPatience))
}

// refutes reports whether b, the result of branching on cause, is proved within the budget to have no solution.
func (r *refuter) refutes(b board, cause constraint) bool {
	for r.budget > 0 {
		r.budget--
		if !b.propagate() {
			r.blame(cause)
			return true
		}
		if b.open.isEmpty() {
			return false
		}
		var g guess
		g, cause = r.choose(&b)
		r.guesses++
		child := b
		child.place(g)
		if !r.refutes(child, cause) {
			return false
		}
		b.forbid(g)
	}
	return false
}

func (r *refuter) blame(c constraint) {
	r.weights[c] += failureWeight
	if r.failures++; r.failures%fadeInterval == 0 {
		for i := range r.weights {
			r.weights[i] /= 2
		}
	}
}

// choose returns a way to meet the constraint that has the most weight for each spare way.
func (r *refuter) choose(b *board) (best guess, cause constraint) {
	bestWeight, bestSpare := 0, 1
	consider := func(c constraint, ways int, g guess) {
		if weight := failureWeight + int(r.weights[c]); weight*bestSpare > bestWeight*(ways-1) {
			best, cause, bestWeight, bestSpare = g, c, weight, ways-1
		}
	}
	for rest := b.open; !rest.isEmpty(); rest = rest.rest() {
		p := rest.first()
		digits := b.digitsAt(p)
		consider(constraint(geometry.index[p]), digits.len(), guess{digits.first(), p})
	}
	for d, places := range &b.places {
		for u, unit := range &geometry.units {
			if cells := places.and(unit); !cells.isEmpty() {
				consider(constraint(81+27*d+u), cells.len(), guess{digit(d), cells.first()})
			}
		}
	}
	return best, cause
}
