// Package simplex solves linear programs whose matrix holds only zeros and ones,
// by the dual simplex method with bounded variables (Koberstein, The dual simplex
// method: techniques for a fast and stable implementation, 2005).
//
// It works in floating point and promises nothing. What it returns is advice,
// which package bound confirms in whole numbers.
package simplex

import (
	"math"
	"math/rand/v2"
	"slices"
)

// A Program asks for a value from 0 to 1 for each column, at the least total
// cost, such that the values in each row add up to a number within its bounds.
type Program struct {
	// Column j has a 1 in Rows[Starts[j]:Starts[j+1]].
	Starts, Rows []int32
	Costs        []float64 // per column; a typical one is from 1 to 100,000
	Least, Most  []float64 // per row
}

// A Status is why [Solver.Solve] returned.
type Status uint8

// The statuses.
const (
	Optimal    Status = iota
	Infeasible        // see [Solver.Ray]
	CutOff            // the objective has passed the cutoff
	OutOfSteps
	Stopped // by spend, or for want of memory; the solver is of no more use
)

// Roughly the nanoseconds that things take, where reading an element takes one.
// They were fitted to profiles of rotas, tilings and airline crew problems.
const (
	workPerLine      = 6
	workPerPivot     = 50
	workPerCandidate = 6
)

const (
	primalTolerance = 1e-7
	dualTolerance   = 1e-9
	// perturbation is about the amount by which costs are raised at random. Exact cover is
	// full of ties, among which the method would otherwise wander without progress.
	perturbation = 1e-6
)

// A Solver holds a program and a basis. Each call of Solve starts from the basis
// that the last one left, so a small change of bounds takes few steps.
//
// Its variables are the columns and then a slack for each row, which makes the
// row add up to 0. Every variable has two bounds, so each basis is dual feasible
// once the other variables are at the bound that their reduced cost favours.
type Solver struct {
	numColumns   int32
	starts, rows []int32

	// Per variable.
	trueCosts, costs []float64
	lower, upper     []float64
	values           []float64
	reduced          []float64 // for those that can move
	moves            []move
	inBasis          []bool

	// Per place in the basis.
	basis   []int32
	weights []float64 // the squared length of that row of the inverse
	excess  vector    // how far the variable is above its upper bound, or below its lower

	// The variables of row i that are not fixed are free[firstFree[i]:firstFree[i+1]].
	firstFree, free []int32

	inverse       inverse
	eliminator    eliminator
	factored      bool
	factorWork    int // what the latest factors cost
	onlyEquations bool
	objective     float64
	scanFrom      int32 // the place at which to look for the next variable to leave
	step          step

	spend func(work int) bool
	work  int // done, but not yet spent
}

// A move is the direction in which a variable outside the basis can leave its bound.
type move int8

const (
	down move = iota - 1
	stay      // it is fixed, or in the basis
	up
)

// New returns a solver for p, which it keeps. The solver calls spend with its
// work, in about nanoseconds, and stops if that returns false.
func New(p Program, spend func(work int) bool) *Solver {
	m, n := len(p.Least), len(p.Costs)
	s := &Solver{
		numColumns: int32(n), starts: p.Starts, rows: p.Rows, spend: spend,
		trueCosts: append(p.Costs, make([]float64, m)...), costs: make([]float64, n+m),
		lower: make([]float64, n), upper: slices.Repeat([]float64{1}, n),
		values: make([]float64, n+m), reduced: make([]float64, n+m), moves: make([]move, n+m), inBasis: make([]bool, n+m),
		weights: slices.Repeat([]float64{1}, m), excess: newVector(m),
		inverse: inverse{placeOfRow: make([]int32, m)}, eliminator: newEliminator(m), step: newStep(m, n+m),
	}
	for i := range m {
		s.rows = append(s.rows, int32(i))
		s.starts = append(s.starts, int32(len(s.rows)))
		s.lower, s.upper = append(s.lower, -p.Most[i]), append(s.upper, -p.Least[i])
		s.basis, s.inBasis[n+i] = append(s.basis, int32(n+i)), true
	}
	s.Perturb(0)
	return s
}

// Perturb breaks the ties between costs in another way for each seed.
func (s *Solver) Perturb(seed uint64) {
	random := rand.New(rand.NewPCG(seed, 0))
	for j, cost := range s.trueCosts[:s.numColumns] {
		s.costs[j] = cost + perturbation*min(1+cost, 4)*(1+random.Float64())
	}
}

func (s *Solver) rowsOf(variable int32) []int32 {
	return s.rows[s.starts[variable]:s.starts[variable+1]]
}

func (s *Solver) isFixed(variable int32) bool { return s.lower[variable] == s.upper[variable] }

// SetBounds confines the value of a column.
func (s *Solver) SetBounds(column int32, lower, upper float64) {
	s.lower[column], s.upper[column] = lower, upper
}

// Solve raises the objective, a step at a time, until the values are within all their bounds.
func (s *Solver) Solve(cutoff float64, steps int) Status {
	s.listFree()
	for fresh := false; ; steps-- {
		if !s.factored && !s.factor() {
			return Stopped
		}
		if !fresh || len(s.inverse.exchanges) == 0 {
			s.recompute()
			fresh = true
		}
		if !s.settle() {
			return Stopped
		}
		leaving := s.chooseLeaving()
		switch {
		case leaving == none:
			return Optimal
		case s.objective > cutoff:
			return CutOff
		case steps <= 0:
			return OutOfSteps
		case !s.exchange(leaving):
			return Infeasible
		}
	}
}

// settle spends the work done, and returns false to stop.
func (s *Solver) settle() bool {
	work := s.work + s.inverse.work + s.eliminator.work
	s.work, s.inverse.work, s.eliminator.work = 0, 0, 0
	return s.spend(work)
}

// Value returns the value of a column.
func (s *Solver) Value(column int32) float64 { return s.values[column] }

// Objective returns the cost of the values, which is nearly a lower bound on the optimum.
func (s *Solver) Objective() float64 { return s.objective }

// Prices sets a price for each row, such that each column of the basis costs what its rows do.
func (s *Solver) Prices(prices []float64) {
	s.price(s.trueCosts)
	s.byRow(prices, &s.step.row, 1)
}

// Ray sets, just after Solve has found the program infeasible, a weight for each
// row, such that the rows need more weight than the columns can give.
func (s *Solver) Ray(weights []float64) { s.byRow(weights, &s.step.row, s.step.sign) }

func (s *Solver) byRow(dst []float64, v *vector, times float64) {
	clear(dst)
	for place, value := range v.all() {
		if math.Abs(value) <= math.MaxFloat32 { // and so is a number
			dst[s.inverse.rowAt[place]] = times * value
		}
	}
}
