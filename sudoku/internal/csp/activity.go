package csp

import "slices"

// An activity measures how much each variable, and each of its values, has had
// to do with recent conflicts. Puzzles without clues need that of the values:
// it leads the search to settle where the scarce values go.
type activity struct {
	variables []float32
	values    [][]float32
	peaks     []float32 // per variable, the greatest activity of its values
	// Older conflicts count for less, because the increment grows.
	increment float32
	// Sums do best when whole variables gain too. Without sums, that took up to four times the guesses.
	wholeVariables bool
}

// These were the best of a few values each, by guesses and time on hard variants of all kinds.
const (
	growth      = 1.005 // of the increment, per conflict
	clauseShare = 0.3   // of the increment, for each variable of a learned clause
)

// weights says how much the activity of a variable counts.
var weights = [roles]float32{plain: 1, combination: 2, label: 0.25, loose: 1}

func newActivity(domains []set, wholeVariables bool) activity {
	n, total := len(domains), 0
	for _, domain := range domains {
		total += domain.last() + 1
	}
	all := make([]float32, 2*n+total)
	a := activity{variables: all[:n], peaks: all[n : 2*n], values: make([][]float32, n), wholeVariables: wholeVariables}
	all = all[2*n:]
	for x, domain := range domains {
		a.values[x], all = all[:domain.last()+1], all[domain.last()+1:]
	}
	return a
}

func (a activity) clone() activity {
	a.variables, a.peaks, a.values = slices.Clone(a.variables), slices.Clone(a.peaks), slices.Clone(a.values)
	for x, values := range a.values {
		a.values[x] = slices.Clone(values)
	}
	return a
}

// scale multiplies every activity by a factor.
func (a *activity) scale(factor float32) {
	for x, values := range a.values {
		a.variables[x] *= factor
		a.peaks[x] *= factor
		for v := range values {
			values[v] *= factor
		}
	}
	a.increment *= factor
}

// bumpValues credits a conflict that needed a variable to have lost some of its
// values. It is about those or about the values left, whichever are fewer.
func (a *activity) bumpValues(x variable, lost, all set) {
	values := lost
	if left := all &^ lost; left != 0 && left.len() <= lost.len() {
		values = left
	}
	for share := a.increment / float32(values.len()); values != 0; values &= values - 1 {
		v := &a.values[x][values.first()]
		if *v += share; *v > a.peaks[x] {
			a.peaks[x] = *v
		}
	}
}

// bumpClause ends a conflict.
func (a *activity) bumpClause(learned []literal) {
	for i := 0; a.wholeVariables && i < len(learned); i++ {
		// The conversion keeps any processor from fusing the two operations, so that all search alike.
		a.variables[learned[i].x] += float32(a.increment * clauseShare)
	}
	if a.increment *= growth; a.increment > 1e15 {
		a.scale(1 / a.increment)
	}
}

// choose returns the most active value of the open variable that is most active
// for its number of values.
func (a *activity) choose(domains []set, roles []role) (best literal) {
	bestScore := float32(-1)
	for x, domain := range domains {
		if domain.single() {
			continue
		}
		weight := weights[roles[x]] / float32(domain.len()+2)
		if (a.variables[x]+a.peaks[x])*weight <= bestScore {
			continue
		}
		values, top := a.values[x], domain.first()
		for rest := domain & (domain - 1); rest != 0; rest &= rest - 1 {
			if values[rest.first()] > values[top] {
				top = rest.first()
			}
		}
		if score := (a.variables[x] + values[top]) * weight; score > bestScore {
			best, bestScore = literal{1 << top, variable(x)}, score
		}
	}
	return best
}
