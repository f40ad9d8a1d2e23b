package main

import (
	"fmt"
	"slices"

	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"
)

// This file has the kernels of a bulk count, in which a plane is one AVX2 vector.

const (
	planeBytes = 32
	itemsType  = "items *struct{closed, lacks, end int32}"
	itemBytes  = 12
)

func transposeKernel() {
	kernel("transposeAVX2", "is [transpose].", "func(to, from *[256]uint64)")
	// Eight vectors at a time go through three of the six stages.
	for _, pass := range []struct {
		from        string
		apart, step int
	}{{"from", 8, 1}, {"to", 1, 8}} {
		from, to := argument(pass.from), argument("to")
		repeat("eight", copyOf(U32(8)), func() {
			rows := make([]VecVirtual, 8)
			for i := range rows {
				rows[i] = load(at(from).Offset(i * pass.apart * planeBytes))
			}
			for distance := 4; distance > 0; distance /= 2 {
				swapBlocks(rows, distance, distance*pass.apart)
			}
			for i, row := range rows {
				VMOVDQU(row, at(to).Offset(i*pass.apart*planeBytes))
			}
			ADDQ(U32(pass.step*planeBytes), from)
			ADDQ(U32(pass.step*planeBytes), to)
		})
	}
	VZEROUPPER()
	RET()
}

// swapBlocks trades the upper blocks of bits in each row for the lower ones of the row some distance on.
func swapBlocks(rows []VecVirtual, distance, width int) {
	low := load(constant(fmt.Sprint("lowBlocks", width), 8, func(lane int) uint32 {
		return uint32((1<<64 - 1) / (uint64(1)<<width + 1) >> (lane % 2 * 32))
	}))
	for i, a := range rows {
		if i&distance == 0 {
			b, differ := rows[i+distance], YMM()
			VPSRLQ(Imm(uint64(width)), a, differ)
			differ = and(xor(differ, b), low)
			VPXOR(differ, b, b)
			VPSLLQ(Imm(uint64(width)), differ, differ)
			VPXOR(differ, a, a)
		}
	}
}

// planeAt returns the plane that starts at the word which a list gives.
func planeAt(planes GPVirtual, number Mem) Mem {
	word := GP64()
	MOVL(number, word.As32())
	return indexed(planes, word, 8)
}

// endOf returns the address of the element of a list of int32 that has a given number.
func endOf(list GPVirtual, number Mem) GPVirtual {
	end := GP64()
	MOVL(number, end.As32())
	LEAQ(indexed(list, end, 4), end)
	return end
}

func barColorsKernel() {
	kernel("barColorsAVX2", "is [planes.barColors], for at least one item.", "func(flags, bars, busy *uint64, palettes *struct{first, end int32}, n int)")
	flags, bars, palette, twice := argument("flags"), argument("bars"), argument("palettes"), zeros(1)[0]
	SUBQ(flags, bars)
	repeat("palette", argument("n"), func() {
		first, end, some := GP64(), GP64(), zeros(1)[0]
		LEAQ(planeAt(flags, at(palette)), first)
		LEAQ(planeAt(flags, at(palette).Offset(4)), end)
		each(copyOf(first), end, planeBytes, func(flag Mem) {
			VPOR(and(some, flag), twice, twice)
			VPOR(flag, some, some)
		})
		each(copyOf(first), end, planeBytes, func(flag Mem) { VMOVDQU(xor(some, flag), indexed(flag.Base, bars, 1)) })
		VMOVDQU(some, indexed(first, bars, 1))
		ADDQ(Imm(8), palette)
	})
	busy := at(argument("busy"))
	VMOVDQU(notAnd(twice, busy), busy)
	VZEROUPPER()
	RET()
}

// union is [lists.union], for a list that is not empty. start is the address of where that starts.
func union(start, planes, from GPVirtual) VecVirtual {
	all := zeros(1)[0]
	each(endOf(planes, at(start)), endOf(planes, at(start).Offset(4)), 4, func(plane Mem) { VPOR(planeAt(from, plane), all, all) })
	return all
}

// listUnlessEmpty writes an option at the end of a list, and keeps it there if a plane has a node.
func listUnlessEmpty(options, n, option GPVirtual, nodes VecVirtual) {
	MOVL(option.As32(), indexed(options, n, 4))
	VPTEST(nodes, zeros(1)[0]) // sets the carry if there is none
	SBBQ(I8(-1), n)
}

func findLiveKernel() {
	kernel("findLiveAVX2", "is [planes.findLive], for at least one option.", "func(options *int32, live, busy, flags *uint64, starts, bars *int32, n int) int")
	options, live, flags, start, bars := argument("options"), argument("live"), argument("flags"), argument("starts"), argument("bars")
	busy, option, listed := load(at(argument("busy"))), zero(), zero()
	repeat("option", argument("n"), func() {
		nodes := notAnd(union(start, bars, flags), busy)
		VMOVDQU(nodes, at(live))
		listUnlessEmpty(options, listed, option, nodes)
		INCQ(option)
		ADDQ(Imm(4), start)
		ADDQ(Imm(planeBytes), live)
	})
	Store(listed, ReturnIndex(0))
	VZEROUPPER()
	RET()
}

// tallyBits is the length of a tally in ../planes.go.
const tallyBits = 6

func several(n []VecVirtual) VecVirtual { return or(or(or(n[1], n[2]), or(n[3], n[4])), n[5]) }

func judgeKernel() {
	kernel("judgeAVX2", "is [planes.judge], for at least one item.",
		"func(only, wanted, busy, live, flags *uint64, holders *int32, "+itemsType+", n int)")
	only, wanted, live, flags, holders := argument("only"), argument("wanted"), argument("live"), argument("flags"), argument("holders")
	item, next, busy, frame := argument("items"), argument("holders"), argument("busy"), AllocLocal(tallyBits*planeBytes)
	store(slices.Repeat([]VecVirtual{load(at(busy))}, tallyBits), frame)
	repeat("item", argument("n"), func() {
		end, closed := endOf(holders, at(item).Offset(8)), planeAt(flags, at(item))
		open, found := notAnd(load(closed), at(busy)), zeros(2)
		VPTEST(open, open)
		unless(JZ, func() {
			n, fewer := branches(live, next, end, item, closed), found[1]
			VPAND(notAnd(several(n), n[0]), open, found[0])
			for bit := range n {
				least := frame.Offset(bit * planeBytes)
				VPXOR(least, n[bit], n[bit])
				VPXOR(and(n[bit], xor(fewer, least)), fewer, fewer)
			}
			VPAND(open, fewer, fewer)
			for bit, differ := range n {
				least := frame.Offset(bit * planeBytes)
				VMOVDQU(xor(and(differ, fewer), least), least)
			}
		})
		VMOVDQU(found[0], at(only))
		VMOVDQU(found[1], at(wanted))
		MOVQ(end, next)
		ADDQ(Imm(itemBytes), item)
		ADDQ(Imm(planeBytes), only)
		ADDQ(Imm(planeBytes), wanted)
	})
	least := make([]VecVirtual, tallyBits)
	for bit := range least {
		least[bit] = load(frame.Offset(bit * planeBytes))
	}
	undecided, none := several(least), and(least[0], least[tallyBits-1])
	forced := notAnd(undecided, least[0])
	store([]VecVirtual{forced, notAnd(none, undecided), none}, at(busy).Offset(planeBytes))
	repeat("back", argument("n"), func() {
		SUBQ(Imm(planeBytes), only)
		SUBQ(Imm(planeBytes), wanted)
		best := and(undecided, at(wanted))
		VMOVDQU(or(best, and(forced, at(only))), at(wanted))
		VPXOR(best, undecided, undecided)
	})
	VZEROUPPER()
	RET()
}

// branches is the function of that name in ../planes.go.
func branches(live, next, end, item GPVirtual, closed Mem) []VecVirtual {
	n := zeros(tallyBits)
	low, many := n[:tallyBits-1], n[tallyBits-1]
	each(next, end, 16, func(holders Mem) {
		holder := func(i int) VecVirtual { return load(planeAt(live, holders.Offset(4*i))) }
		carry := addTwo(n[1], addTwo(n[0], holder(0), holder(1)), addTwo(n[0], holder(2), holder(3)))
		for _, bit := range low[2:] {
			higher := and(bit, carry)
			VPXOR(carry, bit, bit)
			carry = higher
		}
		VPOR(carry, many, many)
	})
	for _, bit := range low {
		VPANDN(bit, many, bit)
	}
	lacks, flag := GP64(), GP64()
	MOVL(at(item).Offset(4), lacks.As32())
	TESTQ(lacks, lacks)
	unless(JZ, func() {
		LEAQ(closed, flag)
		repeat("lack", lacks, func() {
			SUBQ(Imm(planeBytes), flag)
			borrow := notAnd(or(many, at(flag)), or(n[0], several(n)))
			for _, bit := range low {
				VPXOR(borrow, bit, bit)
				borrow = and(borrow, bit)
			}
		})
	})
	return n
}

// addTwo adds two planes to sum, and returns the carry.
func addTwo(sum, a, b VecVirtual) VecVirtual {
	either := xor(a, b)
	carry := or(and(a, b), and(sum, either))
	VPXOR(either, sum, sum)
	return carry
}

func findTakersKernel() {
	kernel("findTakersAVX2", "is [planes.findTakers], for at least one option.", "func(options *int32, takers, live, wanted *uint64, starts, items *int32, n int) int")
	options, takers, live, wanted, starts, items := argument("options"), argument("takers"), argument("live"), argument("wanted"), argument("starts"), argument("items")
	next, kept := argument("options"), zero()
	repeat("option", inFrame("n"), func() {
		option, offset := GP64(), GP64()
		nodes := union(endOf(starts, at(next)), items, wanted)
		MOVL(at(next), option.As32())
		IMUL3Q(Imm(planeBytes), option, offset)
		VPAND(indexed(live, offset, 1), nodes, nodes)
		IMUL3Q(Imm(planeBytes), kept, offset)
		VMOVDQU(nodes, indexed(takers, offset, 1))
		listUnlessEmpty(options, kept, option, nodes)
		ADDQ(Imm(4), next)
	})
	Store(kept, ReturnIndex(0))
	VZEROUPPER()
	RET()
}

func forceKernel() {
	kernel("forceAVX2", "is [planes.force], for at least one option.", "func(flags, forced *uint64, options *int32, takers *uint64, starts, bars, uses *int32, n int) int")
	flags, options, takers, starts, bars, uses := argument("flags"), argument("options"), argument("takers"), argument("starts"), argument("bars"), argument("uses")
	clashes, forced := zeros(1)[0], load(at(argument("forced")))
	taken, words := zero(), AllocLocal(planeBytes)
	repeat("option", inFrame("n"), func() {
		nodes, start, done := and(forced, at(takers)), endOf(starts, at(options)), newLabel("done")
		VMOVDQU(xor(nodes, at(takers)), at(takers))
		VPTEST(nodes, nodes)
		JZ(done)
		VMOVDQU(nodes, words)
		for k := range 4 {
			count := GP64()
			POPCNTQ(words.Offset(8*k), count)
			ADDQ(count, taken)
		}
		each(endOf(bars, at(start)), endOf(bars, at(start).Offset(4)), 4, func(entry Mem) {
			bar, below := planeAt(flags, entry), GP64()
			VPOR(and(nodes, bar), clashes, clashes)
			MOVL(indexed(uses, bar.Index, 4).Offset(4), below.As32())
			flag := planeAt(flags, indexed(uses, bar.Index, 4))
			TESTQ(below, below)
			unless(JZ, func() {
				repeat("use", below, func() {
					VMOVDQU(or(and(nodes, flag.Offset(-planeBytes)), flag), flag)
					SUBQ(Imm(4), flag.Index)
				})
			})
			VMOVDQU(or(nodes, flag), flag)
		})
		place(done)
		ADDQ(Imm(4), options)
		ADDQ(Imm(planeBytes), takers)
	})
	VMOVDQU(notAnd(clashes, forced), at(argument("forced")))
	Store(taken, ReturnIndex(0))
	VZEROUPPER()
	RET()
}

// spreadKernel writes several picks for each word, whether it has that many or not, so that few loops need predicting.
func spreadKernel() {
	const atOnce = 3
	kernel("spreadAVX2", "is [planes.spread], for at least one option.", "func(picks *uint32, options *int32, takers *uint64, n, room int) int")
	picks, options, takers, made, full := argument("picks"), argument("options"), argument("takers"), zero(), newLabel("full")
	repeat("option", argument("n"), func() {
		first := GP64()
		IMUL3L(U32(256), at(options), first.As32())
		for k := range 4 {
			nodes, to, count := copyOf(at(takers).Offset(8*k)), GP64(), GP64()
			LEAQ(indexed(picks, made, 4), to)
			POPCNTQ(nodes, count)
			ADDQ(count, made)
			more := place(newLabel("more"))
			for i := range atOnce {
				lane := GP64()
				TZCNTQ(nodes, lane)
				LEAL(indexed(first, lane, 4).Offset(k), lane.As32())
				MOVL(lane.As32(), at(to).Offset(4*i))
				BLSRQ(nodes, nodes)
			}
			LEAQ(at(to).Offset(4*atOnce), to)
			JNZ(more)
		}
		CMPQ(made, inFrame("room"))
		JAE(full)
		ADDQ(Imm(4), options)
		ADDQ(Imm(planeBytes), takers)
	})
	place(full)
	Store(made, ReturnIndex(0))
	RET()
}
