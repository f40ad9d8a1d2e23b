package bitboard

import "math/bits"

// choose guesses in the best of the cells with the fewest candidates. If that is more
// than two, as is usual with pencilmarks for clues, it prefers a digit with two places.
func (b *board) choose() guess {
	narrow, arePairs := b.narrowestCells()
	if !arePairs {
		if g, found := b.bestPair(narrow); found {
			return g
		}
	}
	var lo, hi digitWords
	for d, places := range &b.places {
		lo[d], hi[d] = places.lo, places.hi
	}
	p := max(b.bestBid(narrow, narrow.lo, &lo, 0), b.bestBid(narrow, narrow.hi, &hi, 64)).spot()
	return guess{b.digitsAt(p).first(), p}
}

// bestPair takes, among the digits with two places in a unit, the one that would strike most out in both.
func (b *board) bestPair(narrow cellSet) (best guess, found bool) {
	most := 0
	for d, places := range &b.places {
		effect := func(p spot) int {
			struck := places.and(p.peers())
			return 1 + struck.len() + struck.and(narrow).len() + b.digitsAt(p).len()
		}
		for _, unit := range &geometry.units {
			if cells := places.and(unit); cells.len() == 2 {
				if score := effect(cells.first()) * effect(cells.rest().first()); score > most {
					best, most = guess{digit(d), cells.first()}, score
				}
			}
		}
	}
	return best, most > 0
}

// A bid is a score above the complement of a spot, so that max picks the winner without a branch.
type bid uint64

func (b bid) spot() spot { return ^spot(b) }

// bestBid scores the narrow cells of one word. A candidate counts the peers that
// would lose its digit, and above all those that are narrow. The product favours
// the cells that do well in every branch. On a nearly empty grid it can wrap
// round, which only changes the winner.
func (b *board) bestBid(narrow cellSet, word uint64, places *digitWords, offset spot) (best bid) {
	const narrowWeight = 3
	for ; word != 0; word &= word - 1 {
		p, score := offset+spot(bits.TrailingZeros64(word)), bid(1)
		for digits := places.digitsAt(word & -word); digits != 0; digits &= digits - 1 {
			struck := b.places[digits.first()].and(p.peers())
			score *= bid(1 + struck.len() + narrowWeight*struck.and(narrow).len())
		}
		best = max(best, score<<8|bid(^p))
	}
	return best
}

// digitWords are one word of the places of each digit, which is quicker to look through than both.
type digitWords [9]uint64

func (w *digitWords) digitsAt(bit uint64) digitSet {
	digits := flag(w[8]&bit != 0)
	digits = 2*digits + flag(w[7]&bit != 0)
	digits = 2*digits + flag(w[6]&bit != 0)
	digits = 2*digits + flag(w[5]&bit != 0)
	digits = 2*digits + flag(w[4]&bit != 0)
	digits = 2*digits + flag(w[3]&bit != 0)
	digits = 2*digits + flag(w[2]&bit != 0)
	digits = 2*digits + flag(w[1]&bit != 0)
	return 2*digits + flag(w[0]&bit != 0)
}

// narrowestCells returns the cells with two candidates, or else those with three, or else all open cells.
func (b *board) narrowestCells() (_ cellSet, arePairs bool) {
	var once, twice, thrice, more cellSet
	for _, places := range &b.places {
		more = more.or(thrice.and(places))
		thrice = thrice.or(twice.and(places))
		twice = twice.or(once.and(places))
		once = once.or(places)
	}
	if pairs := twice.without(thrice); !pairs.isEmpty() {
		return pairs, true
	}
	if triples := thrice.without(more); !triples.isEmpty() {
		return triples, false
	}
	return more, false
}
