package logic

import (
	"fmt"
	"slices"
)

// Aligned exclusion lists the ways to fill two or three cells, and drops those
// that would empty a witness: a cell that sees them all and has at most as many
// candidates as they are cells. A candidate that is in no way left is false.

func alignedPair(b *board) *move {
	small := b.withAtMost(2)
	// The scale takes the pair whose later cell comes first.
	var partners [numCells]cellSet
	for c := range b.open.all {
		for x := range b.digits(c).all {
			if witnesses := small.and(peers[c]).and(b.holds[x]); witnesses.several() {
				for other := range b.emptiedBy(c, digit(x), witnesses).all {
					partners[max(c, other)].add(min(c, other))
				}
			}
		}
	}
	for second, firsts := range &partners {
		for first := range firsts.all {
			second := cell(second)
			witnesses := small.and(peers[first]).and(peers[second])
			if targets := b.excluded(witnesses, first, second); targets != nil {
				return b.alignedMove(AlignedPairExclusion, 62, targets, witnesses, first, second)
			}
		}
	}
	return nil
}

// emptiedBy returns the cells that are left with nothing if c is x and the witnesses take their other digit.
func (b *board) emptiedBy(c cell, x digit, witnesses cellSet) cellSet {
	var lost [9]cellSet
	lost[x] = peers[c]
	for w := range witnesses.all {
		y := (b.digits(w) &^ (1 << x)).first()
		lost[y] = lost[y].or(peers[w])
	}
	emptied := b.open
	for d := range lost {
		emptied = emptied.without(b.holds[d].without(lost[d]))
	}
	return emptied
}

func alignedTriple(b *board) *move {
	small := b.withAtMost(3)
	var within [allNine + 1]cellSet // the small cells that have no other digits
	within[allNine] = small
	for digits := allNine - 1; digits > 0; digits-- {
		d := (^digits).first()
		within[digits] = within[digits|1<<d].without(b.holds[d])
	}
	for seconds := b.open; !seconds.empty(); seconds = seconds.rest() {
		second := seconds.first()
		for firsts := b.open.without(seconds); !firsts.empty(); firsts = firsts.rest() {
			first := firsts.first()
			common := small.and(peers[first]).and(peers[second])
			if !common.several() {
				continue
			}
			// The scale takes the third cell only from the small cells that see one of the others.
			thirds := small.and(peers[first].or(peers[second])).and(seeingTwo(common)).without(setOf(first, second))
			if small.has(second) { // then some triples have come up before
				thirds = thirds.without(peers[second].without(seconds))
			}
			for pair := b.digits(first) | b.digits(second); !thirds.empty(); thirds = thirds.rest() {
				third := thirds.first()
				if witnesses := common.and(peers[third]).and(within[pair|b.digits(third)]); witnesses.several() {
					if targets := b.excluded(witnesses, first, second, third); targets != nil {
						return b.alignedMove(AlignedTripleExclusion, 75, targets, witnesses, first, second, third)
					}
				}
			}
		}
	}
	return nil
}

// seeingTwo returns the cells that see at least two of the given ones.
func seeingTwo(cells cellSet) (two cellSet) {
	var one cellSet
	for c := range cells.all {
		one, two = one.or(peers[c]), two.or(one.and(peers[c]))
	}
	return two
}

// takers has, for the digits that a witness has left, the digits of one more cell that would empty it.
var takers = [allNine + 1]mask{0: ^mask(0), 1: 1, 2: 2, 4: 4, 8: 8, 16: 16, 32: 32, 64: 64, 128: 128, 256: 256}

// excluded returns the candidates of two or three cells that are in no way of filling them.
func (b *board) excluded(witnesses cellSet, cells ...cell) (targets []candidate) {
	var buffer [20]mask
	needs := buffer[:0]
	for w := range witnesses.all {
		needs = append(needs, b.digits(w))
	}
	// clash is all digits for two cells that see each other, and none otherwise.
	clash := func(i, j int) mask {
		if j < len(cells) && peers[cells[i]].has(cells[j]) {
			return allNine
		}
		return 0
	}
	// A pair is given a third cell that holds a digit of its own.
	digits := [3]mask{b.digits(cells[0]), b.digits(cells[1]), 1 << 9}
	if len(cells) == 3 {
		digits[2] = b.digits(cells[2])
	}
	var usedX, usedY, usedZ mask
	xy, xz, yz := clash(0, 1), clash(0, 2), clash(1, 2)
	for xs := digits[0]; xs != 0; xs = xs.rest() {
		x := xs & -xs
		for ys := digits[1] &^ (x & xy); ys != 0; ys = ys.rest() {
			y := ys & -ys
			zs := digits[2] &^ (x&xz | y&yz)
			for _, need := range needs {
				zs &^= takers[need&^(x|y)&allNine]
			}
			possible := mask(-int32(zs) >> 31) // all ones, unless zs is empty
			usedX, usedY, usedZ = usedX|x&possible, usedY|y&possible, usedZ|zs
		}
	}
	used := [3]mask{usedX, usedY, usedZ}
	for i, c := range cells {
		if used[i] != digits[i] {
			targets = append(targets, b.among(setOf(c), allNine&^used[i])...)
		}
	}
	return targets
}

func (b *board) alignedMove(t Technique, r Rating, targets []candidate, witnesses cellSet, cells ...cell) *move {
	group := setOf(cells...)
	return &move{technique: t, rating: r, targets: targets, explain: func() (string, cellSet) {
		var claims, lists []string
		for _, c := range slices.Sorted(slices.Values(targets)) {
			claims = append(claims, fmt.Sprintf("%v in %v", c.digit(), c.cell()))
		}
		for w := range witnesses.all {
			lists = append(lists, fmt.Sprintf("%v (%s)", w, join(b.digits(w).digits(), "or")))
		}
		return fmt.Sprintf("List the ways to fill %v. Each way that has %s repeats a digit in a house or leaves nothing for one of %s.",
			group, join(claims, "or"), join(lists, "or")), group.or(witnesses)
	}}
}
