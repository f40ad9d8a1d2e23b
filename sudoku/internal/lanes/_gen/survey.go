package main

import "math/bits"

// A lane whose last round closed no more routes than this is stuck, and
// guesses. Waiting for a round that closes none saves guesses but costs more rounds.
const stuckProgress = 5

// A tally counts, for each digit of a band, its open routes: one binary place per vec.
type tally struct{ ones, twos, fours vec }

func (b *block) tally(r band) tally {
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

func (b *block) noteOpenRoutes() {
	total := b.constant(0)
	for index := range bandCount {
		total = b.add(total, b.openRoutes(b.tally(b.loadBand(index))))
	}
	b.store(total, field("openBefore", 0))
}

// survey sorts the lanes into failed, full (one route for every digit of every
// band), stuck and still busy, and writes the guess of each stuck lane.
func (b *block) survey() {
	var tallies [bandCount]tally
	var open, undecided [bandCount]vec
	routed := b.constant(allDigits)
	for index := range bandCount {
		t := b.tally(b.loadBand(index))
		tallies[index], open[index], undecided[index] = t, b.openRoutes(t), b.or(t.twos, t.fours)
		routed = b.and(routed, b.or(t.ones, undecided[index]))
	}
	faults := b.or(b.xor(routed, b.constant(allDigits)), b.shiftRight(b.load(field("emptied", 0)), 15))
	alive := b.isZero(faults)
	decided := b.isZero(b.or(undecided[:]...))
	progress := b.sub(b.load(field("openBefore", 0)), b.add(open[:]...))
	stuck := b.without(b.and(alive, b.isZero(b.subOrZero(progress, b.constant(stuckProgress)))), decided)

	b.report(0, b.xor(alive, b.constant(0xffff)))
	b.report(1, b.and(alive, decided))
	b.report(2, stuck)
	b.pickGuess(tallies, open, undecided, stuck)
}

// pickGuess picks the band with the fewest open routes that has a good digit to
// branch on. Staying in one band makes its guesses contradict each other early.
func (b *block) pickGuess(tallies [bandCount]tally, open, undecided [bandCount]vec, stuck vec) {
	var digits, scores [bandCount]vec
	for index, t := range tallies {
		twoRoutes := b.without(t.twos, t.ones, t.fours)
		crossing := [3]vec(undecided[3-index/3*3:])
		var penalty vec
		digits[index], penalty = b.firstAvailable([]preference{
			{b.without(twoRoutes, b.pinnedAcross(index, crossing)), 8},
			{twoRoutes, 64},
			{b.and(t.twos, t.ones), 128}, // three routes
			{undecided[index], 256},
		})
		// The band's number breaks ties, so exactly one score is the least.
		scores[index] = b.or(b.shiftLeft(b.add(open[index], penalty), 3), b.constant(uint16(index)))
	}
	best := b.and(b.min(scores[:]...), stuck) // no score is 0
	for index := range bandCount {
		b.store(b.and(b.equal(scores[index], best), b.lowestBit(digits[index])), field("guess", index))
	}
}

// pinnedAcross returns the digits whose two routes part in a box where the
// crossing band has already decided them. Branching on one tells that band nothing new.
func (b *block) pinnedAcross(index int, crossingUndecided [3]vec) (pinned vec) {
	routes := b.loadBand(index)
	for box, harmless := range crossingUndecided {
		for line := range 3 {
			through := routesThrough(box, line)
			harmless = b.or(harmless, b.and(routes[through[0]], routes[through[1]]))
		}
		pinned = b.gather(pinned, b.without(b.constant(allDigits), harmless))
	}
	return pinned
}

// A preference is a set of digits to branch on, and what it costs a band to have none of them.
type preference struct {
	digits  vec
	penalty uint16
}

// firstAvailable returns the first set that is not empty, and the penalties of those before it.
func (b *block) firstAvailable(preferences []preference) (digits, penalty vec) {
	var none vec
	for _, p := range preferences {
		if digits == nil {
			digits = p.digits
		} else {
			digits = b.or(digits, b.and(p.digits, none))
		}
		none = b.isZero(digits)
		penalty = b.gather(penalty, b.and(none, b.constant(p.penalty)))
	}
	return digits, penalty
}
