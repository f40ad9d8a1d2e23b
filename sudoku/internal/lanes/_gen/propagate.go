package main

import (
	"github.com/mmcloughlin/avo/operand"
)

// roundsPerStep balances the cost of a survey and a stack move against rounds
// spent on lanes that have already failed.
const roundsPerStep = 2

// boxOrder goes by diagonals. The boxes of a diagonal share no band, so the CPU can overlap them.
var boxOrder = []box{{0, 0}, {1, 1}, {2, 2}, {0, 1}, {1, 2}, {2, 0}, {0, 2}, {1, 0}, {2, 1}}

func (a *assembler) propagateKernel() {
	sig := signature{name: "propagate", results: []string{"failed", "full", "stuck"},
		doc: "makes deductions in every lane, says where each stands, and picks guesses for the stuck."}
	a.kernel(sig, func() {
		a.MOVQ(operand.U32(roundsPerStep), roundsLeft)
		a.Label("round")
		a.block("One round over the nine boxes.", (*block).round)
		a.DECQ(roundsLeft)
		a.JZ(operand.LabelRef("survey"))
		a.block("Note how many routes are open, to see what the next round achieves.", (*block).noteOpenRoutes)
		a.JMP(operand.LabelRef("round"))
		a.Label("survey")
		a.block("Survey the lanes.", (*block).survey)
	})
}

func (b *block) round() {
	var emptied vec
	for _, x := range boxOrder {
		emptied = b.reviseBox(x, emptied)
	}
	b.store(emptied, field("emptied", 0))
}

// reviseBox works out a box's cells from its two bands, and closes the routes
// that those cells rule out. It sets the top bit of emptied where a cell has no digit.
func (b *block) reviseBox(x box, emptied vec) vec {
	across, down := b.loadBand(x.bandAcross()), b.loadBand(x.bandDown())
	rows, cols := b.constrainTriads(b.triads(across, x.col)), b.constrainTriads(b.triads(down, x.row))

	var rowSums, colSums [3]triadSum
	for r, row := range rows {
		for c, col := range cols {
			digits := b.cellDigits(row, col, b.load(field("allowed", x.cell(r, c))))
			solved, emptyFlag := b.soleDigit(digits)
			emptied = b.gather(emptied, emptyFlag)
			rowSums[r] = b.addCell(rowSums[r], digits, solved)
			colSums[c] = b.addCell(colSums[c], digits, solved)
		}
	}
	b.closeRoutes(x.bandAcross(), across, x.col, rowSums)
	b.closeRoutes(x.bandDown(), down, x.row, colSums)
	return emptied
}

// A triad is the three cells where a line meets a box.
type triad struct{ may, must vec }

// constrainTriads finds the digits that have one triad left in a box. Three such digits fill it.
func (b *block) constrainTriads(may [3]vec) (triads [3]triad) {
	for i := range triads {
		must := b.without(may[i], may[(i+1)%3], may[(i+2)%3])
		triads[i] = triad{may: b.ifThreeOrMore(must, may[i]), must: must}
	}
	return triads
}

// ifThreeOrMore returns must if it has three digits or more, and otherwise its superset may.
func (b *block) ifThreeOrMore(must, may vec) vec {
	if b.bitalg {
		return b.blend(b.VPCMPGTW, b.countBits(must), b.constant(2), must, may)
	}
	lessOne := b.and(must, b.decrement(must))
	if b.avx512 {
		return b.blend(b.VPTESTMW, lessOne, b.decrement(lessOne), must, may)
	}
	return b.or(must, b.and(may, b.isZero(b.and(lessOne, b.decrement(lessOne)))))
}

// cellDigits returns the digits of the cell where two triads cross. A digit
// that both must hold can only be there, and excludes the others.
func (b *block) cellDigits(row, col triad, allowed vec) vec {
	digits := b.and(allowed, row.may, col.may)
	forced := b.and(row.must, col.must)
	if b.avx512 {
		return b.blend(b.VPTESTMW, row.must, col.must, b.and(digits, forced), digits)
	}
	return b.and(digits, b.or(forced, b.isZero(forced)))
}

// soleDigit returns digits if there is exactly one, and otherwise none. The top
// bit of emptyFlag is set if there is no digit at all.
func (b *block) soleDigit(digits vec) (solved, emptyFlag vec) {
	below := b.decrement(digits)
	throughLowest := b.xor(digits, below) // twice the lowest digit, less one
	return b.subOrZero(throughLowest, below), throughLowest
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
func (b *block) closeRoutes(index int, routes band, box int, sums [3]triadSum) {
	for line, sum := range sums {
		keep := b.without(sum.digits, sums[(line+1)%3].solved, sums[(line+2)%3].solved)
		for _, route := range routesThrough(box, line) {
			b.store(b.and(routes[route], keep), routeField(index, route))
		}
	}
}
