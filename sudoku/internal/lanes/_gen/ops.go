package main

import (
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// The operations that kernels are written in. They work on each 16-bit lane
// unless their name says bytes.

type instruction func(operands ...operand.Op)

func (b *block) unary(emit instruction, x vec) vec {
	return b.append(step{args: []vec{x}, lastFromMemory: true,
		emit: func(dst reg.VecPhysical, args []operand.Op) { emit(args[0], dst) }})
}

func (b *block) binary(emit instruction, x, y vec) vec {
	return b.append(step{args: []vec{x, y}, lastFromMemory: true,
		emit: func(dst reg.VecPhysical, args []operand.Op) { emit(args[1], args[0], dst) }})
}

// fold combines vs from left to right with a commutative operation.
func (b *block) fold(emit instruction, truth func([]uint8) uint8, vs []vec) vec {
	result := vs[0]
	for _, v := range vs[1:] {
		result = b.binary(emit, result, v)
		result.commutes, result.truth = true, truth
	}
	return result
}

// pick picks the instruction of the target's architecture.
func (b *block) pick(amd64 instruction, arm64 neonOp) instruction {
	if b.neon {
		return b.onNEON(arm64)
	}
	return amd64
}

// either picks between two instructions of amd64.
func (b *block) either(avx2 func(x, y, z operand.Op), avx512 instruction) instruction {
	if b.avx512 {
		return avx512
	}
	return func(ops ...operand.Op) { avx2(ops[0], ops[1], ops[2]) }
}

func (b *block) and(vs ...vec) vec {
	return b.fold(b.pick(b.either(b.VPAND, b.VPANDD), neonAnd), func(x []uint8) uint8 { return x[0] & x[1] }, vs)
}

func (b *block) or(vs ...vec) vec {
	return b.fold(b.pick(b.either(b.VPOR, b.VPORD), neonOr), func(x []uint8) uint8 { return x[0] | x[1] }, vs)
}

func (b *block) xor(vs ...vec) vec {
	return b.fold(b.pick(b.either(b.VPXOR, b.VPXORD), neonXor), func(x []uint8) uint8 { return x[0] ^ x[1] }, vs)
}

// without returns the bits of x that are in none of the others.
func (b *block) without(x vec, others ...vec) vec {
	if b.neon {
		return b.binary(b.onNEON(neonWithout), x, b.or(others...))
	}
	result := b.binary(b.either(b.VPANDN, b.VPANDND), b.or(others...), x)
	result.truth = func(x []uint8) uint8 { return ^x[0] & x[1] }
	return result
}

func (b *block) ternary(x, y, z vec, truth func([]uint8) uint8) vec {
	return b.append(step{args: []vec{x, y, z}, lastFromMemory: true, truth: truth})
}

func (b *block) add(vs ...vec) vec      { return b.fold(b.pick(b.VPADDW, neonAdd), nil, vs) }
func (b *block) min(vs ...vec) vec      { return b.fold(b.pick(b.VPMINUW, neonMin), nil, vs) }
func (b *block) minBytes(x, y vec) vec  { return b.binary(b.pick(b.VPMINUB, neonMinBytes), x, y) }
func (b *block) sub(x, y vec) vec       { return b.binary(b.pick(b.VPSUBW, neonSub), x, y) }
func (b *block) subOrZero(x, y vec) vec { return b.binary(b.pick(b.VPSUBUSW, neonSubOrZero), x, y) }
func (b *block) mulLow(x, y vec) vec    { return b.binary(b.pick(b.VPMULLW, neonMul), x, y) }
func (b *block) mulHigh(x, y vec) vec   { return b.binary(b.VPMULHUW, x, y) }
func (b *block) decrement(x vec) vec    { return b.add(x, b.constant(0xffff)) }
func (b *block) lowestBit(x vec) vec    { return b.without(x, b.decrement(x)) }

func (b *block) shiftLeft(x vec, n int) vec  { return b.shift(b.pick(b.VPSLLW, neonLeft), x, n) }
func (b *block) shiftRight(x vec, n int) vec { return b.shift(b.pick(b.VPSRLW, neonRight), x, n) }

func (b *block) shift(emit instruction, x vec, n int) vec {
	return b.append(step{args: []vec{x},
		emit: func(dst reg.VecPhysical, args []operand.Op) { emit(operand.U8(n), args[0], dst) }})
}

// lookupBytes replaces each byte by the table's entry for its low four bits.
// It must be below 128, or on NEON below 16.
func (b *block) lookupBytes(table [16]byte, indexes vec) vec {
	return b.binary(b.pick(b.VPSHUFB, neonLookup), b.bytes(table), indexes)
}

// countsBits reports whether the target has countBits.
func (t target) countsBits() bool { return t.bitalg || t.neon }

func (b *block) countBits(x vec) vec {
	if b.neon {
		return b.unary(b.onNEON(neonAddBytePairs), b.unary(b.onNEON(neonCountBytes), x))
	}
	return b.unary(b.VPOPCNTW, x)
}
