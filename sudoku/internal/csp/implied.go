package csp

import (
	"slices"

	"example.com/exactcover/sudoku/internal/primitive"
)

// Implied sums past these sizes cost more than they save, on killers and little killers.
const (
	maxOneSided = 6  // cells, all inside or all outside
	maxTwoSided = 5  // cells, some inside and some outside
	maxSlack    = 20 // of a merged sum
)

// maxMerged bounds the areas to merge, whose time is cubic. A 16x16 grid has 62 diagonals.
const maxMerged = 64

// An area is cells whose sum is known.
type area struct {
	cells cellSet
	size  int
	total int
}

// A difference is cells to add and cells to subtract.
type difference struct{ plus, minus cellSet }

func (d *difference) equals(total int) primitive.Sum {
	sum := primitive.Sum{Total: total, Terms: make([]primitive.Term, 0, d.plus.len()+d.minus.len())}
	for x := range d.plus.all() {
		sum.Terms = append(sum.Terms, primitive.Term{Cell: primitive.Cell(x), Weight: 1})
	}
	for x := range d.minus.all() {
		sum.Terms = append(sum.Terms, primitive.Term{Cell: primitive.Cell(x), Weight: -1})
	}
	return sum
}

// impliedSums returns sums that follow from the given ones and the units, and that propagation would not find.
func (b *builder) impliedSums(sums []primitive.Sum) []primitive.Sum {
	var given []area
	for _, sum := range sums {
		if !slices.ContainsFunc(sum.Terms, func(t primitive.Term) bool { return t.Weight != 1 }) {
			a := area{size: len(sum.Terms), total: sum.Total}
			for _, t := range sum.Terms {
				a.cells.add(variable(t.Cell))
			}
			if a.size <= a.total && a.total <= a.size*b.size { // else there is no solution, and totals could overflow
				given = append(given, a)
			}
		}
	}
	if len(given) == 0 {
		return nil
	}
	return append(b.leftovers(given), b.mergedSums(given)...)
}

// leftovers returns what is left when areas are taken from whole units: the
// cells that they miss (the innies), less those that stick out (the outies).
func (b *builder) leftovers(given []area) (sums []primitive.Sum) {
	seen := map[difference]bool{{}: true}
	for _, a := range given {
		seen[difference{plus: a.cells}] = true
	}
	var passes [3][]*area
	for _, whole := range b.wholeUnits() {
		var taken cellSet
		total := whole.len() * (b.size + 1) / 2
		// Take first the areas inside, then those mostly inside, then all that touch.
		passes = [...][]*area{passes[0][:0], passes[1][:0], passes[2][:0]}
		for i := range given {
			switch inside := given[i].cells.common(&whole); {
			case inside == given[i].size:
				passes[0] = append(passes[0], &given[i])
			case 2*inside > given[i].size:
				passes[1] = append(passes[1], &given[i])
			case inside > 0:
				passes[2] = append(passes[2], &given[i])
			}
		}
		for _, areas := range passes {
			for _, a := range areas {
				if a.cells.common(&taken) == 0 {
					taken.unite(&a.cells)
					total -= a.total
				}
			}
			d, dTotal, most := difference{whole, taken}, total, maxOneSided
			d.plus.subtract(&taken)
			d.minus.subtract(&whole)
			if d.plus.len() == 0 {
				d, dTotal = difference{plus: d.minus}, -total
			} else if d.minus.len() > 0 {
				most = maxTwoSided
			}
			if d.plus.len()+d.minus.len() <= most && taken.len() > 0 && !seen[d] {
				sums, seen[d] = append(sums, d.equals(dTotal)), true
			}
		}
	}
	return sums
}

// wholeUnits returns each unit, each run of rows or of columns, and each two or three regions that touch.
func (b *builder) wholeUnits() []cellSet {
	n, wholes := b.size, slices.Clone(b.units)
	for first, run := range b.units[:2*n] {
		for next := first + 1; next%n != 0; next++ {
			run.unite(&b.units[next])
			wholes = append(wholes, run)
		}
	}
	regions, near := b.regions(), make([]cellSet, n) // near has the cells to the right and below
	for i := range regions {
		for x := range regions[i].all() {
			if int(x)%n < n-1 {
				near[i].add(x + 1)
			}
			if int(x)/n < n-1 {
				near[i].add(x + variable(n))
			}
		}
	}
	var touch [primitive.MaxValues][primitive.MaxValues]int
	for i := range n {
		for j := range i {
			two := regions[i]
			two.unite(&regions[j])
			if near[i].common(&regions[j])+near[j].common(&regions[i]) > 0 {
				touch[i][j], wholes = 1, append(wholes, two)
			}
			for k := range j {
				if three := two; touch[i][j]+touch[i][k]+touch[j][k] >= 2 {
					three.unite(&regions[k])
					wholes = append(wholes, three)
				}
			}
		}
	}
	return wholes
}

func (b *builder) regions() []cellSet { return b.units[2*b.size : 3*b.size] }

// mergedSums adds up areas that compete for the low or the high values of the
// same regions, as little killers side by side do. Cages are left to their combinations.
func (b *builder) mergedSums(given []area) (sums []primitive.Sum) {
	given = slices.DeleteFunc(slices.Clone(given), b.allDiffer)
	given = given[:min(len(given), maxMerged)]
	seen := map[cellSet]bool{}
	for _, a := range given {
		for merged, ok := b.merge(a, given); ok && !seen[merged.cells]; merged, ok = b.merge(merged, given) {
			if seen[merged.cells] = true; b.slack(merged) <= maxSlack {
				sums = append(sums, (&difference{plus: merged.cells}).equals(merged.total))
			}
		}
	}
	return sums
}

// merge joins a to the one of others with which it loses the most slack, if with any.
func (b *builder) merge(a area, others []area) (best area, ok bool) {
	mostLost, own := 0, b.slack(a)
	for _, other := range others {
		if other.cells.common(&a.cells) > 0 {
			continue
		}
		both := area{a.cells, a.size + other.size, a.total + other.total}
		both.cells.unite(&other.cells)
		if lost := own + b.slack(other) - b.slack(both); lost > mostLost {
			best, mostLost = both, lost
		}
	}
	return best, mostLost > 0
}

// slack returns how far the total of an area is from the least or the greatest that its regions allow.
func (b *builder) slack(a area) int {
	least, regions := 0, b.regions()
	for i := range regions {
		n := regions[i].common(&a.cells)
		least += n * (n + 1) / 2
	}
	return min(a.total-least, a.size*(b.size+1)-least-a.total)
}

func (b *builder) allDiffer(a area) bool {
	for x := range a.cells.all() {
		if b.sees[x].common(&a.cells) < a.size-1 {
			return false
		}
	}
	return true
}
