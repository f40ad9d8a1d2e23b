package main

import (
	"cmp"
	"slices"

	"github.com/mmcloughlin/avo/operand"
)

// roundsPerStep balances the cost of a survey and a stack move against rounds
// spent on lanes that have already failed.
const roundsPerStep = 2

// propagateKernel loops over one piece of code that revises the boxes on the
// main diagonal, and then turns the grid one box to the left. Three turns make a
// round, and bring the grid back. Code for all nine boxes would outgrow the
// CPU's cache of decoded instructions, which on Zen 3 made it a third slower.
func (a *assembler) propagateKernel() {
	sig := signature{name: "propagate", results: []string{"failed", "solved", "stuck"},
		doc: "makes deductions in every lane, says where each stands, and picks guesses for the stuck."}
	a.kernel(sig, func() {
		turn := func() { a.block("Revise a diagonal, and turn the grid.", (*block).reviseDiagonal) }
		a.eachTurn(3*roundsPerStep, turn, func() {
			a.block("Note the routes, to see whether the last turn closes any.", func(b *block) {
				b.store(b.routeSum(), field("routeSum", 0))
			})
		})
		a.block("Survey the lanes.", (*block).survey)
	})
}

// reviseDiagonal revises three boxes that share no band, so the CPU can overlap them.
func (b *block) reviseDiagonal() {
	for i := range 3 {
		b.reviseBox(i)
	}
}

// reviseBox works out the cells of box i of the diagonal from its two bands, and
// closes the routes that those cells rule out.
//
// Cells and bands down stay where they are when the grid turns, and are found
// through columnOffsets. The routes of a band across are renumbered.
func (b *block) reviseBox(i int) {
	x := box{i, 0}
	downField := func(route int) operand.Mem { return routeField(x.bandDown(), route).Idx(columnOffsets[i], 2) }
	across, down := b.loadBand(x.bandAcross()), band{}
	for route := range down {
		down[route] = b.load(downField(route))
	}
	rows, cols := b.constrainTriads(b.triads(across, i)), b.constrainTriads(b.triads(down, i))

	var rowSums, colSums [3]triadSum
	for r, row := range rows {
		for c, col := range cols {
			digits := b.cellDigits(row, col, b.load(field("allowed", x.cell(r, c)).Idx(columnOffsets[i], 1)))
			solved := b.soleDigit(digits)
			rowSums[r] = b.addCell(rowSums[r], digits, solved)
			colSums[c] = b.addCell(colSums[c], digits, solved)
		}
	}
	for route, digits := range b.closeRoutes(across, i, rowSums) {
		b.store(digits, routeField(x.bandAcross(), turned(route)))
	}
	for route, digits := range b.closeRoutes(down, i, colSums) {
		b.store(digits, downField(route))
	}
}

// turned returns what a route becomes when the first box of its band moves to the end.
func turned(route int) int {
	lines := lineOf[route]
	return slices.Index(lineOf[:], [3]int{lines[1], lines[2], lines[0]})
}

// A triad is the three cells where a line meets a box. It must hold the digits
// that cannot be elsewhere in the box. AVX2 tests the complement of
// that set, and the one that a target does not use is never computed.
type triad struct{ may, must, elsewhere vec }

// constrainTriads finds the digits that have one triad left in a box. Three such digits fill it.
func (b *block) constrainTriads(may [3]vec) (triads [3]triad) {
	var shared vec
	if b.neon { // one step fewer, where a choice is one instruction and an or is not fused
		shared = b.countThree(may[0], may[1], may[2]).twos
	}
	for i := range triads {
		t := triad{may: may[i], elsewhere: b.or(may[(i+1)%3], may[(i+2)%3])}
		t.must = b.without(may[i], cmp.Or(shared, t.elsewhere))
		t.may = b.withoutCrowdedOut(t)
		triads[i] = t
	}
	return triads
}

// withoutCrowdedOut returns what a triad may hold, which is only what it must if that is three digits or more.
func (b *block) withoutCrowdedOut(t triad) vec {
	if b.countsBits() {
		return b.blend(b.pick(b.VPCMPGTW, neonGreater), b.countBits(t.must), b.constant(2), t.must, t.may)
	}
	if b.avx512 {
		lessOne := b.and(t.must, b.decrement(t.must))
		return b.blend(b.VPTESTMW, lessOne, b.decrement(lessOne), t.must, t.may)
	}
	lessOne := b.without(b.subOrZero(b.constant(allDigits-1), t.elsewhere), t.elsewhere)
	lessTwo := b.and(lessOne, b.decrement(lessOne))
	return b.without(t.may, b.ifAny(lessTwo, t.elsewhere))
}

// cellDigits returns the digits of the cell where two triads cross. A digit
// that both must hold can only be there, and excludes the others.
func (b *block) cellDigits(row, col triad, allowed vec) vec {
	if b.neon {
		return b.and(allowed, b.blend(b.onNEON(neonMeets), row.must, col.must, b.and(row.must, col.must), b.and(row.may, col.may)))
	}
	digits := b.and(allowed, row.may, col.may)
	if b.avx512 {
		return b.blend(b.VPTESTMW, row.must, col.must, b.and(digits, b.and(row.must, col.must)), digits)
	}
	unforced := b.or(row.elsewhere, col.elsewhere)
	return b.without(digits, b.without(unforced, b.equal(unforced, b.constant(allDigits))))
}

// soleDigit returns digits if there is exactly one, and otherwise none.
func (b *block) soleDigit(digits vec) vec {
	below := b.decrement(digits)
	return b.subOrZero(b.xor(digits, below), below) // the xor is twice the lowest digit, less one
}

// A triadSum is the digits of a triad's cells, and of those among them that are solved.
type triadSum struct{ digits, solved vec }

func (b *block) addCell(sum triadSum, digits, solved vec) triadSum {
	return triadSum{b.gather(sum.digits, digits), b.gather(sum.solved, solved)}
}

// gather is or, with nil for nothing yet.
func (b *block) gather(sum, v vec) vec {
	if sum == nil {
		return v
	}
	return b.or(sum, v)
}

// closeRoutes keeps a digit on a route only if the route's triad in this box
// has a cell for it, and no other triad of the box has it solved.
func (b *block) closeRoutes(routes band, box int, sums [3]triadSum) band {
	for line, sum := range sums {
		keep := b.without(sum.digits, sums[(line+1)%3].solved, sums[(line+2)%3].solved)
		for _, route := range routesThrough(box, line) {
			routes[route] = b.and(routes[route], keep)
		}
	}
	return routes
}
