package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
)

// strikeKernel serves both tiers, since AVX-512 gains nothing here.
func strikeKernel() {
	kernel("strike", "is [matrix.strike], for at least one row.",
		"func(child, parent *uint64, numbers *int32, n int, rows *uint64, stride int)")
	child, parent, rows, stride := argument("child"), argument("parent"), argument("rows"), argument("stride")
	first, end := argument("numbers"), argument("n")
	LEAQ(indexed(first, end, 4), end)
	steps := copyOf(stride)
	SHRQ(Imm(6), steps)
	repeat("step", steps, func() {
		struck, row := zeros(2), GP64()
		each(copyOf(first), end, 4, func(entry Mem) {
			MOVL(entry, row.As32())
			IMULQ(stride, row)
			for i, union := range struck {
				VPOR(indexed(rows, row, 1).Offset(32*i), union, union)
			}
		})
		for i, union := range struck {
			VPANDN(at(parent).Offset(32*i), union, union)
		}
		store(struck, at(child), 32)
		for _, pointer := range []Op{child, parent, rows} {
			ADDQ(Imm(64), pointer)
		}
	})
	VZEROUPPER()
	RET()
}
