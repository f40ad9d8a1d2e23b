package main

// A guess is the digits that one band would branch on, and what speaks against them.
type guess struct{ digits, cost vec }

// Each open route of a band adds 1 to the cost of its guess. holeWorth was
// found by counting steps on shuffled forms of the public sets: 4 and 16 need up to 2% more.
const (
	holeWorth    = 8
	costOfWide   = 128 // more than holes and open routes together
	costOfNoWork = 256
)

// bestGuess picks, among a band's undecided digits, those with two routes, and of those the ones with most holes.
func (b *block) bestGuess(index int, routes tally, undecided vec, holes tally) guess {
	g := guess{undecided, b.add(b.openRoutes(routes), b.and(b.isZero(undecided), b.constant(costOfNoWork)))}
	g = b.prefer(g, b.without(routes.twos, routes.ones, routes.fours), costOfWide)
	g = b.prefer(g, holes.fours, 4*holeWorth)
	g = b.prefer(g, holes.twos, 2*holeWorth)
	g = b.prefer(g, holes.ones, holeWorth)
	// The band's number breaks ties, so exactly one cost is the least.
	return guess{g.digits, b.or(b.shiftLeft(g.cost, 3), b.constant(uint16(index)))}
}

// prefer narrows a guess to the wanted digits, or adds to its cost if it has none of them.
func (b *block) prefer(g guess, wanted vec, cost uint16) guess {
	none := b.isZero(b.and(g.digits, wanted))
	return guess{b.and(g.digits, b.or(wanted, none)), b.add(g.cost, b.and(none, b.constant(cost)))}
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
