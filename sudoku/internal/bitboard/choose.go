package bitboard

// A Branching is a rule for choosing guesses.
type Branching uint8

// The rules. The last two are slower. They serve to rate a puzzle: over
// equivalent forms they choose at random, so they have no habits to exploit.
const (
	BestCell  Branching = iota // the cell that promises the smallest tree
	FirstCell                  // the first cell with the fewest candidates
	FirstPair                  // the first digit with two places in a unit, or else FirstCell
)

func (b *board) choose(rule Branching) guess {
	switch rule {
	case BestCell:
		return b.bestCell()
	case FirstPair:
		if g, found := b.firstPair(); found {
			return g
		}
	}
	p := b.narrowestCells().first()
	return guess{b.digitsAt(p).first(), p}
}

func (b *board) firstPair() (g guess, found bool) {
	for d, places := range &b.places {
		for _, unit := range &geometry.units {
			if cells := places.and(unit); cells.len() == 2 {
				return guess{digit(d), cells.first()}, true
			}
		}
	}
	return guess{}, false
}

// bestCell returns the guess to branch on. Among the cells with the fewest
// candidates, it takes the one whose every candidate would set off the most:
// by taking its digit from peers, and above all from peers that are as narrow.
// The product favours cells for which that holds in all branches.
func (b *board) bestCell() guess {
	const (
		narrowWeight = 3
		baseEffect   = 1
	)
	narrow := b.narrowestCells()
	best, bestScore := guess{}, 0
	for rest := narrow; !rest.isEmpty(); rest = rest.rest() {
		p := rest.first()
		candidates, score := b.digitsAt(p), 1
		for digits := candidates; digits != 0; digits &= digits - 1 {
			struck := b.places[digits.first()].and(p.peers())
			score *= baseEffect + struck.len() + narrowWeight*struck.and(narrow).len()
		}
		if score > bestScore {
			best, bestScore = guess{candidates.first(), p}, score
		}
	}
	return best
}

// narrowestCells returns the cells with two candidates, or else those with three, or else all open cells.
func (b *board) narrowestCells() cellSet {
	var once, twice, thrice, more cellSet
	for _, places := range &b.places {
		more = more.or(thrice.and(places))
		thrice = thrice.or(twice.and(places))
		twice = twice.or(once.and(places))
		once = once.or(places)
	}
	if pairs := twice.without(thrice); !pairs.isEmpty() {
		return pairs
	}
	if triples := thrice.without(more); !triples.isEmpty() {
		return triples
	}
	return more
}
