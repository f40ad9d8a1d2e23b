package bands

// A split deals the nine digits to the three parallel lines of a box, three to
// each. A line has ten bits, of which the last is spare.
type split uint32

const (
	lineBits       = 10
	eachLine split = 1 | 1<<lineBits | 1<<(2*lineBits)
	allLines       = split(AllDigits) * eachLine

	numTriads = 84   // 9 choose 3
	maxSplits = 1680 // 9!/(3!)³
	numKeys   = numTriads * numTriads
)

func splitOf(a, b, c Digits) split { return split(a) | split(b)<<lineBits | split(c)<<(2*lineBits) }

func (s split) line(i int) Digits { return Digits(s>>(i*lineBits)) & AllDigits }

// key is a number below numKeys that no other split has.
func (s split) key() int { return int(triadRanks[s.line(0)])*numTriads + int(triadRanks[s.line(1)]) }

// triads are the sets of three digits, and triadRanks has the index of each.
var triads, triadRanks = func() (triads [numTriads]Digits, ranks [AllDigits + 1]uint8) {
	var n uint8
	for d := range AllDigits {
		if d.len() == 3 {
			triads[n], ranks[d] = d, n
			n++
		}
	}
	return triads, ranks
}()

// A triple has a split for each box of a chute, such that each line gets every digit once.
type triple [3]split

// A numbering gives consecutive numbers to the splits that one box has in some triples.
type numbering struct {
	splits []split  // by number, in order of appearance
	of     []uint16 // the number of each triple's split
}

func number(triples []triple, box int) numbering {
	n := numbering{of: make([]uint16, len(triples))}
	var known [numKeys]uint16 // 1 more than the number
	for i := range triples {
		s := triples[i][box]
		id := &known[s.key()]
		if *id == 0 {
			n.splits = append(n.splits, s)
			*id = uint16(len(n.splits))
		}
		n.of[i] = *id - 1
	}
	return n
}
