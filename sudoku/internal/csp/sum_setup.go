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
	cells, groups := b.groupTerms(sum.Terms)
	if total < 0 || total > span {
		if guard == always {
			guard = literal{^set(0), cells[0]}
		}
		b.initial[guard.x] &^= guard.values
		return
	}
	if guard == always && len(groups) == 1 && len(cells) > 1 && b.addCage(cells, combination, b.combinationsOf(sum, b.valuesOf(cells))) {
		return
	}
	exact, heaviest := exactSum{cut(&b.terms, len(cells))[:0], min(total, span-total), make([]set, len(cells)+1)}, 0
	for _, g := range groups {
		for _, x := range g.cells {
			exact.terms = append(exact.terms, term{x, g.weight, g.mirrored != (total > span-total)})
		}
		heaviest = max(heaviest, g.weight)
	}
	b.addGuarded(guard, &boundedSum{groups, [2]int{total, span - total}, heaviest, exact}, cells)
}

// combinationsOf returns the sets of values that make a sum whose weights are all the same.
func (b *builder) combinationsOf(sum primitive.Sum, values set) []set {
	if sum.Total%sum.Terms[0].Weight != 0 {
		return nil
	}
	total := sum.Total / sum.Terms[0].Weight
	return appendCombinations(b.listed[:0], 0, values, len(sum.Terms), func(chosen set, more int) bool {
		left := total - rankSum(chosen) - len(sum.Terms) + more
		return more*(chosen.last()+1)+more*(more+1)/2 <= left && left <= more*b.size-more*(more-1)/2
	})
}

// groupTerms returns the terms of a sum in groups of cells that see each other
// and have one weight. Large groups give tight bounds, so each starts from the
// house that has the most cells left, and then takes whichever others it can.
func (b *builder) groupTerms(given []primitive.Term) ([]variable, []group) {
	cells, first := cut(&b.lists, len(given))[:0], len(b.groups)
	done, left, core := b.newSet(), b.newSet(), b.newSet()
	for len(cells) < len(given) {
		weight := given[slices.IndexFunc(given, func(t primitive.Term) bool { return !done.has(t.Cell) })].Weight
		clear(left)
		for _, t := range given {
			if t.Weight == weight && !done.has(t.Cell) {
				left.add(t.Cell)
			}
		}
		best, most := left, 0
		for i, differ := 0, b.allDiffer(left); !differ && i < len(b.houses); i++ {
			if n := left.common(b.houses[i].cells); n >= most {
				best, most = b.houses[i].cells, n
			}
		}
		copy(core, best)
		core.intersect(left)
		start := len(cells)
		for _, candidates := range [...]cellSet{core, left} {
			for x := range candidates.all() {
				if left.has(x) && len(cells)-start < b.size {
					left.intersect(b.sees[x])
					done.add(x)
					cells = append(cells, x)
				}
			}
		}
		b.groups = append(b.groups, group{cells: cells[start:], weight: max(weight, -weight), mirrored: weight < 0})
	}
	return cells, b.groups[first:]
}
