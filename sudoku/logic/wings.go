package logic

import "fmt"

func xyWing(b *board) *move  { return wing(b, XYWing, 42, 2) }
func xyzWing(b *board) *move { return wing(b, XYZWing, 44, 3) }

// wing looks for a pivot with the digits xy or xyz that sees two cells, xz and yz.
func wing(b *board, t Technique, r Rating, pivotSize int) *move {
	pairs := b.withAtMost(2)
	pivots := pairs
	if pivotSize == 3 {
		pivots = b.withAtMost(3).without(pairs)
	}
	for pivot := range pivots.all {
		digits := b.digits(pivot)
		for wings := pairs.and(peers[pivot]); !wings.empty(); wings = wings.rest() {
			left := wings.first()
			for right := range wings.rest().all {
				xz, yz := b.digits(left), b.digits(right)
				z := xz & yz
				if digits|z != xz|yz || !z.single() {
					continue
				}
				cells := setOf(pivot, left, right)
				holders := cells.and(b.holds[z.first()])
				if targets := b.among(holders.commonPeers(), z); targets != nil {
					return &move{technique: t, rating: r, targets: targets, explain: b.explainWing(pivot, left, right, holders)}
				}
			}
		}
	}
	return nil
}

func (b *board) explainWing(pivot, left, right cell, holders cellSet) func() (string, cellSet) {
	return func() (string, cellSet) {
		z := b.digits(left) & b.digits(right)
		x, y := b.digits(left)&^z, b.digits(right)&^z
		return fmt.Sprintf("%v is %s. If it is %v, then %v is %[5]v; if it is %[6]v, then %[7]v is %[5]v. "+
			"So one of %[8]v is %[5]v, and no cell that sees them all can be.",
			pivot, join(b.digits(pivot).digits(), "or"), digit(x.first()), left, digit(z.first()),
			digit(y.first()), right, holders), setOf(pivot, left, right)
	}
}
