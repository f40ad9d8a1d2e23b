package bands

import "slices"

// An order is a permutation of three lines, or of three chutes.
type order [3]int

var orders = [...]order{{0, 1, 2}, {0, 2, 1}, {1, 0, 2}, {1, 2, 0}, {2, 0, 1}, {2, 1, 0}}

func (s split) reordered(o order) split { return splitOf(s.line(o[0]), s.line(o[1]), s.line(o[2])) }

func (t triple) reordered(o order) triple {
	return triple{t[0].reordered(o), t[1].reordered(o), t[2].reordered(o)}
}

// leastSwap returns the swap of like lines that makes s least.
func (c *chute) leastSwap(s split) order {
	best, least := c.swaps[0], s
	for _, o := range c.swaps[1:] {
		if other := s.reordered(o); other < least {
			best, least = o, other
		}
	}
	return best
}

// leastIn returns a copy of the triples, each swapped so that its split of that box
// is least. The box then has as few different splits as it can.
func (c *chute) leastIn(box int) []triple {
	triples := slices.Clone(c.triples)
	for i := 0; i < len(triples) && len(c.swaps) > 1; i++ {
		triples[i] = triples[i].reordered(c.leastSwap(triples[i][box]))
	}
	return triples
}

// likeDigits divides the digits into classes. Two are alike if the same cells
// may hold them, as is so of the digits that no clue uses.
func (g *Grid) likeDigits() []Digits {
	classes := []Digits{AllDigits}
	for _, row := range g {
		for _, marks := range row {
			for i, class := range classes {
				if in, out := class&marks, class&^marks; in != 0 && out != 0 {
					classes[i] = in
					classes = append(classes, out)
				}
			}
		}
	}
	return classes
}

// An orbit is a triple that stands for size of them, all with equally many solutions.
type orbit struct {
	triple
	size uint64
}

// orbits groups the triples of c that differ only by swaps of like lines and of like digits.
func (c *chute) orbits(box int, classes []Digits) []orbit {
	var orbits []orbit
	known := make(map[triple]int)
	for _, t := range c.leastIn(box) {
		least := t.withDigitsSorted(classes)
		for _, o := range c.swaps[1:] {
			other := t.reordered(o).withDigitsSorted(classes)
			if slices.Compare(other[:], least[:]) < 0 {
				least = other
			}
		}
		i, ok := known[least]
		if !ok {
			i = len(orbits)
			known[least], orbits = i, append(orbits, orbit{triple: t})
		}
		orbits[i].size += uint64(len(c.swaps))
	}
	return orbits
}

// withDigitsSorted renames the digits within each class, so that the lowest take
// the first of the six ways through the boxes, and so on.
func (t triple) withDigitsSorted(classes []Digits) (sorted triple) {
	for _, o := range orders {
		var way Digits // the digits that go this way, as renamed
		for _, class := range classes {
			free := class &^ (sorted[0].line(0) | sorted[0].line(1) | sorted[0].line(2))
			for old := class & t[0].line(o[0]) & t[1].line(o[1]); old != 0; old &= old - 1 {
				way, free = way|free&-free, free&(free-1)
			}
		}
		for box := range sorted {
			sorted[box] |= split(way) << (o[box] * lineBits)
		}
	}
	return sorted
}

// estimateOrbits guesses len(c.orbits) from a sample. By Burnside's lemma, a triple
// is a larger share of an orbit the more renamings of digits leave it as it is.
func (c *chute) estimateOrbits(classes []Digits) float64 {
	const samples = 64
	factorial := [...]float64{1, 1, 2, 6, 24, 120, 720, 5040, 40320, 362880}
	shares := 0.0
	for i := range min(samples, len(c.triples)) {
		t, share := c.triples[i*1009%len(c.triples)], 1.0 // a prime, to step across the list
		for _, class := range classes {
			share /= factorial[class.len()]
			for _, o := range orders {
				share *= factorial[(class & t[0].line(o[0]) & t[1].line(o[1])).len()]
			}
		}
		shares += share
	}
	return shares * float64(max(len(c.triples), samples)) / samples
}
