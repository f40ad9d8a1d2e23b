package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"
)

// wide is true while the kernels of AVX-512 are written. A vector is then a whole plane, and otherwise half of one.
var wide bool

func byTier[T any](avx2, avx512 T) T {
	if wide {
		return avx512
	}
	return avx2
}

func tierName() string { return byTier("AVX2", "AVX512") }

func vectorBytes() int { return byTier(32, 64) }

func vector() VecVirtual { return byTier(YMM, ZMM)() }

// zeros returns n vectors of zeros.
func zeros(n int) []VecVirtual {
	vectors := make([]VecVirtual, n)
	for i := range vectors {
		vectors[i] = vector()
		xorInto(vectors[i], vectors[i])
	}
	return vectors
}

func move(from, to Op) {
	if wide {
		VMOVDQU64(from, to)
	} else {
		VMOVDQU(from, to)
	}
}

func load(from Mem) VecVirtual {
	to := vector()
	move(from, to)
	return to
}

func store(vectors []VecVirtual, to Mem, apart int) {
	for i, vector := range vectors {
		move(vector, to.Offset(apart*i))
	}
}

// An operation on bits has an instruction for each tier. Only b may be in memory.
type operation struct {
	avx2   func(b, a, to Op)
	avx512 func(...Op)
}

func (o operation) write(a, b Op, to VecVirtual) VecVirtual {
	if wide {
		o.avx512(b, a, to)
	} else {
		o.avx2(b, a, to)
	}
	return to
}

func and(a, b Op) VecVirtual    { return operation{VPAND, VPANDQ}.write(a, b, vector()) }
func notAnd(a, b Op) VecVirtual { return operation{VPANDN, VPANDNQ}.write(a, b, vector()) }
func or(a, b Op) VecVirtual     { return operation{VPOR, VPORQ}.write(a, b, vector()) }
func xor(a, b Op) VecVirtual    { return operation{VPXOR, VPXORQ}.write(a, b, vector()) }

func orInto(to VecVirtual, b Op)  { operation{VPOR, VPORQ}.write(to, b, to) }
func xorInto(to VecVirtual, b Op) { operation{VPXOR, VPXORQ}.write(to, b, to) }

// ternary sets a to any function of it and two others, in one instruction of AVX-512.
func ternary(a VecVirtual, b VecVirtual, c Op, f func(a, b, c uint8) uint8) {
	VPTERNLOGQ(Imm(uint64(f(0xf0, 0xcc, 0xaa))), c, b, a)
}

// takeWhere sets to to b in the places of a mask.
func takeWhere(to, mask VecVirtual, b Op) {
	if wide {
		ternary(to, mask, b, func(to, mask, b uint8) uint8 { return to&^mask | b&mask })
	} else {
		xorInto(to, and(mask, xor(to, b)))
	}
}

// orBothInto adds the bits that a and b share.
func orBothInto(to, a VecVirtual, b Op) {
	if wide {
		ternary(to, a, b, func(to, a, b uint8) uint8 { return to | a&b })
	} else {
		orInto(to, and(a, b))
	}
}

// addTwo adds two planes to sum, and returns the carry. It may change a.
func addTwo(sum, a, b VecVirtual) VecVirtual {
	if wide {
		ternary(sum, b, a, func(sum, b, a uint8) uint8 { return sum ^ b ^ a })
		ternary(a, b, sum, func(a, b, sum uint8) uint8 { return a&b | (a|b)&^sum })
		return a
	}
	either := xor(a, b)
	carry := or(and(a, b), and(sum, either))
	xorInto(sum, either)
	return carry
}

// testEmpty sets the carry if a vector has no bit.
func testEmpty(v VecVirtual) {
	if !wide {
		VPTEST(v, zeros(1)[0])
		return
	}
	empty := K()
	VPTESTNMD(v, v, empty)
	KORTESTW(empty, empty)
}
