package logic

import (
	"fmt"
	"math/bits"
)

// A loop is a ring of cells that all have the same two digits as candidates, and
// that meets each house twice or not at all. If it held only those digits they
// could be swapped, and the puzzle would have a second solution.
type loop struct {
	cells cellSet
	pair  mask
	// extra are its cells that have further candidates.
	extra cellSet
}

// A loopSearch walks all loops, and keeps the easiest move that they give.
type loopSearch struct {
	*board
	pair     mask
	allowed  cellSet
	best     *move
	bestType int
}

func uniqueLoop(b *board) *move {
	s := loopSearch{board: b}
	var done cellSet
	for start := range b.withAtMost(2).all {
		s.pair = b.digits(start)
		s.allowed = b.holds[s.pair.first()].and(b.holds[s.pair.rest().first()]).without(done)
		if s.allowed.len() >= 4 {
			s.walk(start, loop{pair: s.pair}, 0, 0)
		}
		done.add(start)
	}
	return s.best
}

// walk adds c to a path. Its cells have two colours, and each house needs one of
// each: same and other are the houses met by the colour of c and by the other.
func (s *loopSearch) walk(c cell, path loop, same, other uint32) {
	houses := c.houses()
	met := uint32(1)<<houses[0] | 1<<houses[1] | 1<<houses[2]
	if same&met != 0 {
		return
	}
	same |= met
	path.cells.add(c)
	if s.digits(c) != s.pair {
		path.extra.add(c)
		if path.extra.len() > 2 && !(s.digitsIn(path.extra) &^ s.pair).single() {
			return
		}
	}
	if same == other {
		s.use(path)
		return
	}
	h := bits.TrailingZeros32(same ^ other)
	if same>>h&1 != 0 {
		same, other = other, same
	}
	for next := range s.allowed.and(houseCells[h]).without(path.cells).all {
		s.walk(next, path, same, other)
	}
}

// use tries the four types of deduction on a loop.
func (s *loopSearch) use(l loop) {
	if l.extra.empty() {
		return
	}
	extras := s.digitsIn(l.extra) &^ l.pair
	switch {
	case l.extra.len() == 1:
		s.offer(l, 1, 0, s.among(l.extra, l.pair), func() string {
			return fmt.Sprintf("So %v holds neither.", l.extra)
		})
	case extras.single():
		s.offer(l, 2, 0, s.among(l.extra.commonPeers(), extras), func() string { return oneHolds(l.extra, extras) })
	}
	if l.extra.len() != 2 {
		return
	}
	for h := range l.extra.sharedHouses {
		if !extras.single() {
			s.useSubsets(l, h, extras)
		}
		for d := range l.pair.all {
			if s.places(h, digit(d)).len() == 2 {
				other := l.pair &^ (1 << d)
				s.offer(l, 4, 0, s.among(l.extra, other), func() string {
					return fmt.Sprintf("In %v, %v can only go in %v, so neither can be %v.", h, digit(d), l.extra, digit(other.first()))
				})
			}
		}
	}
}

// useSubsets takes the two extra cells of a loop for one cell of a subset in a house.
func (s *loopSearch) useSubsets(l loop, h house, extras mask) {
	open := s.openIn(h).len()
	for size := extras.len(); 2*size <= open; size++ {
		if targets, reason := s.nakedSubsetWith(l.extra, extras, h, size); targets != nil {
			s.offer(l, 3, Rating(size-1), targets, reason)
		}
		for digits := range allNine + 1 {
			if 2*size == open || digits.len() != size || digits&l.pair != l.pair || digits&extras != 0 {
				continue
			}
			var cells cellSet
			present := true
			for d := range digits.all {
				cells = cells.or(s.holds[d].and(houseCells[h]))
				present = present && s.places(h, digit(d)) != 0
			}
			if cells = cells.without(l.extra); present && cells.len() == size-1 {
				s.offer(l, 3, Rating(size-2), s.among(cells, allNine&^digits), func() string {
					return fmt.Sprintf("So at most one of %v holds either. In %v, the only other room for %s is %v, where nothing else fits.",
						l.extra, h, join(digits.digits(), "and"), cells)
				})
			}
		}
	}
}

func (s *loopSearch) offer(l loop, loopType int, surcharge Rating, targets []candidate, conclusion func() string) {
	technique, rating := UniqueLoop, [...]Rating{45, 46, 47, 50}[min(l.cells.len(), 10)/2-2]+surcharge
	if targets == nil || s.best != nil && (rating > s.best.rating || rating == s.best.rating && loopType >= s.bestType) {
		return
	}
	if l.cells.len() == 4 {
		technique = UniqueRectangle
	}
	s.bestType = loopType
	s.best = &move{technique: technique, rating: rating, targets: targets, explain: func() (string, cellSet) {
		return fmt.Sprintf("If %v held only %s, the two could be swapped and the puzzle would have two solutions. %s",
			l.cells, join(l.pair.digits(), "and"), conclusion()), l.cells
	}}
}

func oneHolds(cells cellSet, extra mask) string {
	return fmt.Sprintf("So one of %v is %v, and no cell that sees them all can be.", cells, digit(extra.first()))
}

// nakedSubsetWith looks in a house for a naked subset in which a group of cells,
// one of which must hold one of the extras, counts as a single cell.
func (b *board) nakedSubsetWith(group cellSet, extras mask, h house, size int) (targets []candidate, reason func() string) {
	others := b.openIn(h).without(group)
	var extend func(choices, chosen cellSet, digits mask) bool
	extend = func(choices, chosen cellSet, digits mask) bool {
		if (digits | extras).len() > size {
			return false
		}
		if chosen.len() < size-1 {
			for ; !choices.empty(); choices = choices.rest() {
				if c := choices.first(); extend(choices.rest(), chosen.or(setOf(c)), digits|b.digits(c)) {
					return true
				}
			}
			return false
		}
		if digits.len() == size {
			targets, reason = b.among(others.without(chosen), digits), func() string {
				return fmt.Sprintf("So one of %v is %s. Together with %v it uses up %s in %v.",
					group, join(extras.digits(), "or"), chosen, join(digits.digits(), "and"), h)
			}
		}
		return targets != nil
	}
	extend(others, cellSet{}, 0)
	return targets, reason
}
