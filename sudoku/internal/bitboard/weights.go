package bitboard

// A sparse puzzle can hide a small contradiction, such as three digits that
// need two cells, far from where the guesses are made. The search would then
// find it again under every one of millions of guesses. [Solver.MostFailed] branches
// where it has failed most instead (Boussemart and others, "Boosting systematic
// search by weighting constraints", 2004). That finds such faults at once, but
// is many times slower on puzzles that are truly hard.
const (
	failureWeight = 16
	fadeInterval  = 64 // failures between halvings of the weights
)

// A constraint wants one digit in a cell, or one cell for a digit in a unit.
type constraint uint16

const (
	noConstraint   constraint = 81 + 9*27
	numConstraints            = noConstraint + 1
)

// A history has the weight of each constraint's recent failures.
type history struct {
	weights  [numConstraints]int32
	failures int
	// causes has, for each board on the stack, the constraint last branched on.
	causes [maxDepth]constraint
}

func (h *history) blame(c constraint) {
	h.weights[c] += failureWeight
	if h.failures++; h.failures%fadeInterval == 0 {
		for i := range h.weights {
			h.weights[i] /= 2
		}
	}
}

// choose returns a way to meet the constraint that has the most weight for each spare way.
func (h *history) choose(b *board) (best guess, cause constraint) {
	bestWeight, bestSpare := 0, 1
	consider := func(c constraint, ways int, g guess) {
		if weight := failureWeight + int(h.weights[c]); weight*bestSpare > bestWeight*(ways-1) {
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
