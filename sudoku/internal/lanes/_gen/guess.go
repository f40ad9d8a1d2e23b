package main

// A guess is the digits that one band would branch on, and what speaks against them.
type guess struct{ digits, cost vec }

// Each open route of a band adds 1 to the cost of its guess. holeWorth was
// found by counting steps on shuffled forms of the public sets: 4 and 16 need 1 to 3% more.
const (
	holeWorth    = 8
	costOfWide   = 128 // more than holes and open routes together
	costOfNoWork = 256
)

// bestGuess picks, among a band's undecided digits, those with two routes, and of those the ones with most holes.
func (b *block) bestGuess(index int, routes tally, undecided vec, holes [6]vec) guess {
	g := guess{undecided, b.add(b.openRoutes(routes), b.and(b.isZero(undecided), b.constant(costOfNoWork)))}
	g = b.prefer(g, b.without(routes.twos, routes.ones, routes.fours), costOfWide)
	count := b.tally(holes)
	g = b.prefer(g, count.fours, 4*holeWorth)
	g = b.prefer(g, count.twos, 2*holeWorth)
	g = b.prefer(g, count.ones, holeWorth)
	// The band's number breaks ties, so exactly one cost is the least.
	return guess{g.digits, b.or(b.shiftLeft(g.cost, 3), b.constant(uint16(index)))}
}

// prefer narrows a guess to the wanted digits, or adds to its cost if it has none of them.
func (b *block) prefer(g guess, wanted vec, cost uint16) guess {
	none := b.isZero(b.and(g.digits, wanted))
	return guess{b.and(g.digits, b.or(wanted, none)), b.add(g.cost, b.and(none, b.constant(cost)))}
}

// holesByBand returns two sets for each box of each band: the digits that have
// holes in at least one row of the box, and in at least two. A digit has a hole
// in a cell that does not allow it, though its row and its column are still open
// to it. Taking either line then closes the other, so a guess reaches the crossing band.
func (b *block) holesByBand() (holes [bandCount][6]vec) {
	for i := range 9 {
		x := box{i / 3, i % 3}
		rows, cols := b.triads(b.loadBand(x.bandAcross()), x.col), b.triads(b.loadBand(x.bandDown()), x.row)
		var inRow [3]vec
		for r, row := range rows {
			var barred vec
			for c, col := range cols {
				barred = b.gather(barred, b.without(col, b.load(field("allowed", x.cell(r, c)))))
			}
			inRow[r] = b.and(row, barred)
		}
		levels := []vec{b.or(inRow[:]...), b.majority(inRow[0], inRow[1], inRow[2])}
		copy(holes[x.bandAcross()][2*x.col:], levels)
		copy(holes[x.bandDown()][2*x.row:], levels)
	}
	return holes
}

// storeCheapest gives each stuck lane one digit in one band to branch on, and the other lanes none.
func (b *block) storeCheapest(guesses [bandCount]guess, stuck vec) {
	least := guesses[0].cost
	for _, g := range guesses[1:] {
		least = b.min(least, g.cost)
	}
	least = b.and(least, stuck) // no cost is 0
	for index, g := range guesses {
		b.store(b.and(b.equal(g.cost, least), b.lowestBit(g.digits)), field("guess", index))
	}
}
