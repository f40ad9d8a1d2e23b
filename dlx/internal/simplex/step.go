package simplex

import (
	"cmp"
	"math"
	"slices"
)

const (
	// leastRate is the size below which a rate is too doubtful to pivot on.
	leastRate = 1e-7
	// leastWeight keeps rounding from making a row look infinitely steep.
	leastWeight = 1e-4
	// maxExchanges bounds the errors that build up between fresh factors.
	maxExchanges = 500
	// mostCompared keeps the choice of a leaving variable from outweighing the rest of a step.
	mostCompared = 1000
)

// A step is the scratch space for exchanging one variable of the basis.
type step struct {
	sign       float64 // of the leaving variable's excess
	row        vector  // its row of the inverse
	rates      vector  // per variable: how fast it lowers the leaving one
	column     vector
	candidates []candidate
}

func newStep(rows, variables int) step {
	return step{row: newVector(rows), rates: newVector(variables), column: newVector(rows)}
}

// A candidate is a variable whose move would lessen the excess.
type candidate struct {
	variable int32
	rate     float64 // above 0
	ratio    float64 // the change of prices at which its reduced cost is 0
}

// chooseLeaving returns the place whose excess is greatest for the length of its row,
// or none (Forrest and Goldfarb, Steepest-edge simplex algorithms, 1992).
func (s *Solver) chooseLeaving() int32 {
	best, steepest, compared := int32(none), 0.0, 0
	for _, from := range []int32{s.scanFrom, 0} {
		for place, excess := range s.excess.allFrom(from) {
			if excess*excess > steepest*s.weights[place] && (!s.onlyEquations || s.isFixed(s.basis[place])) {
				best, steepest = place, excess*excess/s.weights[place]
			}
			if compared++; compared >= mostCompared && best != none {
				s.scanFrom, s.work = place, s.work+3*compared
				return best
			}
		}
		if s.scanFrom = 0; from == 0 {
			break
		}
	}
	s.work += 3 * compared
	return best
}

// exchange takes the variable at a place out of the basis, to the bound that it
// is beyond. It returns false if no values of the others can bring it there.
func (s *Solver) exchange(place int32) bool {
	st, excess := &s.step, s.excess.values[place]
	st.sign = math.Copysign(1, excess)
	s.findRates(place)
	s.listCandidates(math.Abs(excess))
	entering, passed := s.chooseEntering(math.Abs(excess))
	if entering == none {
		return false
	}
	s.flip(passed)

	st.column.clear()
	s.addColumn(&st.column, entering, 1)
	s.inverse.solve(&st.column)
	pivot, rate := st.column.values[place], st.rates.values[entering]
	if math.Abs(pivot-rate) > 1e-6*math.Abs(rate) && len(s.inverse.exchanges) > 0 {
		s.factored = false // the same number found in two ways: errors have built up
		return true
	}
	s.updateReduced(s.basis[place], entering)
	s.updateWeights(place)
	s.updateValues(place, entering)
	s.inverse.exchange(place, &st.column)
	// Fresh factors are due once the exchanges have cost as much as they will.
	s.factored = s.inverse.exchangeWork < s.factorWork && len(s.inverse.exchanges) < maxExchanges
	return true
}

func (s *Solver) findRates(place int32) {
	st := &s.step
	st.row.clear()
	st.row.add(place, 1)
	s.inverse.solveTransposed(&st.row)
	st.rates.clear()
	for k, weight := range st.row.all() {
		free := s.freeIn(s.inverse.rowAt[k])
		for _, j := range free {
			st.rates.add(j, weight)
		}
		s.work += workPerLine + len(free)
	}
	s.work += 4 * len(st.rates.marks)
}

// listCandidates lists them in order of ratio, up to one that can take up all the excess alone.
func (s *Solver) listCandidates(excess float64) {
	st := &s.step
	candidates, limit := st.candidates[:0], float64(math.MaxFloat32)
	moves, reduced, seen := s.moves, s.reduced, 0
	for j, rate := range st.rates.all() {
		move := float64(moves[j])
		rate *= move * st.sign
		// The first test nearly always fails, and so is predicted; the second is a toss-up.
		if room := reduced[j] * move; room <= limit*rate && rate > leastRate {
			candidates = append(candidates, candidate{j, rate, room / rate})
			if rate*(s.upper[j]-s.lower[j]) >= excess {
				limit = min(limit, (max(room, 0)+dualTolerance)/rate)
			}
		}
		seen++
	}
	s.work += workPerCandidate * seen
	st.candidates = slices.DeleteFunc(candidates, func(c candidate) bool { return c.ratio > limit })
	slices.SortFunc(st.candidates, func(a, b candidate) int { return cmp.Compare(a.ratio, b.ratio) })
	s.work += 12 * workPerCandidate * len(st.candidates)
}

// chooseEntering passes over the candidates that can go all the way to their other
// bound and still leave some excess (Fourer, Notes on the dual simplex method, 1994).
// Of those that nearly tie for next, it takes the safest to divide by (Harris, 1973).
func (s *Solver) chooseEntering(excess float64) (entering int32, passed []candidate) {
	candidates := s.step.candidates
	next, largest := 0, 0.0
	for ; next < len(candidates); next++ {
		c := candidates[next]
		if excess -= c.rate * (s.upper[c.variable] - s.lower[c.variable]); excess <= primalTolerance {
			break
		}
		largest = max(largest, c.rate)
	}
	if next == len(candidates) {
		return none, nil
	}
	best, limit := candidates[next], math.Inf(1)
	for _, c := range candidates[next:] {
		if c.ratio > limit {
			break
		}
		if limit = min(limit, c.ratio+dualTolerance/c.rate); c.rate > best.rate {
			best = c
		}
	}
	for best.rate < largest/100 { // a shorter step is better than so small a pivot
		next--
		best = candidates[next]
	}
	return best.variable, candidates[:next]
}

// flip moves variables to their other bound.
func (s *Solver) flip(passed []candidate) {
	if len(passed) == 0 {
		return
	}
	change := &s.step.column
	change.clear()
	for _, c := range passed {
		j, old := c.variable, s.values[c.variable]
		s.rest(j, s.moves[j] == up)
		s.addColumn(change, j, s.values[j]-old)
		s.objective += s.reduced[j] * (s.values[j] - old)
	}
	s.inverse.solve(change)
	s.lowerValues(change, 1)
}

func (s *Solver) lowerValues(change *vector, times float64) {
	for place, amount := range change.all() {
		s.setValue(place, s.values[s.basis[place]]-times*amount)
		s.work += 3 * workPerLine
	}
}

func (s *Solver) updateReduced(leaving, entering int32) {
	if s.reduced[entering]*float64(s.moves[entering]) < 0 {
		// The tolerance let it stray. Shifting its cost keeps the objective from falling.
		s.costs[entering] -= s.reduced[entering]
		s.reduced[entering] = 0
	}
	change, reduced := s.reduced[entering]/s.step.rates.values[entering], s.reduced
	for j, rate := range s.step.rates.all() {
		reduced[j] -= change * rate
	}
	reduced[leaving] = -change
}

func (s *Solver) updateWeights(place int32) {
	st, weight := &s.step, 0.0
	for _, value := range st.row.all() {
		weight += value * value
	}
	s.inverse.solve(&st.row)
	pivot := st.column.values[place]
	for k, value := range st.column.all() {
		ratio := value / pivot
		s.weights[k] = max(s.weights[k]+ratio*(ratio*weight-2*st.row.values[k]), leastWeight)
	}
	s.weights[place] = max(weight/(pivot*pivot), leastWeight)
}

func (s *Solver) updateValues(place, entering int32) {
	st, leaving := &s.step, s.basis[place]
	before := s.values[leaving]
	s.rest(leaving, st.sign > 0)
	after := s.values[leaving]
	s.objective += s.reduced[leaving] * (after - before)

	change := (before - after) / st.column.values[place]
	value := s.values[entering] + change
	s.basis[place], s.inBasis[leaving], s.inBasis[entering], s.moves[entering] = entering, false, true, stay
	s.lowerValues(&st.column, change)
	s.setValue(place, value)
}
