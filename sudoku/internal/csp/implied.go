package csp

import (
	"slices"

	"example.com/exactcover/sudoku/internal/primitive"
)

// Implied sums past these sizes cost more than they save, on killers and little killers, unless their totals are extreme.
const (
	maxOneSided = 4  // cells, all inside or all outside
	maxTwoSided = 3  // cells, some inside and some outside
	maxSlack    = 30 // of a merged sum
)

// maxMerged bounds the areas to merge, whose time is cubic. A 16x16 grid has 62 diagonals.
const maxMerged = 64

// An area is cells whose sum is known.
type area struct {
	cells cellSet
	size  int
	total int
}

// difference returns the sum that adds some cells and subtracts others.
func difference(plus, minus cellSet, total int) primitive.Sum {
	sum := primitive.Sum{Total: total, Terms: make([]primitive.Term, 0, plus.len()+minus.len())}
	for x := range plus.all() {
		sum.Terms = append(sum.Terms, primitive.Term{Cell: x, Weight: 1})
	}
	for x := range minus.all() {
		sum.Terms = append(sum.Terms, primitive.Term{Cell: x, Weight: -1})
	}
	return sum
}

// impliedSums returns sums that follow from the given ones and the houses, and that propagation would not find.
func (b *builder) impliedSums(sums []primitive.Sum) []primitive.Sum {
	given := make([]area, 0, len(sums))
	for _, sum := range sums {
		if !slices.ContainsFunc(sum.Terms, func(t primitive.Term) bool { return t.Weight != 1 }) {
			a := area{b.newSet(), len(sum.Terms), sum.Total}
			for _, t := range sum.Terms {
				a.cells.add(t.Cell)
			}
			if a.size <= a.total && a.total <= a.size*b.size { // else there is no solution, and totals could overflow
				given = append(given, a)
			}
		}
	}
	if len(given) == 0 {
		return nil
	}
	seen := make(map[[2]uint64]bool, 2*len(given)) // the cells that a sum adds and subtracts
	for _, a := range given {
		seen[[2]uint64{a.cells.hash()}] = true
	}
	implied := b.leftovers(given, seen)
	lines := slices.DeleteFunc(slices.Clone(given), func(a area) bool { return b.allDiffer(a.cells) })
	if len(lines) < 2 {
		return implied
	}
	implied = append(implied, b.mergedSums(lines)...)
	// Little killers may fill regions better without the cages, and with a diagonal that lies between them.
	for _, h := range b.houses {
		if h.kind == primitive.Other {
			lines = append(lines, h.area())
		}
	}
	return append(implied, b.leftovers(lines, seen)...)
}

// leftovers returns what is left when areas are taken from whole houses: the
// cells that they miss (the innies), less those that stick out (the outies).
func (b *builder) leftovers(given []area, seen map[[2]uint64]bool) (sums []primitive.Sum) {
	taken, innies, outies := b.newSet(), b.newSet(), b.newSet()
	passes := &b.overlaps
	for i := range passes {
		passes[i] = resize(passes[i], len(given))
	}
	for _, whole := range b.wholeHouses(given) {
		// Take first the areas inside, then those mostly inside, then all that touch.
		var lengths [3]int
		for i := range given {
			inside := given[i].cells.common(whole.cells)
			pass := count(inside < given[i].size) + count(2*inside <= given[i].size)
			passes[pass][lengths[pass]] = overlap{i, inside}
			lengths[pass] += count(inside > 0)
		}
		clear(taken)
		in, out, total := whole.size, 0, whole.total
		for pass, overlaps := range passes {
			for _, o := range overlaps[:lengths[pass]] {
				if a := &given[o.area]; a.cells.common(taken) == 0 {
					taken.unite(a.cells)
					in, out, total = in-o.inside, out+a.size-o.inside, total-a.total
				}
			}
			if lengths[pass] == 0 || !b.isTelling(in, out, total) {
				continue
			}
			copy(innies, whole.cells)
			copy(outies, taken)
			plus, minus, total := innies.subtract(taken), outies.subtract(whole.cells), total
			if in == 0 {
				plus, minus, total = minus, plus, -total
			}
			if key := [2]uint64{plus.hash(), minus.hash()}; !seen[key] {
				sums, seen[key] = append(sums, difference(plus, minus, total)), true
			}
		}
	}
	return sums
}

// An overlap is how many cells of a given area lie in some whole houses.
type overlap struct{ area, inside int }

// isTelling reports whether it pays to have a sum that adds some cells and subtracts others. It
// must be short, but may be the longer the further its total is from what such cells have on average.
func (b *builder) isTelling(plus, minus, total int) bool {
	twiceOff, beyond := 2*total-(plus-minus)*(b.size+1), plus+minus-maxOneSided
	if min(plus, minus) > 0 {
		beyond = plus + minus - maxTwoSided
	}
	return plus+minus > 0 && 2*beyond*(b.size-1) <= 3*max(twiceOff, -twiceOff)
}

func (h house) area() area {
	a := area{cells: h.cells, size: h.values.len()}
	for values := h.values; values != 0; values &= values - 1 {
		a.total += values.first() + 1
	}
	return a
}

// union joins two areas that share no cell.
func (b *builder) union(a, other area) area {
	return area{b.copyOf(a.cells).unite(other.cells), a.size + other.size, a.total + other.total}
}

// wholeHouses returns each house, each run of rows or of columns, and each two or three regions that given areas join.
func (b *builder) wholeHouses(given []area) []area {
	wholes := b.wholes[:0]
	for first, h := range b.houses {
		run := h.area()
		wholes = append(wholes, run)
		for _, next := range b.houses[first+1 : min(first+b.size, len(b.houses))] {
			if next.kind != h.kind || h.kind > primitive.Column || next.cells.common(run.cells) > 0 {
				break
			}
			run = b.union(run, next.area())
			wholes = append(wholes, run)
		}
	}
	regions := b.regions()
	joined := make([]set, len(regions))
	for _, a := range given {
		var touched set
		for i, region := range regions {
			touched |= set(min(region.cells.common(a.cells), 1)) << i
		}
		for rest := touched; rest != 0; rest &= rest - 1 {
			joined[rest.first()] |= touched
		}
	}
	for i := range regions {
		for j := range i {
			two := b.union(regions[i], regions[j])
			if joined[i]>>j&1 != 0 {
				wholes = append(wholes, two)
			}
			for k := range j {
				if joined[i]>>j&1+joined[i]>>k&1+joined[j]>>k&1 >= 2 {
					wholes = append(wholes, b.union(two, regions[k]))
				}
			}
		}
	}
	b.wholes = wholes
	return wholes
}

// regions returns up to 64 regions that are houses and share no cell.
func (b *builder) regions() []area {
	taken, regions := b.newSet(), make([]area, 0, b.size)
	for _, h := range b.houses {
		if h.kind == primitive.Region && h.cells.common(taken) == 0 && len(regions) < 64 {
			regions = append(regions, h.area())
			taken.unite(h.cells)
		}
	}
	return regions
}

// mergedSums adds up areas that compete for the low or the high values of the
// same regions, as little killers side by side do.
func (b *builder) mergedSums(given []area) (sums []primitive.Sum) {
	m := merger{b, given[:min(len(given), maxMerged)], b.regions(), b.newSet()}
	seen := map[uint64]bool{}
	for _, a := range m.given {
		for merged, ok := m.merge(a); ok && !seen[merged.cells.hash()]; merged, ok = m.merge(merged) {
			if seen[merged.cells.hash()] = true; m.slack(merged) <= maxSlack {
				sums = append(sums, difference(merged.cells, nil, merged.total))
			}
		}
	}
	return sums
}

type merger struct {
	*builder
	given, regions []area
	both           cellSet // scratch
}

// merge joins a to the given area with which it loses the most slack, if with any.
func (m merger) merge(a area) (_ area, ok bool) {
	best, mostLost, own := a, 0, m.slack(a)
	for _, other := range m.given {
		if other.cells.common(a.cells) > 0 {
			continue
		}
		copy(m.both, a.cells)
		both := area{m.both.unite(other.cells), a.size + other.size, a.total + other.total}
		if lost := own + m.slack(other) - m.slack(both); lost > mostLost {
			best, mostLost = other, lost
		}
	}
	return m.union(a, best), mostLost > 0
}

// slack returns how far the total of an area is from the least or the greatest that its regions allow.
func (m merger) slack(a area) int {
	least := a.size
	for _, region := range m.regions {
		n := region.cells.common(a.cells)
		least += n * (n - 1) / 2
	}
	return min(a.total-least, a.size*(m.size+1)-least-a.total)
}

func (b *builder) allDiffer(cells cellSet) bool {
	others := cells.len() - 1
	for x := range cells.all() {
		if b.sees[x].common(cells) < others {
			return false
		}
	}
	return true
}
