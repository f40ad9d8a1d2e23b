package main

import (
	"math/bits"

	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"
)

// halvesPerRun is how many counts of 8 a byte can add up.
const halvesPerRun = 255 / 8

// A nibbleCounter has no population count, so it looks each nibble up with
// VPSHUFB (Muła, Kurz and Lemire, 2018). It adds the counts up in bytes, and
// after each run moves them into keys that wait in the frame.
type nibbleCounter struct {
	table, lowNibbles, keys VecVirtual
	shift, sums             Mem
	laneBits, ones8, ones16 Mem
}

func newNibbleCounter() counter {
	k := &nibbleCounter{
		table: YMM(), lowNibbles: spread(U32(0x0f0f0f0f), YMM()), keys: spread(U32(noKey), YMM()),
		shift: AllocLocal(32), sums: AllocLocal(groupBlocks * blockBytes),
		laneBits: constant("laneBits", 16, func(lane int) uint32 { return 1 << lane }),
		ones8:    constant("byteOnes", 8, func(int) uint32 { return 0x01010101 }),
		ones16:   constant("wordOnes", 8, func(int) uint32 { return 0x00010001 }),
	}
	VBROADCASTI128(constant("nibbleCounts", 4, countsOfFourNibbles), k.table)
	VMOVDQU(spread(inFrame("shift"), YMM()), k.shift)
	return k
}

func countsOfFourNibbles(lane int) (counts uint32) {
	for i := range 4 {
		counts |= uint32(bits.OnesCount(uint(4*lane+i))) << (8 * i)
	}
	return counts
}

func (k *nibbleCounter) least() Register { return k.keys }

func (k *nibbleCounter) list(node GPVirtual) GPVirtual {
	list, listed, half := argument("list"), copyOf(U32(1)), argument("halves")
	MOVL(U32(0), at(list))
	DECQ(half)
	repeat("list", half, func() {
		MOVL(half.As32(), indexed(list, listed, 4))
		CMPL(indexed(node, half, 4), Imm(1)) // sets the carry if the half is dead
		SBBQ(I8(-1), listed)
	})
	return listed
}

func (k *nibbleCounter) group(c cursor, blocks int) {
	walk, soFar := c.walk(blocks), copyOf(c.seeds)
	left := walk.left
	top := place(newLabel("run"))
	run := copyOf(U32(halvesPerRun))
	CMPQ(left, run)
	CMOVQLT(left, run)
	SUBQ(run, left)
	keys := k.countRun(walk, run, 2*blocks)
	for i, key := range keys {
		VPMADDUBSW(k.ones8, key, key)
		VPMADDWD(k.ones16, key, key)
		VPSLLVD(k.shift, key, key)
		VPADDD(at(soFar).Offset(32*i), key, key)
	}
	done := newLabel("counted")
	TESTQ(left, left)
	JZ(done)
	store(keys, k.sums, 32)
	LEAQ(k.sums, soFar)
	JMP(top)
	place(done)
	walk.finish()
	store(keys, c.keys(), 32)
	k.takeOpen(c, keys)
}

// countRun returns, per byte of the tiles, the live options in n halves.
func (k *nibbleCounter) countRun(w walk, n GPVirtual, vectors int) []VecVirtual {
	counts := zeros(vectors)
	repeat("half", n, func() {
		w.next(func(half, tiles Mem) { k.countHalf(half, tiles, counts) })
	})
	return counts
}

func (k *nibbleCounter) countHalf(half, tiles Mem, counts []VecVirtual) {
	low, high, shared := YMM(), YMM(), YMM()
	VPBROADCASTD(half, high)
	VPAND(high, k.lowNibbles, low)
	VPXOR(low, high, high)
	for i, count := range counts {
		for _, nibbles := range []VecVirtual{low, high} {
			VPAND(tiles.Offset(32*i), nibbles, shared)
			if nibbles == high {
				VPSRLW(Imm(4), shared, shared)
			}
			VPSHUFB(shared, k.table, shared)
			VPADDB(shared, count, count)
		}
	}
}

// takeOpen raises the keys of closed items to noKey, and takes the least. It
// also raises a negative key to 0, which is just as much a dead end.
func (k *nibbleCounter) takeOpen(c cursor, keys []VecVirtual) {
	open, none := YMM(), YMM()
	VPXOR(none, none, none)
	for i, key := range keys {
		if i%2 == 0 {
			VPBROADCASTW(at(c.open).Offset(i), open)
		}
		closed := YMM()
		VPAND(k.laneBits.Offset(32*(i%2)), open, closed)
		VPCMPEQD(none, closed, closed)
		VPSRLD(Imm(1), closed, closed)
		VPMAXSD(closed, key, key)
		VPMINSD(key, k.keys, k.keys)
	}
}
