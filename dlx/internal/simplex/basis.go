package simplex

import "slices"

// A Basis is a state to which a solver can return.
type Basis struct {
	variables []int32
	weights   []float32
}

// Bytes returns the memory that b takes.
func (b *Basis) Bytes() int { return 8 * len(b.variables) }

// Basis returns the present basis.
func (s *Solver) Basis() *Basis {
	b := &Basis{slices.Clone(s.basis), make([]float32, len(s.weights))}
	for place, weight := range s.weights {
		b.weights[place] = float32(weight)
	}
	return b
}

// SetBasis makes the next call of Solve start from b.
func (s *Solver) SetBasis(b *Basis) {
	clear(s.inBasis)
	for place, variable := range b.variables {
		s.basis[place], s.weights[place], s.inBasis[variable] = variable, float64(b.weights[place]), true
	}
	s.factored, s.onlyEquations = false, false
}

// factor makes the inverse afresh, and returns false to stop.
func (s *Solver) factor() bool {
	e, inv := &s.eliminator, &s.inverse
	e.load(inv, func(place int32) []int32 { return s.rowsOf(s.basis[place]) })
	s.factorWork = 2 * len(s.free) // recompute follows
	for len(e.order) < len(s.basis) {
		column, pivot := e.choosePivot()
		if column == none {
			s.replaceDependent()
			return s.factor()
		}
		e.eliminate(inv, column, pivot)
		if s.factorWork += e.work; !s.settle() || e.fill > maxFill {
			return false
		}
	}
	e.finish(inv)
	basis, weights := slices.Clone(s.basis), slices.Clone(s.weights)
	for place, old := range e.order {
		s.basis[place], s.weights[place] = basis[old], weights[old]
	}
	s.factored = true
	return true
}

// replaceDependent mends a basis that rounding has let become singular: the
// columns that had no pivot give way to the slacks of the rows that had none.
func (s *Solver) replaceDependent() {
	row := int32(0)
	for old, place := range s.eliminator.places {
		if place != none {
			continue
		}
		for s.inverse.placeOfRow[row] != none {
			row++
		}
		s.inBasis[s.basis[old]] = false
		s.basis[old], s.weights[old] = s.numColumns+row, 1
		row++
	}
	for _, variable := range s.basis {
		s.inBasis[variable] = true
	}
}

// listFree lists by row the variables that are not fixed. Deep in a search they
// are few, and steps look at no others.
func (s *Solver) listFree() {
	s.firstFree = zeros(s.firstFree, len(s.basis)+1)
	for j := range int32(len(s.lower)) {
		if !s.isFixed(j) {
			for _, i := range s.rowsOf(j) {
				s.firstFree[i]++
			}
		}
	}
	for i := range s.basis {
		s.firstFree[i+1] += s.firstFree[i]
	}
	s.free = zeros(s.free, int(s.firstFree[len(s.basis)]))
	for j := int32(len(s.lower)) - 1; j >= 0; j-- {
		if !s.isFixed(j) {
			for _, i := range s.rowsOf(j) {
				s.firstFree[i]--
				s.free[s.firstFree[i]] = j
			}
		}
	}
	s.work += 4 * (len(s.lower) + len(s.free))
}

func (s *Solver) freeIn(row int32) []int32 { return s.free[s.firstFree[row]:s.firstFree[row+1]] }

// price leaves in step.row the prices that some costs give.
func (s *Solver) price(costs []float64) {
	prices := &s.step.row
	prices.clear()
	for place, variable := range s.basis {
		prices.add(int32(place), costs[variable])
	}
	s.inverse.solveTransposed(prices)
}

// recompute derives from the basis all that steps only update.
func (s *Solver) recompute() {
	s.price(s.costs)
	prices, places, rest := s.step.row.values, s.inverse.placeOfRow, &s.step.column
	rest.clear()
	s.objective = 0
	for j := range int32(len(s.values)) {
		if s.inBasis[j] {
			s.moves[j] = stay
			continue
		}
		if s.isFixed(j) {
			s.rest(j, false)
		} else {
			reduced := s.costs[j]
			for _, i := range s.rowsOf(j) {
				reduced -= prices[places[i]]
			}
			s.reduced[j] = reduced
			s.rest(j, reduced < -dualTolerance || reduced <= dualTolerance && s.moves[j] == down)
		}
		if value := s.values[j]; value != 0 {
			s.addColumn(rest, j, -value)
			s.objective += s.costs[j] * value
		}
	}
	s.inverse.solve(rest)
	s.excess.clear()
	for place, variable := range s.basis {
		s.setValue(int32(place), rest.values[place])
		s.objective += s.costs[variable] * rest.values[place]
	}
	s.work += 2*len(s.free) + workPerLine*len(s.values)
}

// rest puts a variable that is outside the basis at one of its bounds.
func (s *Solver) rest(variable int32, atUpper bool) {
	switch {
	case s.isFixed(variable):
		s.moves[variable], s.values[variable] = stay, s.lower[variable]
	case atUpper:
		s.moves[variable], s.values[variable] = down, s.upper[variable]
	default:
		s.moves[variable], s.values[variable] = up, s.lower[variable]
	}
}

// setValue sets the variable at a place of the basis.
func (s *Solver) setValue(place int32, value float64) {
	variable := s.basis[place]
	s.values[variable], s.excess.values[place] = value, 0
	s.excess.marks[place>>6] &^= 1 << (place & 63)
	if excess := value - s.upper[variable]; excess > primalTolerance {
		s.excess.add(place, excess)
	} else if excess := value - s.lower[variable]; excess < -primalTolerance {
		s.excess.add(place, excess)
	}
}

func (s *Solver) addColumn(v *vector, variable int32, times float64) {
	for _, i := range s.rowsOf(variable) {
		v.add(s.inverse.placeOfRow[i], times)
	}
}
