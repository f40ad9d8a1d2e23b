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
				b.VPCMPEQW(args[1], args[0], dst)
				return
			}
			b.VPCMPEQW(args[1], args[0], reg.K1)
			b.VPMOVM2W(reg.K1, dst)
		}})
}

func (b *block) isZero(x vec) vec { return b.equal(x, b.constant(0)) }

// choose returns then in the lanes where condition holds, and otherwise in the rest.
func (b *block) choose(condition, then, otherwise vec) vec {
	if b.avx512 {
		return b.ternary(condition, then, otherwise, func(x []uint8) uint8 { return x[0]&x[1] | ^x[0]&x[2] })
	}
	return b.append(step{args: []vec{condition, otherwise, then}, lastFromMemory: true,
		emit: func(dst reg.VecPhysical, args []operand.Op) { b.VPBLENDVB(args[0], args[2], args[1], dst) }})
}

// ifAny returns then in the lanes where digits has any, and none in the rest. It is for AVX2 only.
func (b *block) ifAny(digits, then vec) vec { return b.binary(b.either(b.VPSIGNW, nil), then, digits) }

// blend returns then in the lanes where an AVX-512 test of x and y holds, and otherwise in the rest.
func (b *block) blend(test instruction, x, y, then, otherwise vec) vec {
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
	// Each half's 16 bits are shifted in from the top.
	packed := b.binary(b.VPACKSSWB, condition, condition)
	b.append(step{args: []vec{packed}, effect: true, emit: func(_ reg.VecPhysical, args []operand.Op) {
		b.VPMOVMSKB(args[0], temporary.As32()) // its middle 16 bits are the lanes in order
		b.SHRL(operand.U8(8), temporary.As32())
		b.SHRL(operand.U8(16), temporary.As32(), result)
	}})
}
