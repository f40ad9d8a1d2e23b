package csp

import (
	"slices"

	"example.com/exactcover/sudoku/internal/primitive"
)

// addRelatedGroup makes a cage of a group whose every two cells have a table, as a renban's do.
func (b *builder) addRelatedGroup(group []primitive.Cell) {
	var related [primitive.MaxValues]set // per value, those that may be in the group with it
	for i, x := range group {
		for _, y := range group[:i] {
			j := slices.IndexFunc(b.arcsFrom[x], func(j int32) bool { return b.arcs[j].to == variable(y) })
			if j < 0 {
				return
			}
			for v, a := 0, b.arcs[b.arcsFrom[x][j]]; v < b.size; v++ {
				related[v] |= a.forward.image(1<<v) | a.backward.image(1<<v)
			}
		}
	}
	cells := variables(group)
	b.addCage(cells, plain, appendCombinations(nil, 0, b.valuesOf(cells), len(group), func(chosen set, _ int) bool {
		return chosen == 0 || chosen&^(1<<chosen.last())&^related[chosen.last()] == 0
	}))
}

// maxRest is the most cells for which the rest of a house pays as a cage, measured on 9x9 killers.
const maxRest = 5

// addCage adds a cage, unless it has too many combinations. The rest of a house
// that it lies in is a cage too, with the same choice.
func (b *builder) addCage(cells []variable, r role, combinations []set) bool {
	if len(combinations) > maxCombinations {
		return false
	}
	choice := b.newVariable(1<<len(combinations)-1, r)
	b.add(cheap, b.newCage(cells, choice, combinations), append(slices.Clip(cells), choice))
	inside := b.newSet(cells...)
	for _, h := range b.houses {
		if n := h.values.len() - len(cells); n > 0 && n <= maxRest && h.cells.common(inside) == len(cells) {
			rest, others := b.copyOf(h.cells).subtract(inside).appendTo(make([]variable, 0, n)), make([]set, len(combinations))
			for i, values := range combinations {
				others[i] = h.values &^ values
			}
			b.add(costly, b.newCage(rest, choice, others), append(slices.Clip(rest), choice))
		}
	}
	return true
}

// appendCombinations appends the ways to add n of the candidates to the chosen
// values. It adds them in ascending order, and gives up on values that do not
// fit with so many more to come. It stops once there are too many for a cage.
func appendCombinations(found []set, chosen, candidates set, n int, fits func(chosen set, more int) bool) []set {
	if !fits(chosen, n) {
		return found
	}
	if n == 0 {
		return append(found, chosen)
	}
	for ; candidates.len() >= n && len(found) <= maxCombinations; candidates &= candidates - 1 {
		found = appendCombinations(found, chosen|candidates&-candidates, candidates&(candidates-1), n-1, fits)
	}
	return found
}
