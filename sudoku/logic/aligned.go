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
	for second := range b.open.all {
		for first := range b.open.all {
			if first >= second {
				break
			}
			if witnesses := small.and(peers[first]).and(peers[second]); witnesses.len() >= 2 {
				if targets := b.excluded(witnesses, first, second); targets != nil {
					return b.alignedMove(AlignedPairExclusion, 62, targets, witnesses, first, second)
				}
			}
		}
	}
	return nil
}

func alignedTriple(b *board) *move {
	small := b.withAtMost(3)
	for second := range b.open.all {
		for first := range b.open.all {
			if first >= second {
				break
			}
			common := small.and(peers[first]).and(peers[second])
			if common.len() < 2 {
				continue
			}
			// The reference scale takes the third cell only from the witnesses of either.
			for third := range small.and(peers[first].or(peers[second])).without(setOf(first, second)).all {
				if witnesses := common.and(peers[third]); witnesses.len() >= 2 {
					if targets := b.excluded(witnesses, first, second, third); targets != nil {
						return b.alignedMove(AlignedTripleExclusion, 75, targets, witnesses, first, second, third)
					}
				}
			}
		}
	}
	return nil
}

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
	var used [3]mask
	xy, xz, yz := clash(0, 1), clash(0, 2), clash(1, 2)
	for xs := digits[0]; xs != 0; xs = xs.rest() {
		x := xs & -xs
		for ys := digits[1] &^ (x & xy); ys != 0; ys = ys.rest() {
			y := ys & -ys
			zs := digits[2] &^ (x&xz | y&yz)
			for _, need := range needs {
				if left := need &^ (x | y); left == 0 {
					zs = 0
				} else if left.rest() == 0 {
					zs &^= left
				}
			}
			if zs != 0 {
				used = [3]mask{used[0] | x, used[1] | y, used[2] | zs}
			}
		}
	}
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
		return fmt.Sprintf("List the ways to fill %v. Each way that has %s repeats a digit in a house or leaves nothing for %s.",
			group, join(claims, "or"), join(lists, "or for")), group.or(witnesses)
	}}
}
