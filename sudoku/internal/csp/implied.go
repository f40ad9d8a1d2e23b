package csp

import (
	"slices"

	"example.com/exactcover/sudoku/internal/primitive"
)

var maxImplied, maxMixed, regionDepth = tune("IMPLIED", 6), tune("MIXED", 5), tune("REGIONS", 3)

// An area is cells whose sum is known.
type area struct {
	cells cellSet
	size  int
	total int
}

// impliedSums returns short sums that follow from the given ones and the units.
// Some whole units have a known sum. Take away the sums that lie in them, and
// that of the cells left over is known: the "innies". Take away sums that stick
// out too, and what sticks out counts against them: the "outies".
func (b *builder) impliedSums(sums []primitive.Sum) (implied []primitive.Sum) {
	var given []area
	type key struct{ plus, minus cellSet }
	seen := map[key]bool{{}: true}
	for _, sum := range sums {
		if !slices.ContainsFunc(sum.Terms, func(t primitive.Term) bool { return t.Weight != 1 }) {
			a := area{size: len(sum.Terms), total: sum.Total}
			for _, t := range sum.Terms {
				a.cells.add(variable(t.Cell))
			}
			given, seen[key{plus: a.cells}] = append(given, a), true
		}
	}
	if len(given) == 0 {
		return nil
	}
	var touching []overlap
	for _, whole := range b.wholeUnits() {
		touching = touching[:0]
		for i := range given {
			if n := given[i].cells.common(&whole.cells); n > 0 {
				touching = append(touching, overlap{&given[i], n})
			}
		}
		// First only the sums inside, then those mostly inside, then all.
		in, out, total := whole.cells, cellSet{}, whole.total
		var used cellSet
		for pass := range 3 {
			for _, o := range touching {
				if [...]bool{o.inside == o.size, 2*o.inside > o.size, true}[pass] && o.cells.common(&used) == 0 {
					used.unite(&o.cells)
					total -= o.total
				}
			}
			in.subtract(&used)
			out = used
			out.subtract(&whole.cells)
			k, sum := key{in, out}, primitive.Sum{Total: total}
			if in.len() == 0 {
				k, sum.Total = key{out, in}, -total
			}
			most := maxImplied
			if k.minus.len() > 0 {
				most = maxMixed
			}
			if in.len()+out.len() > most || used.len() == 0 || seen[k] {
				continue
			}
			for x := range k.plus.all() {
				sum.Terms = append(sum.Terms, primitive.Term{Cell: primitive.Cell(x), Weight: 1})
			}
			for x := range k.minus.all() {
				sum.Terms = append(sum.Terms, primitive.Term{Cell: primitive.Cell(x), Weight: -1})
			}
			implied, seen[k] = append(implied, sum), true
		}
	}
	return implied
}

// An overlap is an area with so many of its cells inside another.
type overlap struct {
	*area
	inside int
}

// wholeUnits returns each unit, each run of rows or of columns, and each two or three regions that touch.
func (b *builder) wholeUnits() (areas []area) {
	n := b.size
	units := make([]cellSet, len(b.units))
	add := func(cells cellSet) { areas = append(areas, area{cells, cells.len(), cells.len() * (n + 1) / 2}) }
	for i, u := range b.units {
		units[i] = cellSetOf(u)
		add(units[i])
	}
	for first := range 2 * n {
		run := units[first]
		for next := first + 1; next%n != 0; next++ {
			run.unite(&units[next])
			add(run)
		}
	}
	regions, near := units[2*n:3*n], make([]cellSet, n)
	for i, region := range b.units[2*n : 3*n] {
		for _, x := range region {
			if int(x)%n < n-1 {
				near[i].add(x + 1)
			}
			if int(x)/n < n-1 {
				near[i].add(x + variable(n))
			}
		}
	}
	touch := func(i, j int) int { return min(near[i].common(&regions[j])+near[j].common(&regions[i]), 1) }
	for i := range n {
		for j := range i {
			two := regions[i]
			if two.unite(&regions[j]); touch(i, j) == 1 && regionDepth >= 2 {
				add(two)
			}
			for k := range j {
				if three := two; touch(i, j)+touch(i, k)+touch(j, k) >= 2 && regionDepth >= 3 {
					three.unite(&regions[k])
					add(three)
				}
			}
		}
	}
	return areas
}
