package bands

const (
	// numLanes is how many triples of the outer stack are counted side by side.
	numLanes = 16
	// numPairs is the number of sums that come of them: neighbours are added up.
	numPairs = numLanes / 2
	// stripWidth is how many columns of a table are made together. Their sums fit in registers.
	stripWidth = 8
)

// A vector has a 16-bit number for each lane, four to a word, so that plain Go
// too adds several at once. No number is above 1,728, the most fillings of a band.
type vector [numLanes / 4]uint64

func (v *vector) mark(lane int) { v[lane/4] |= 1 << (lane % 4 * 16) }

func (v *vector) add(w *vector) { v[0], v[1], v[2], v[3] = v[0]+w[0], v[1]+w[1], v[2]+w[2], v[3]+w[3] }

// A strip is some neighbouring entries in a row of a table.
type strip [stripWidth]vector

// A place is the offset in bytes of an entry in its row, which saves the kernel a shift.
type place uint16

const vectorBytes = 2 * numLanes

// A term is a triple of the inner stack: its places in the second and third tables.
type term [2]place

// A run is the next few terms, which share their place in the first table.
type run struct {
	place  place
	length uint16
}

// sumStripsGo sets sum to the sum of the chosen strips.
func sumStripsGo(sum *strip, strips []strip, chosen []uint16) {
	for i := range sum {
		var a, b, c, d uint64
		for _, s := range chosen {
			v := &strips[s][i]
			a, b, c, d = a+v[0], b+v[1], c+v[2], d+v[3]
		}
		sum[i] = vector{a, b, c, d}
	}
}

// sumProductsGo adds to sums, for every term, the product of its entries in a row of
// each table. The two lanes of a pair share an entry of the first row, in the even lane.
func sumProductsGo(sums *[numPairs]uint64, first, second, third []vector, runs []run, terms []term) {
	for _, r := range runs {
		var inner [numPairs]uint32 // at most 56·2·1728², which fits
		for _, t := range terms[:r.length] {
			y, z := &second[t[0]/vectorBytes], &third[t[1]/vectorBytes]
			multiplyPairs((*[2]uint32)(inner[0:]), y[0], z[0])
			multiplyPairs((*[2]uint32)(inner[2:]), y[1], z[1])
			multiplyPairs((*[2]uint32)(inner[4:]), y[2], z[2])
			multiplyPairs((*[2]uint32)(inner[6:]), y[3], z[3])
		}
		terms = terms[r.length:]
		for i, x := range &first[r.place/vectorBytes] {
			sums[2*i] += uint64(uint32(x)) * uint64(inner[2*i])
			sums[2*i+1] += x >> 32 * uint64(inner[2*i+1])
		}
	}
}

func multiplyPairs(sums *[2]uint32, y, z uint64) {
	sums[0] += uint32(uint16(y))*uint32(uint16(z)) + uint32(y)>>16*(uint32(z)>>16)
	sums[1] += uint32(uint16(y>>32))*uint32(uint16(z>>32)) + uint32(y>>48)*uint32(z>>48)
}
