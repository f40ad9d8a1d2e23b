package logic

import (
	"fmt"
	"strings"
)

// A grave is a position with two candidates in every item that is still open. If
// it has a solution, the candidates left over are a second one. So of the
// candidates that keep a position from being a grave, one is true.
type grave struct {
	*board
	cells cellSet
	extra [numCells]mask
}

// findExtras reports whether the position is a grave but for some candidates.
func (g *grave) findExtras() bool {
	crowded := g.open.without(g.withAtMost(2))
	left := g.marks
	for h := range house(numHouses) {
		for d := range digit(9) {
			if n := g.places(h, d).len(); n == 0 || n == 2 {
				continue
			}
			switch suspects := crowded.and(houseCells[h]).and(g.holds[d]); suspects.len() {
			case 0:
				return false
			case 1:
				c := suspects.first()
				g.cells.add(c)
				g.extra[c] |= 1 << d
				left.remove(c.with(d))
			}
		}
	}
	for it, m := range &left {
		if g.marks[it] != 0 && m.len() != 2 {
			return false
		}
	}
	return !g.cells.empty()
}

func bivalueGrave(b *board) *move {
	if g := (grave{board: b}); g.findExtras() {
		return g.deduce()
	}
	return nil
}

func (g grave) deduce() *move {
	var extras mask
	for c := range g.cells.all {
		extras |= g.extra[c]
	}
	if g.cells.len() == 1 {
		return g.move(56, g.among(g.cells, allNine&^extras), func() string {
			return fmt.Sprintf("So %v is %s.", g.cells, join(extras.digits(), "or"))
		})
	}
	if targets := g.among(g.cells.commonPeers(), extras); extras.single() && targets != nil {
		return g.move(57, targets, func() string { return oneHolds(g.cells, extras) })
	}
	if m := g.lockedDigit(extras); m != nil || extras.single() {
		return m
	}
	for size := 2; size <= 6; size++ {
		for h := range g.cells.sharedHouses {
			if targets, reason := g.nakedSubsetWith(g.cells, extras, h, size); targets != nil {
				return g.move(57+Rating(size-1), targets, reason)
			}
		}
	}
	return nil
}

// lockedDigit handles two cells that are the only places of a digit in a house:
// one holds that digit, and the other an extra candidate.
func (g *grave) lockedDigit(extras mask) *move {
	if g.cells.len() != 2 {
		return nil
	}
	a, b := g.cells.first(), g.cells.rest().first()
	shared := g.digits(a) & g.digits(b) &^ extras
	for h := range g.cells.sharedHouses {
		if shared.single() && g.places(h, digit(shared.first())).len() == 2 {
			targets := append(g.among(setOf(a), allNine&^(shared|g.extra[a])), g.among(setOf(b), allNine&^(shared|g.extra[b]))...)
			return g.move(57, targets, func() string {
				return fmt.Sprintf("So one of those is true. In %v, %v can only go in %v, which leaves them no room for anything else.",
					h, digit(shared.first()), g.cells)
			})
		}
	}
	return nil
}

func (g *grave) move(r Rating, targets []candidate, conclusion func() string) *move {
	return &move{technique: BUG, rating: r, targets: targets, explain: func() (string, cellSet) {
		var extras []string
		for c := range g.cells.all {
			extras = append(extras, fmt.Sprintf("%s in %v", join(g.extra[c].digits(), "and"), c))
		}
		return fmt.Sprintf("Without %s, every empty cell would have two candidates and every missing digit two places in each house, "+
			"and such a grid never has just one solution. %s", strings.Join(extras, " and "), conclusion()), g.cells
	}}
}
