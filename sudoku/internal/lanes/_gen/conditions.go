package main

import (
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// A condition is a vec whose lanes are all ones or all zeros. The mask
// registers of AVX-512 never outlive a step, so they need no allocator.

func (b *block) equal(x, y vec) vec {
	return b.append(step{args: []vec{x, y}, commutes: true, lastFromMemory: true,
		emit: func(dst reg.VecPhysical, args []operand.Op) {
			if !b.avx512 {
				b.pick(b.VPCMPEQW, neonEqual)(args[1], args[0], dst)
				return
			}
			b.VPCMPEQW(args[1], args[0], reg.K1)
			b.VPMOVM2W(reg.K1, dst)
		}})
}

func (b *block) isZero(x vec) vec { return b.equal(x, b.constant(0)) }

// choose returns then in the lanes where condition holds, and otherwise in the rest.
// Except with AVX2 it goes bit by bit, so the condition may be any vec.
func (b *block) choose(condition, then, otherwise vec) vec {
	if b.neon {
		return b.append(step{args: []vec{condition, then, otherwise},
			emit: func(dst reg.VecPhysical, args []operand.Op) { b.neonChoose(dst, args[0], args[1], args[2]) }})
	}
	if b.avx512 {
		return b.ternary(condition, then, otherwise, func(x []uint8) uint8 { return x[0]&x[1] | ^x[0]&x[2] })
	}
	return b.append(step{args: []vec{condition, otherwise, then}, lastFromMemory: true,
		emit: func(dst reg.VecPhysical, args []operand.Op) { b.VPBLENDVB(args[0], args[2], args[1], dst) }})
}

// ifAny returns then in the lanes where digits has any, and none in the rest. It is for AVX2 only.
func (b *block) ifAny(digits, then vec) vec { return b.binary(b.either(b.VPSIGNW, nil), then, digits) }

// blend returns then in the lanes where a test of x and y holds, and otherwise in the rest. It is not for AVX2.
func (b *block) blend(test instruction, x, y, then, otherwise vec) vec {
	if b.neon {
		return b.choose(b.binary(test, x, y), then, otherwise)
	}
	return b.append(step{args: []vec{x, y, otherwise, then},
		emit: func(dst reg.VecPhysical, args []operand.Op) {
			test(args[1], args[0], reg.K1)
			b.VPBLENDMW(args[3], args[2], reg.K1, dst)
		}})
}

// givenLanes returns the kernel's argument as a condition.
func (b *block) givenLanes() vec {
	if b.avx512 {
		return b.append(step{emit: func(dst reg.VecPhysical, _ []operand.Op) {
			b.KMOVD(laneMask, reg.K1)
			b.VPMOVM2W(reg.K1, dst)
		}})
	}
	everywhere := b.append(step{emit: func(dst reg.VecPhysical, _ []operand.Op) {
		if b.neon {
			b.arm64("VDUP R%d, V%d.H8", laneMask, dst)
			return
		}
		b.VMOVD(laneMask, dst.AsX())
		b.VPBROADCASTW(dst.AsX(), dst)
	}})
	ownBit := b.load(b.laneBits())
	return b.equal(b.and(everywhere, ownBit), ownBit)
}

// report makes a condition the kernel's result number index.
func (b *block) report(index int, condition vec) {
	result := resultRegs[index]
	if b.avx512 {
		b.append(step{args: []vec{condition}, effect: true, emit: func(_ reg.VecPhysical, args []operand.Op) {
			b.VPMOVW2M(args[0], reg.K1)
			b.KMOVD(reg.K1, result)
		}})
		return
	}
	// Each pass's bits are shifted in from the top.
	if b.neon {
		sum := b.unary(func(ops ...operand.Op) { b.arm64("VADDV V%d.H8, V%d", ops[0], ops[1]) }, b.and(condition, b.load(b.laneBits())))
		b.append(step{args: []vec{sum}, effect: true, emit: func(_ reg.VecPhysical, args []operand.Op) {
			b.arm64("VMOV V%d.H[0], R%d", args[0], temporary)
			b.arm64("EXTRW $8, R%d, R%d, R%d", result, temporary, result)
		}})
		return
	}
	packed := b.binary(b.VPACKSSWB, condition, condition)
	b.append(step{args: []vec{packed}, effect: true, emit: func(_ reg.VecPhysical, args []operand.Op) {
		b.VPMOVMSKB(args[0], temporary.As32()) // its middle 16 bits are the lanes in order
		b.SHRL(operand.U8(8), temporary.As32())
		b.SHRL(operand.U8(16), temporary.As32(), result)
	}})
}
