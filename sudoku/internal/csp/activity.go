package csp

import (
	"math"
	"slices"
)

// An activity measures how much each variable, and each of its values, has had
// to do with recent conflicts. Puzzles without clues need that of the values:
// it leads the search to settle where the scarce values go.
type activity struct {
	variables []scores
	values    []float32
	// Older conflicts count for less, because the increment grows.
	increment float32
	// Sums do best when whole variables gain too. Without sums, that took up to four times the guesses.
	wholeVariables bool
}

// The scores of a variable.
type scores struct {
	whole, weight float32
	peak          float32 // the greatest activity of its values
	first         int32   // where those start
}

// These were the best of a few values each, by guesses and time on hard variants of all kinds.
const (
	growth      = 1.005 // of the increment, per conflict
	tiny        = 1e-20 // keeps an open variable above those that are not
	clauseShare = 0.3   // of the gain, for each variable of a learned clause as a whole
	usualLength = 20    // of a clause, whose gain is the increment
	padding     = 10    // of its length, or one short clause would outweigh all others
)

// weights says how much the activity of a variable counts.
var weights = [roles]float32{plain: 1, combination: 2, label: 0.25, loose: 1}

// These spare divisions. Their length allows for a whole set, and one more.
var reciprocals, reciprocalRoots = func() (r, roots [66]float32) {
	for n := 1; n < len(r); n++ {
		r[n], roots[n] = 1/float32(n), 1/float32(math.Sqrt(float64(n)))
	}
	return r, roots
}()

func (a *activity) prepare(n *network) {
	total := 0
	a.variables, a.wholeVariables = a.variables[:0], len(n.model.Sums) > 0
	for x, domain := range n.initial {
		a.variables = append(a.variables, scores{weight: weights[n.roles[x]], first: int32(total)})
		total += domain.last() + 1
	}
	a.values = resize(a.values, total)
}

func (a *activity) reset(degrees []float32) {
	a.increment = 1
	clear(a.values)
	for x, degree := range degrees {
		a.variables[x].whole, a.variables[x].peak = degree, 0
	}
}

func (a activity) clone() activity {
	a.variables, a.values = slices.Clone(a.variables), slices.Clone(a.values)
	return a
}

// scale multiplies every activity by a factor.
func (a *activity) scale(factor float32) {
	for x := range a.variables {
		a.variables[x].whole *= factor
		a.variables[x].peak *= factor
	}
	for i := range a.values {
		a.values[i] *= factor
	}
	a.increment *= factor
}

// bump credits a conflict to the values that it needed some variables to have lost or, where far fewer are left, to those.
// The shorter its clause, the more of the tree a conflict settles, and the more it counts.
func (a *activity) bump(members []variable, blames []blame, root []set, learned []literal) {
	gain := a.increment * (usualLength + padding) / float32(len(learned)+padding)
	// The conversions keep any processor from fusing two operations, so that all search alike.
	for i := 0; a.wholeVariables && i < len(learned); i++ {
		a.variables[learned[i].x].whole += float32(gain * clauseShare)
	}
	for _, x := range members {
		own, values := &a.variables[x], blames[x].values
		if left := root[x] &^ values; left != 0 && left.len()+3 <= values.len() {
			values = left
		}
		activities, peak := a.values[own.first:], own.peak
		for share := float32(gain * reciprocalRoots[values.len()]); values != 0; values &= values - 1 {
			activities[values.first()] += share
			peak = greater(peak, activities[values.first()])
		}
		own.peak = peak
	}
	if a.increment *= growth; a.increment > 1e15 {
		a.scale(1 / a.increment)
	}
}

// greater is max for numbers that are not negative. It compiles to no branch, and need not look for NaNs.
func greater(a, b float32) float32 {
	return math.Float32frombits(max(math.Float32bits(a), math.Float32bits(b)))
}

// choose returns the most active value of the open variable that is most active
// for its number of values.
func (a *activity) choose(domains []set) (best literal) {
	var bestScore float32
	for x, domain := range domains {
		own := &a.variables[x]
		weight := own.weight * reciprocals[domain.len()+1]
		if (tiny+own.whole+own.peak)*weight*float32(count(!domain.single())) <= bestScore {
			continue
		}
		values, top := a.values[own.first:], domain.first()
		for rest := domain & (domain - 1); rest != 0; rest &= rest - 1 {
			if values[rest.first()] > values[top] {
				top = rest.first()
			}
		}
		if score := (tiny + own.whole + values[top]) * weight; score > bestScore {
			best, bestScore = literal{1 << top, variable(x)}, score
		}
	}
	return best
}
