package main

import "math/bits"

// A tally is a small number for each digit: one binary place per vec.
type tally struct{ ones, twos, fours vec }

// countThree counts how many of three sets hold each digit.
func (b *block) countThree(x, y, z vec) tally {
	if b.avx512 {
		majority := b.ternary(x, y, z, func(x []uint8) uint8 { return x[0]&x[1] | x[2]&(x[0]|x[1]) })
		return tally{ones: b.xor(x, y, z), twos: majority}
	}
	either := b.xor(x, y)
	if b.neon {
		return tally{ones: b.xor(either, z), twos: b.choose(either, z, x)}
	}
	return tally{ones: b.xor(either, z), twos: b.or(b.and(x, y), b.and(either, z))}
}

// countRoutes counts each digit's open routes.
func (b *block) countRoutes(r band) tally {
	x, y := b.countThree(r[0], r[1], r[2]), b.countThree(r[3], r[4], r[5])
	high := b.countThree(x.twos, y.twos, b.and(x.ones, y.ones))
	return tally{ones: b.xor(x.ones, y.ones), twos: high.ones, fours: high.twos}
}

// addThree adds up three results of countThree. The sums 8 and 9 come out as 4 and 5.
func (b *block) addThree(t [3]tally) tally {
	low, high := b.countThree(t[0].ones, t[1].ones, t[2].ones), b.countThree(t[0].twos, t[1].twos, t[2].twos)
	return tally{ones: low.ones, twos: b.xor(low.twos, high.ones), fours: b.or(high.twos, b.and(low.twos, high.ones))}
}

// openRoutes adds up a tally over the digits.
func (b *block) openRoutes(t tally) vec {
	if b.countsBits() {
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

// A lane that has made this many guesses without a dead end is likely to have
// many solutions, and guesses at every step. That saves a twentieth of the steps
// on such puzzles, and costs the others nothing.
const luckyGuesses = 2

// survey sorts the lanes into failed, solved, stuck and still busy, and writes
// the guess of each stuck lane. With one route in each band, a digit has nine
// places that keep the rules, and 81 places that leave no cell empty put one digit in each.
func (b *block) survey() {
	still := b.equal(b.routeSum(), b.load(field("routeSum", 0)))
	least, holes := b.surveyCells()
	var guesses [bandCount]guess
	var undecided vec
	routed := b.constant(allDigits)
	for index := range bandCount {
		routes := b.countRoutes(b.loadBand(index))
		several := b.or(routes.twos, routes.fours)
		routed, undecided = b.and(routed, b.or(routes.ones, several)), b.gather(undecided, several)
		guesses[index] = b.bestGuess(index, routes, several, b.addThree(holes[index]))
	}
	alive := b.without(b.equal(routed, b.constant(allDigits)), b.isZero(least))
	decided := b.isZero(undecided)
	stuck := b.without(b.and(alive, b.or(still, b.isLucky())), decided)

	b.report(0, b.xor(alive, b.constant(0xffff)))
	b.report(1, b.and(alive, decided))
	b.report(2, stuck)
	b.storeCheapest(guesses, stuck)
}

func (b *block) isLucky() vec {
	top := b.load(field("top", 0))
	neverPopped := b.equal(top, b.mulLow(b.load(field("guesses", 0)), b.constant(levelStep)))
	return b.and(neverPopped, b.isZero(b.subOrZero(b.constant(luckyGuesses*levelStep), top)))
}

// surveyCells returns the least of the cells' sets of digits, which is 0 if a
// cell is empty, and for each box of each band, in how many of its rows each digit has a hole.
//
// A digit has a hole in a cell that does not allow it, though its row and its
// column are still open to it. Taking either line then closes the other.
func (b *block) surveyCells() (least vec, holes [bandCount][3]tally) {
	least = b.constant(allDigits)
	for i := range 9 {
		x := box{i / 3, i % 3}
		rows, cols := b.triads(b.loadBand(x.bandAcross()), x.col), b.triads(b.loadBand(x.bandDown()), x.row)
		var inRow [3]vec
		for r, row := range rows {
			var cells [3]vec
			for c, col := range cols {
				open := b.and(row, col)
				cells[c] = b.and(open, b.load(field("allowed", x.cell(r, c))))
				inRow[r] = b.gather(inRow[r], b.xor(open, cells[c]))
			}
			least = b.min(cells[0], cells[1], cells[2], least)
		}
		count := b.countThree(inRow[0], inRow[1], inRow[2])
		holes[x.bandAcross()][x.col], holes[x.bandDown()][x.row] = count, count
	}
	return least, holes
}
