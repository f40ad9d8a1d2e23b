package main

import "github.com/mmcloughlin/avo/operand"

// A frame is a lane's 36 route words in one cache line. The last four ride in
// the spare bits of the first eight:
//
//	word 2i     | low 7 bits of 32+i |     word 2i     |
//	word 2i+1   |    high 2 bits     |    word 2i+1    |
//	             15                 9 8               0
const (
	routeWords = bandCount * routeCount
	frameWords = frameBytes / 2
)

// topFrame addresses the frame at a lane's state.top.
func (b *block) topFrame(lane int) operand.Mem {
	if top := field("top", 0).Offset(2 * lane); b.neon {
		b.arm64("MOVHU %s, R%d", b.neonAddress(top), temporary)
	} else {
		b.MOVWQZX(top, temporary)
	}
	return operand.Mem{Symbol: operand.Symbol{Name: "state_stack"}, Disp: lane * frameBytes, Base: stackBase, Index: temporary, Scale: 8}
}

func (a *assembler) pushKernel() {
	sig := signature{name: "push", takesLanes: true,
		doc: "makes the guesses of the stuck lanes, and stacks their alternatives."}
	a.kernel(sig, func() {
		a.block("Every lane writes above its stack.", (*block).pushAlternatives)
		a.block("Only the stuck lanes keep what they wrote.", func(b *block) {
			stuck := b.givenLanes()
			b.store(b.add(b.load(field("top", 0)), b.and(stuck, b.constant(levelStep))), field("top", 0))
			b.store(b.sub(b.load(field("guesses", 0)), stuck), field("guesses", 0))
		})
	})
}

func (b *block) pushAlternatives() {
	// The last band goes first, as the first words carry part of it.
	var words [routeWords]vec
	copy(words[routeWords-routeCount:], b.takeFirstRoute(bandCount-1))
	for start, index := 0, 0; start < frameWords; start += 8 {
		for ; words[start+7] == nil || words[start] == nil; index++ {
			copy(words[index*routeCount:], b.takeFirstRoute(index))
		}
		pieces := octet(words[start:])
		if start == 0 {
			for i, rider := range words[frameWords:] {
				pieces[2*i] = b.or(pieces[2*i], b.shiftLeft(rider, 9))
				pieces[2*i+1] = b.or(pieces[2*i+1], b.shiftLeft(b.shiftRight(rider, 7), 9))
			}
		}
		b.writeRows(b.transposeWords(pieces), b.topFrame, 2*start)
	}
}

// takeFirstRoute leaves the guessed digit only its first open route in a band,
// and returns the alternative: the band with only that route closed.
func (b *block) takeFirstRoute(index int) (alternative []vec) {
	digit := b.load(field("guess", index))
	unmet := digit
	for route, digits := range b.loadBand(index) {
		alternative = append(alternative, b.without(digits, unmet))
		if route > 0 {
			b.store(b.without(digits, b.xor(digit, unmet)), routeField(index, route))
		}
		unmet = b.without(unmet, digits)
	}
	return alternative
}

func (a *assembler) popKernel() {
	sig := signature{name: "pop", takesLanes: true, results: []string{"exhausted"},
		doc: "returns lanes to their latest alternative, and reports those that have none."}
	a.kernel(sig, func() {
		a.block("Lower the stacks.", func(b *block) {
			lanes, top := b.givenLanes(), b.load(field("top", 0))
			empty := b.equal(top, b.load(field("bottom", 0)))
			b.report(0, b.and(lanes, empty))
			b.store(b.sub(top, b.and(b.without(lanes, empty), b.constant(levelStep))), field("top", 0))
		})
		a.block("Read the frames. An exhausted lane gets a stale one, and its search means nothing.", (*block).restoreRoutes)
	})
}

func (b *block) restoreRoutes() {
	lanes := b.givenLanes()
	b.readFrames(b.topFrame, func(word int, digits vec) {
		b.store(b.choose(lanes, digits, b.load(field("routes", word))), field("routes", word))
	})
}

// readFrames unpacks a frame for each lane, and calls visit with each of the 36 words.
func (b *block) readFrames(frame rowAddress, visit func(word int, digits vec)) {
	for start := 0; start < frameWords; start += 8 {
		words := b.transposeWords(b.readRows(frame, 2*start))
		if start == 0 {
			for i := range routeWords - frameWords {
				low, high := words[2*i], words[2*i+1]
				visit(frameWords+i, b.or(b.shiftRight(low, 9), b.shiftLeft(b.shiftRight(high, 9), 7)))
				words[2*i], words[2*i+1] = b.and(low, b.constant(allDigits)), b.and(high, b.constant(allDigits))
			}
		}
		for i, digits := range words {
			visit(start+i, digits)
		}
	}
}
