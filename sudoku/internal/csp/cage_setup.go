package csp

import (
	"slices"

	"example.com/exactcover/sudoku/internal/primitive"
)

// addRelatedGroups makes a cage of each group whose every two cells have a table, as a renban's do.
func (b *builder) addRelatedGroups() {
	if len(b.model.Groups) == 0 || len(b.tables) == 0 {
		return
	}
	firsts := map[[2]variable]int{}
	for i, a := range slices.Backward(b.tables) {
		if b.sees[a.from].has(a.to) && a.from < a.to {
			firsts[[2]variable{a.from, a.to}] = i
		}
	}
	for _, group := range b.model.Groups {
		b.addRelatedGroup(group, firsts)
	}
}

func (b *builder) addRelatedGroup(cells []variable, tables map[[2]variable]int) {
	var related [primitive.MaxValues]set // per value, those that may be in the group with it
	for i, x := range cells {
		for _, y := range cells[:i] {
			j, ok := tables[[2]variable{min(x, y), max(x, y)}]
			if !ok {
				return
			}
			for v, a := 0, b.tables[j]; v < b.size; v++ {
				related[v] |= a.forward.image(1<<v) | a.backward.image(1<<v)
			}
		}
	}
	b.addCage(cells, plain, appendCombinations(b.listed[:0], 0, b.valuesOf(cells), len(cells), func(chosen set, _ int) bool {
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
	b.add(cheap, b.newCage(cells, choice, combinations), cells, choice)
	inside := b.newSet(cells...)
	for _, h := range b.houses {
		if n := h.values.len() - len(cells); n > 0 && n <= maxRest && h.cells.common(inside) == len(cells) {
			rest, others := b.copyOf(h.cells).subtract(inside).appendTo(cut(&b.lists, n)[:0]), make([]set, 0, maxCombinations)
			for _, values := range combinations {
				others = append(others, h.values&^values)
			}
			b.add(costly, b.newCage(rest, choice, others), rest, choice)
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
