package main

import "math/bits"

// A tally counts, for each digit, how many of six sets hold it: one binary place per vec.
type tally struct{ ones, twos, fours vec }

func (b *block) tally(r [6]vec) tally {
	low1, high1 := b.xor(r[0], r[1], r[2]), b.majority(r[0], r[1], r[2])
	low2, high2 := b.xor(r[3], r[4], r[5]), b.majority(r[3], r[4], r[5])
	carry := b.and(low1, low2)
	return tally{ones: b.xor(low1, low2), twos: b.xor(high1, high2, carry), fours: b.majority(high1, high2, carry)}
}

// openRoutes adds up a tally over the digits.
func (b *block) openRoutes(t tally) vec {
	if b.bitalg {
		return b.add(b.countBits(t.ones), b.shiftLeft(b.countBits(t.twos), 1), b.shiftLeft(b.countBits(t.fours), 2))
	}
	var parts []vec
	for place, digits := range []vec{t.ones, t.twos, t.fours} {
		var weights [16]byte
		for nibble := range weights {
			weights[nibble] = byte(bits.OnesCount(uint(nibble)) << place)
		}
		parts = append(parts,
			b.lookupBytes(weights, b.and(digits, b.constant(0x0f0f))), // digits 1-4 and 9
			b.lookupBytes(weights, b.shiftRight(digits, 4)))           // digits 5-8
	}
	return b.binary(b.VPMADDUBSW, b.add(parts...), b.constant(0x0101))
}

// routeSum adds up the routes as numbers. It falls exactly when a route closes.
func (b *block) routeSum() vec {
	var sums [bandCount]vec
	for index := range sums {
		routes := b.loadBand(index)
		sums[index] = b.add(routes[:]...)
	}
	return b.add(sums[:]...)
}

// survey sorts the lanes into failed, full (one route for every digit of every
// band), stuck and still busy, and writes the guess of each stuck lane.
func (b *block) survey() {
	holes := b.holesByBand()
	var guesses [bandCount]guess
	var undecided vec
	routed := b.constant(allDigits)
	for index := range bandCount {
		routes := b.tally(b.loadBand(index))
		several := b.or(routes.twos, routes.fours)
		routed, undecided = b.and(routed, b.or(routes.ones, several)), b.gather(undecided, several)
		guesses[index] = b.bestGuess(index, routes, several, holes[index])
	}
	faults := b.or(b.xor(routed, b.constant(allDigits)), b.shiftRight(b.load(field("emptied", 0)), 15))
	alive, decided := b.isZero(faults), b.isZero(undecided)
	stuck := b.without(b.and(alive, b.equal(b.routeSum(), b.load(field("routeSum", 0)))), decided)

	b.report(0, b.xor(alive, b.constant(0xffff)))
	b.report(1, b.and(alive, decided))
	b.report(2, stuck)
	b.storeCheapest(guesses, stuck)
}
