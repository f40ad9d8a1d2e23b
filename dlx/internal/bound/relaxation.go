package bound

import (
	"math"

	"example.com/exactcover/cover"
	"example.com/exactcover/dlx/internal/engine"
	"example.com/exactcover/dlx/internal/simplex"
)

// A relaxation is a partial solution whose open options may be taken in part.
// It leaves out the items that have colours, and those that limit nothing.
type relaxation struct {
	matrix      *engine.Matrix
	verdicts    []verdict // per option
	liveEntries int       // of the open ones

	solver  *simplex.Solver
	status  simplex.Status // of the latest solve
	items   []int32        // per row of the program
	colored []bool         // per item
	scale   float64        // the units of cost that are 1 to the solver

	dual *dual // the prices of the latest floor
	ray  *dual // weights that may show that there is no solution

	byRow, byItem []float64
	spend         func(work int) bool
	work          int // done, but not yet spent
	spent         int64
	stopped       bool
}

func newRelaxation(m *engine.Matrix, costs *Costs, spend func(work int) bool) *relaxation {
	r := &relaxation{
		matrix: m, verdicts: make([]verdict, m.NumOptions()), liveEntries: len(m.Items),
		dual: newDual(m, costs), ray: newDual(m, NoCosts(m.NumOptions())), byItem: make([]float64, m.NumItems),
	}
	r.spend = func(work int) bool { r.spent += int64(work); return spend(work) }
	r.colored = make([]bool, m.NumItems)
	for entry, color := range m.Colors {
		if color != cover.NoColor {
			r.colored[m.Items[entry]] = true
		}
	}
	program := simplex.Program{Starts: []int32{0}}
	rows := make([]int32, m.NumItems) // from 1
	for item := range int32(m.NumItems) {
		if least, most := useRange(m, item); (least > 0 || most < int64(m.Sizes[item])) && !r.colored[item] {
			program.Least, program.Most = append(program.Least, float64(least)), append(program.Most, float64(most))
			r.items = append(r.items, item)
			rows[item] = int32(len(r.items))
		}
	}
	r.scale = scaleOf(costs.units)
	for option, units := range costs.units {
		for _, item := range m.ItemsOf(cover.Option(option)) {
			if rows[item] > 0 {
				program.Rows = append(program.Rows, rows[item]-1)
			}
		}
		program.Starts, program.Costs = append(program.Starts, int32(len(program.Rows))), append(program.Costs, float64(units)/r.scale)
	}
	r.solver, r.byRow = simplex.New(program, r.spend), make([]float64, len(r.items))
	return r
}

// SetupWork is roughly the nanoseconds that [NewTree] takes, most of them in getting memory.
func SetupWork(m *engine.Matrix) int64 {
	return 30*int64(len(m.Items)) + 150*int64(m.NumOptions()) + 400*int64(m.NumItems)
}

// scaleOf returns the units that are to be 1 to the solver: the geometric mean of the
// costs that are not 0, which a few huge penalties hardly move. Of large costs it is
// a part, so that a single unit stays well above the solver's perturbation.
func scaleOf(units []int64) float64 {
	var sum, n float64
	for _, cost := range units {
		if cost > 0 {
			_, exponent := math.Frexp(float64(cost))
			sum, n = sum+float64(exponent), n+1
		}
	}
	typical := math.Ldexp(1, int(sum/max(n, 1)))
	return max(min(typical, 1<<10), typical/(1<<16))
}

// stepsPerRow ends a solve that goes round in circles. None has been seen to take more than 10.
const stepsPerRow = 100

func (r *relaxation) enoughSteps() int { return 1000 + stepsPerRow*len(r.items) }

func (r *relaxation) setBounds() {
	for option, verdict := range r.verdicts {
		bounds := [...][2]float64{open: {0, 1}, taken: {1, 1}, excluded: {0, 0}}[verdict]
		r.solver.SetBounds(int32(option), bounds[0], bounds[1])
	}
}

// eliminationSteps is enough for the rows that a crash leaves on a board: 1 with
// dominoes, and some tens with bricks.
const eliminationSteps = 100

// balances is a quick look, before the first solve, for a proof that the items
// with a fixed number of uses cannot all get it. It returns false if it finds one, or has stopped.
func (r *relaxation) balances() bool {
	slacks := r.solver.Basis()
	r.setBounds()
	r.solver.Crash()
	if !r.solve(Unbounded, eliminationSteps) {
		return false
	}
	r.solver.SetBasis(slacks)
	r.solver.Perturb(0)
	return true
}

// solve takes up to so many steps towards the best prices. It returns false if it
// has stopped, or has proved that no solution with the present verdicts is under the ceiling.
func (r *relaxation) solve(ceiling cover.Cost, steps int) (mayHold bool) {
	r.setBounds()
	// The solver's costs are a little too high, so its objective must pass the ceiling by a margin.
	cutoff := (float64(int64(ceiling)/r.dual.costs.unit)*(1+1e-5) + 0.01) / r.scale
	for {
		work := r.work + 4*len(r.verdicts)
		r.work = 0
		if r.status = simplex.Stopped; r.spend(work) {
			r.status = r.solver.Solve(cutoff, steps)
		}
		switch r.status {
		case simplex.Stopped:
			r.stopped = true
			return false
		case simplex.Infeasible:
			r.solver.Ray(r.byRow)
			return r.confirm(r.ray, 1) <= 0
		case simplex.CutOff:
			if r.floor() > r.dual.parts(ceiling) {
				return false
			}
			cutoff = math.Inf(1)
		default:
			return true
		}
	}
}

// floor sets r.dual to the solver's prices, and returns the floor that they give, in its parts.
func (r *relaxation) floor() int64 {
	r.solver.Prices(r.byRow)
	return r.confirm(r.dual, r.scale)
}

// confirm gives d a multiple of the prices in byRow, and returns its floor.
func (r *relaxation) confirm(d *dual, times float64) int64 {
	for row, item := range r.items {
		r.byItem[item] = times * r.byRow[row]
	}
	d.setPrices(r.byItem)
	r.work += 10*len(r.byItem) + 2*len(r.verdicts) + 2*r.liveEntries
	return d.floor(r.verdicts)
}
