package main

import "github.com/mmcloughlin/avo/operand"

const cellCount = 81

func gridRow(name string) rowAddress {
	return func(lane int) operand.Mem {
		return operand.Mem{Symbol: operand.Symbol{Name: "state_" + name}, Disp: lane * gridBytes, Base: gridBase}
	}
}

func solvedFrame(lane int) operand.Mem {
	return operand.Mem{Symbol: operand.Symbol{Name: "state_solved"}, Disp: lane * frameBytes, Base: stackBase}
}

func (a *assembler) loadKernel() {
	sig := signature{name: "load", takesLanes: true, doc: "starts lanes afresh on the puzzles in their rows of state.clues."}
	a.kernel(sig, func() {
		a.block("Turn the clues into sets of digits, and open every route.", func(b *block) {
			lanes := b.givenLanes()
			b.loadClues(lanes)
			everyDigit := b.and(lanes, b.constant(allDigits))
			for word := range routeWords {
				b.store(b.or(b.load(field("routes", word)), everyDigit), field("routes", word))
			}
			for _, counter := range []string{"top", "bottom", "guesses"} {
				b.store(b.without(b.load(field(counter, 0)), lanes), field(counter, 0))
			}
		})
	})
}

func (b *block) loadClues(lanes vec) {
	// A blank allows every digit, and a value above 9 allows none.
	lowBytes := [16]byte{0xff, 1, 2, 4, 8, 16, 32, 64, 128}
	highBytes := [16]byte{0: 1, 9: 1}
	for start := 0; start < cellCount; start += 16 {
		for i, pair := range b.transposeBytes(b.readRows(gridRow("clues"), start)) {
			values := b.minBytes(pair, b.constant(0x0a0a))
			low, high := b.lookupBytes(lowBytes, values), b.lookupBytes(highBytes, values)
			for j, unpack := range b.zipBytes() {
				if cell := start + 2*i + j; cell < cellCount {
					allowed := field("allowed", cell)
					b.store(b.choose(lanes, b.binary(unpack, low, high), b.load(allowed)), allowed)
				}
			}
		}
	}
}

// placedDigits calls visit for each cell in order, with the digits whose routes
// cross there. In a solution that is one digit.
func (b *block) placedDigits(bands [bandCount]band, visit func(cell int, digits vec)) {
	for boxRow := range 3 {
		var rows, cols [3][3]vec
		for boxCol := range 3 {
			x := box{boxRow, boxCol}
			rows[boxCol] = b.triads(bands[x.bandAcross()], x.col)
			cols[boxCol] = b.triads(bands[x.bandDown()], x.row)
		}
		for i := range cellCount / 3 {
			row, col := i/9, i%9
			visit(boxRow*27+i, b.and(rows[col/3][row], cols[col/3][col%3]))
		}
	}
}

func (a *assembler) unloadKernel() {
	sig := signature{name: "unload", doc: "turns each frame of state.solved into the grid in that row of state.solutions."}
	a.kernel(sig, func() {
		a.block("Turn the digits into values, two cells to a word.", func(b *block) {
			var bands [bandCount]band
			b.readFrames(solvedFrame, func(word int, digits vec) { bands[word/routeCount][word%routeCount] = digits })
			var pairs octet
			var previous vec
			b.placedDigits(bands, func(cell int, digit vec) {
				if cell%2 == 0 {
					previous = digit
				}
				last := cell == cellCount-1
				if cell%2 == 1 || last {
					pairs[cell%16/2] = b.valuePair(previous, digit)
				}
				if last {
					pairs = octet{pairs[0], pairs[0], pairs[0], pairs[0], pairs[0], pairs[0], pairs[0], pairs[0]}
				}
				if cell%16 == 15 || last {
					b.writeRows(b.transposeWords(pairs), gridRow("solutions"), cell/16*16)
				}
			})
		})
	})
}

// valuePair returns the values of two single digits, one in each byte.
func (b *block) valuePair(first, second vec) vec {
	if b.neon {
		zeros := func(digit vec) vec { return b.unary(b.onNEON(neonLeadingZeros), digit) }
		return b.sub(b.constant(0x1010), b.or(zeros(first), b.shiftLeft(zeros(second), 8)))
	}
	// A digit shifts a de Bruijn sequence, whose four-bit window then names it.
	const sequence = 0b10011010
	var values [16]byte
	for shift := range 9 {
		values[sequence<<shift>>8&0xf] = byte(shift + 1)
	}
	low := b.and(b.mulHigh(first, b.constant(sequence<<8)), b.constant(0x000f))
	high := b.and(b.mulLow(second, b.constant(sequence)), b.constant(0x0f00))
	return b.lookupBytes(values, b.or(low, high))
}
