package csp

import (
	"slices"

	"example.com/exactcover/sudoku/internal/primitive"
)

// addSum adds a sum as a cage if it can, and otherwise by its bounds and partial sums.
func (b *builder) addSum(sum primitive.Sum, guard literal) {
	total, span := sum.Total, 0
	for _, t := range sum.Terms {
		total -= min(t.Weight, t.Weight*b.size)
		span += max(t.Weight, -t.Weight) * (b.size - 1)
	}
	terms, groups := b.groupTerms(sum.Terms)
	cells := make([]variable, len(terms))
	for i, t := range terms {
		cells[i] = t.x
	}
	if total < 0 || total > span {
		if guard == always {
			guard = literal{^set(0), cells[0]}
		}
		b.initial[guard.x] &^= guard.values
		return
	}
	if guard == always && len(groups) == 1 && len(terms) > 1 && b.addCage(cells, combination, b.combinationsOf(sum, b.valuesOf(cells))) {
		return
	}
	b.addGuarded(guard, &boundedSum{terms, groups, [2]int{total, span - total}, make([]set, len(terms))}, cells)
	if total > span-total {
		total, terms = span-total, slices.Clone(terms)
		for i := range terms {
			terms[i].mirrored = !terms[i].mirrored
		}
	}
	if total < 64 {
		b.addGuarded(guard, &exactSum{terms, total, make([]set, len(terms)+1)}, cells)
	}
}

// combinationsOf returns the sets of values that make a sum whose weights are all the same.
func (b *builder) combinationsOf(sum primitive.Sum, values set) []set {
	if sum.Total%sum.Terms[0].Weight != 0 {
		return nil
	}
	total := sum.Total / sum.Terms[0].Weight
	return appendCombinations(nil, 0, values, len(sum.Terms), func(chosen set, more int) bool {
		left := total
		for values := chosen; values != 0; values &= values - 1 {
			left -= values.first() + 1
		}
		return more*(chosen.last()+1)+more*(more+1)/2 <= left && left <= more*b.size-more*(more-1)/2
	})
}

// groupTerms returns the terms of a sum in groups of cells that see each other
// and have one weight. Large groups give tight bounds, so each starts from the
// house that has the most cells left, and then takes whichever others it can.
func (b *builder) groupTerms(given []primitive.Term) (terms []term, groups [][]term) {
	terms = make([]term, 0, len(given))
	done, left, core := b.newSet(), b.newSet(), b.newSet()
	for len(terms) < len(given) {
		weight := given[slices.IndexFunc(given, func(t primitive.Term) bool { return !done.has(t.Cell) })].Weight
		clear(left)
		for _, t := range given {
			if t.Weight == weight && !done.has(t.Cell) {
				left.add(t.Cell)
			}
		}
		best, most := left, 0
		for _, h := range b.houses {
			if n := left.common(h.cells); n >= most {
				best, most = h.cells, n
			}
		}
		copy(core, best)
		core.intersect(left)
		start := len(terms)
		for _, cells := range [...]cellSet{core, left} {
			for x := range cells.all() {
				if left.has(x) && len(terms)-start < b.size {
					left.intersect(b.sees[x])
					done.add(x)
					terms = append(terms, term{x, max(weight, -weight), weight < 0})
				}
			}
		}
		groups = append(groups, terms[start:])
	}
	return terms, groups
}
