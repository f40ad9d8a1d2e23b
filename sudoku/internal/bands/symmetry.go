package bands

import "slices"

// An order is a permutation of three lines, or of three chutes.
type order [3]int

var orders = [...]order{{0, 1, 2}, {0, 2, 1}, {1, 0, 2}, {1, 2, 0}, {2, 0, 1}, {2, 1, 0}}

func (s split) reordered(o order) split { return splitOf(s.line(o[0]), s.line(o[1]), s.line(o[2])) }

// upToSwaps returns one triple for each len(c.swaps) that differ only by swaps
// of like lines: the one in which that box has the least split.
func (c *chute) upToSwaps(box int) []triple {
	return slices.DeleteFunc(slices.Clone(c.triples), func(t triple) bool {
		return slices.ContainsFunc(c.swaps[1:], func(o order) bool { return t[box].reordered(o) < t[box] })
	})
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
	for _, t := range c.upToSwaps(box) {
		least := t.withDigitsSorted(classes)
		for _, o := range c.swaps[1:] {
			other := triple{t[0].reordered(o), t[1].reordered(o), t[2].reordered(o)}.withDigitsSorted(classes)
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
	return shares * float64(max(len(c.triples), samples)) / samples / float64(len(c.swaps))
}
