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

// addTwo adds two planes to sum, and returns the carry. It may change a.
func addTwo(sum, a, b VecVirtual) VecVirtual {
	if wide {
		const parity, carryFromSum = 0x96, 0xd4
		VPTERNLOGQ(Imm(parity), a, b, sum)
		VPTERNLOGQ(Imm(carryFromSum), sum, b, a)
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
