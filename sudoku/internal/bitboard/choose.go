package bitboard

// choose returns the guess to branch on. Among the cells with the fewest
// candidates, it takes the one whose every candidate would set off the most:
// by taking its digit from peers, and above all from peers that are as narrow.
// The product favours cells for which that holds in all branches.
func (b *board) choose() guess {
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

// narrowestCells returns the cells with two candidates, or else those with three, or else any one open cell.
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
