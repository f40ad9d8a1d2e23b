package bound

import (
	"math"
	"slices"

	"example.com/exactcover/cover"
	"example.com/exactcover/dlx/internal/engine"
	"example.com/exactcover/dlx/internal/simplex"
)

// A Coloring gives each item a weight, and an option weighs what its items do.
// A solution weighs at least Needed, by the bounds of the items, but no choice of
// options weighs more than Available, which is less.
type Coloring struct {
	Weights           []int64 // per item
	Needed, Available int64
}

// FindColoring returns a colouring that rules out every solution of a prefix, or
// nil if the relaxation has a solution or spend stops the search.
func FindColoring(m *engine.Matrix, prefix []cover.Decision, spend func(work int) bool) *Coloring {
	// Nothing is propagated, since the colouring must make its case alone.
	r := newRelaxation(m, NoCosts(m.NumOptions()), spend)
	for _, d := range prefix {
		verdict := taken
		if d.Excluded {
			verdict = excluded
		}
		if earlier := r.verdicts[d.Option]; earlier != open && earlier != verdict {
			return nil
		}
		r.verdicts[d.Option] = verdict
	}
	if r.balances() && r.solve(Unbounded, r.enoughSteps()) || r.status != simplex.Infeasible {
		return nil
	}
	for item, size := range m.Sizes {
		// An upper bound that cannot be reached proves nothing, and the matrix has cut it short.
		if _, most := useRange(m, int32(item)); most > int64(size) {
			r.ray.prices[item] = max(r.ray.prices[item], 0)
		}
	}
	r.shrinkWeights()
	r.lightenOptions()
	d := r.ray
	var divisor int64
	for _, weight := range d.prices {
		divisor = engine.GCD(divisor, weight)
	}
	for item := range d.prices {
		d.prices[item] /= max(divisor, 1)
	}
	margin := d.floor(r.verdicts)
	if margin <= 0 {
		return nil
	}
	return &Coloring{Weights: d.prices, Needed: d.needed(), Available: d.needed() - margin}
}

// shrinkWeights rounds the ray as coarsely as it can, since a person is to check the result.
func (r *relaxation) shrinkWeights() {
	d, fine := r.ray, slices.Clone(r.ray.prices)
	greatest := max(slices.Max(fine), -slices.Min(fine))
	for top := int64(1); top < greatest && r.spend(2*len(r.matrix.Items)); top += 1 + top/32 {
		for item, weight := range fine {
			d.prices[item] = int64(math.Round(float64(weight) * float64(top) / float64(greatest)))
		}
		if d.floor(r.verdicts) > 0 {
			return
		}
	}
	d.prices = fine
}

// lightenOptions brings each open option down to a weight of 0, where it has an item
// that is used at most once. That lowers Needed by no more than it does Available.
func (r *relaxation) lightenOptions() {
	d := r.ray
	for option, verdict := range r.verdicts {
		if verdict != open {
			continue
		}
		for _, item := range r.matrix.ItemsOf(cover.Option(option)) {
			if _, most := useRange(r.matrix, item); most == 1 && !r.colored[item] {
				d.prices[item] += min(d.reduce(cover.Option(option)), 0)
				break
			}
		}
	}
}
