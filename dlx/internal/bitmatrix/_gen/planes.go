package main

import (
	"fmt"
	"slices"

	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"
)

// This file has the kernels of a bulk count, each of which works on one vector of every plane.
// Only those that list options must see both halves at once in AVX2.

const (
	planeBytes = 64
	itemsType  = "items *struct{closed, lacks, end int32}"
	itemBytes  = 12
)

func transposeKernel() {
	kernel("transpose", "is [transpose].", "func(to, from *uint64)")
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
				move(row, at(to).Offset(i*pass.apart*planeBytes))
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
	low := load(constant(fmt.Sprint("lowBlocks", width), lanes, func(lane int) uint32 {
		return uint32((1<<64 - 1) / (uint64(1)<<width + 1) >> (lane % 2 * 32))
	}))
	for i, a := range rows {
		if i&distance != 0 {
			continue
		}
		b, down, up := rows[i+distance], vector(), vector()
		if VPSRLQ(Imm(uint64(width)), a, down); wide {
			VPSLLQ(Imm(uint64(width)), b, up)
			ternary(a, low, up, func(a, low, up uint8) uint8 { return a&low | up&^low })
			takeWhere(b, low, down)
			continue
		}
		if width >= 16 { // whole lanes can be blended
			VPSLLQ(Imm(uint64(width)), b, up)
			upper := Imm(map[int]uint64{16: 0xaa, 32: 0xcc}[width])
			VPBLENDW(upper, up, a, a)
			VPBLENDW(upper, b, down, b)
			continue
		}
		differ := and(xor(down, b), low)
		VPSLLQ(Imm(uint64(width)), differ, up)
		xorInto(b, differ)
		xorInto(a, up)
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
	kernel("barColors", "is [planes.barColors], for at least one item.", "func(flags, bars, busy *uint64, palettes *struct{first, end int32}, n int)")
	flags, bars, palette, twice := argument("flags"), argument("bars"), argument("palettes"), zeros(1)[0]
	SUBQ(flags, bars)
	repeat("palette", argument("n"), func() {
		first, end, some := GP64(), GP64(), zeros(1)[0]
		LEAQ(planeAt(flags, at(palette)), first)
		LEAQ(planeAt(flags, at(palette).Offset(4)), end)
		each(copyOf(first), end, planeBytes, func(flag Mem) {
			orBothInto(twice, some, flag)
			orInto(some, flag)
		})
		each(copyOf(first), end, planeBytes, func(flag Mem) { move(xor(some, flag), indexed(flag.Base, bars, 1)) })
		move(some, indexed(first, bars, 1))
		ADDQ(Imm(8), palette)
	})
	busy := at(argument("busy"))
	move(notAnd(twice, busy), busy)
	VZEROUPPER()
	RET()
}

// union returns that of the planes of a list, which is not empty. start is the address of where that starts.
func union(start, planes, from GPVirtual) []VecVirtual {
	all := zeros(planeBytes / vectorBytes())
	each(endOf(planes, at(start)), endOf(planes, at(start).Offset(4)), 4, func(number Mem) {
		plane := planeAt(from, number)
		for i, part := range all {
			orInto(part, plane.Offset(i*vectorBytes()))
		}
	})
	return all
}

// listUnlessEmpty stores a plane, and writes its option at the end of a list. That stays there if the plane has a node.
func listUnlessEmpty(options, n, option GPVirtual, nodes []VecVirtual, to Mem) {
	store(nodes, to, vectorBytes())
	MOVL(option.As32(), indexed(options, n, 4))
	for _, part := range nodes[1:] {
		orInto(nodes[0], part)
	}
	testEmpty(nodes[0])
	SBBQ(I8(-1), n)
}

func findLiveKernel() {
	kernel("findLive", "is [planes.findLive], for at least one option.", "func(options *int32, live, busy, flags *uint64, starts, bars *int32, n int) int")
	options, live, flags, start, bars := argument("options"), argument("live"), argument("flags"), argument("starts"), argument("bars")
	busy, option, listed := argument("busy"), zero(), zero()
	repeat("option", argument("n"), func() {
		nodes := union(start, bars, flags)
		for i, barred := range nodes {
			nodes[i] = notAnd(barred, at(busy).Offset(i*vectorBytes()))
		}
		listUnlessEmpty(options, listed, option, nodes, at(live))
		INCQ(option)
		ADDQ(Imm(4), start)
		ADDQ(Imm(planeBytes), live)
	})
	Store(listed, ReturnIndex(0))
	VZEROUPPER()
	RET()
}

func barUnsupportedKernel() {
	kernel("barUnsupported", "is [planes.barUnsupported], for at least one support. It also bars the nodes that are not busy.",
		"func(flags, live *uint64, supports *struct{closed, bar int32}, starts, options *int32, n int)")
	flags, live, support, start, options := argument("flags"), argument("live"), argument("supports"), argument("starts"), argument("options")
	all := load(constant("allOnes", lanes, func(int) uint32 { return 1<<32 - 1 }))
	repeat("support", argument("n"), func() {
		closed, bar := planeAt(flags, at(support)), planeAt(flags, at(support).Offset(4))
		for i, supported := range union(start, options, live) {
			orInto(supported, closed.Offset(i*vectorBytes()))
			move(or(xor(supported, all), bar.Offset(i*vectorBytes())), bar.Offset(i*vectorBytes()))
		}
		ADDQ(Imm(4), start)
		ADDQ(Imm(8), support)
	})
	VZEROUPPER()
	RET()
}

// tallyBits is the length of a tally in ../planes.go.
const tallyBits = 6

func several(n []VecVirtual) VecVirtual {
	some := or(n[1], n[2])
	if wide {
		ternary(some, n[3], n[4], func(a, b, c uint8) uint8 { return a | b | c })
		return or(some, n[5])
	}
	return or(or(some, or(n[3], n[4])), n[5])
}

func loadTally(from Mem) (n []VecVirtual) {
	for bit := range tallyBits {
		n = append(n, load(from.Offset(bit*planeBytes)))
	}
	return n
}

// countDown takes one from the tallies of some nodes, none of which is 0. One that stands for many stays.
func countDown(n []VecVirtual, nodes VecVirtual) {
	borrow := notAnd(n[tallyBits-1], nodes)
	for _, bit := range n[:tallyBits-1] {
		xorInto(bit, borrow)
		borrow = and(borrow, bit)
	}
}

func judgeKernel() {
	kernel("judge", "is [planes.judge], for at least one item.",
		"func(only, wanted, busy, live, flags *uint64, holders *int32, "+itemsType+", n int)")
	only, wanted, live, flags, holders := argument("only"), argument("wanted"), argument("live"), argument("flags"), argument("holders")
	item, next, busy := argument("items"), argument("holders"), argument("busy")
	fewest := at(busy).Offset(4 * planeBytes)
	store(slices.Repeat([]VecVirtual{load(at(busy))}, tallyBits), fewest, planeBytes)
	var least []VecVirtual // AVX2 has no registers to spare for it
	if wide {
		least = loadTally(fewest)
	}
	repeat("item", argument("n"), func() {
		end, closed := endOf(holders, at(item).Offset(8)), planeAt(flags, at(item))
		open, found := notAnd(load(closed), at(busy)), zeros(2)
		testEmpty(open)
		unless(JC, func() {
			n, fewer := branches(live, next, end, item, closed), found[1]
			orBothInto(found[0], notAnd(several(n), n[0]), open)
			if wide {
				lowerRegisters(least, n, open, fewer)
			} else {
				lowerMemory(fewest, n, open, fewer)
			}
		})
		move(found[0], at(only))
		move(found[1], at(wanted))
		MOVQ(end, next)
		ADDQ(Imm(itemBytes), item)
		ADDQ(Imm(planeBytes), only)
		ADDQ(Imm(planeBytes), wanted)
	})
	if wide {
		store(least, fewest, planeBytes)
	} else {
		least = loadTally(fewest)
	}
	undecided, none := several(least), and(least[0], least[tallyBits-1])
	forced := notAnd(undecided, least[0])
	store([]VecVirtual{forced, notAnd(none, undecided), none}, at(busy).Offset(planeBytes), planeBytes)
	repeat("back", argument("n"), func() {
		SUBQ(Imm(planeBytes), only)
		SUBQ(Imm(planeBytes), wanted)
		best := and(undecided, at(wanted))
		move(or(best, and(forced, at(only))), at(wanted))
		xorInto(undecided, best)
	})
	VZEROUPPER()
	RET()
}

// lowerRegisters lowers a tally to n in those open nodes where that is less, and marks them in fewer.
func lowerRegisters(least, n []VecVirtual, open, fewer VecVirtual) {
	for bit := range n {
		ternary(fewer, n[bit], least[bit], func(fewer, n, least uint8) uint8 { return least&^n | fewer&^(n^least) })
	}
	operation{VPAND, VPANDQ}.write(fewer, open, fewer)
	for bit := range n {
		takeWhere(least[bit], fewer, n[bit])
	}
}

// lowerMemory is like lowerRegisters, and changes n.
func lowerMemory(fewest Mem, n []VecVirtual, open, fewer VecVirtual) {
	for bit := range n {
		least := fewest.Offset(bit * planeBytes)
		xorInto(n[bit], least)
		move(or(notAnd(n[bit], fewer), and(n[bit], least)), fewer) // takeWhere would make a longer chain
	}
	move(and(open, fewer), fewer)
	for bit, differ := range n {
		least := fewest.Offset(bit * planeBytes)
		move(xor(and(differ, fewer), least), least)
	}
}

// branches is the function of that name in ../planes.go.
func branches(live, next, end, item GPVirtual, closed Mem) []VecVirtual {
	n := zeros(tallyBits)
	many := n[tallyBits-1]
	each(next, end, 16, func(holders Mem) {
		holder := func(i int) VecVirtual { return load(planeAt(live, holders.Offset(4*i))) }
		carry := addTwo(n[1], addTwo(n[0], holder(0), holder(1)), addTwo(n[0], holder(2), holder(3)))
		for _, bit := range n[2:4] {
			higher := and(bit, carry)
			xorInto(bit, carry)
			carry = higher
		}
		orBothInto(many, n[4], carry)
		xorInto(n[4], carry)
	})
	n[0] = notAnd(many, n[0])
	lacks, flag := GP64(), GP64()
	MOVL(at(item).Offset(4), lacks.As32())
	TESTQ(lacks, lacks)
	unless(JZ, func() {
		LEAQ(closed, flag)
		repeat("lack", lacks, func() {
			SUBQ(Imm(planeBytes), flag)
			countDown(n, notAnd(load(at(flag)), or(n[0], several(n))))
		})
	})
	return n
}

func findTakersKernel() {
	kernel("findTakers", "is [planes.findTakers], for at least one option.", "func(options *int32, takers, live, wanted *uint64, starts, items *int32, n int) int")
	options, takers, live, wanted, starts, items := argument("options"), argument("takers"), argument("live"), argument("wanted"), argument("starts"), argument("items")
	next, kept := argument("options"), zero()
	repeat("option", inFrame("n"), func() {
		option, offset := GP64(), GP64()
		nodes := union(endOf(starts, at(next)), items, wanted)
		MOVL(at(next), option.As32())
		IMUL3Q(Imm(planeBytes), option, offset)
		for i, wanting := range nodes {
			nodes[i] = and(wanting, indexed(live, offset, 1).Offset(i*vectorBytes()))
		}
		IMUL3Q(Imm(planeBytes), kept, offset)
		listUnlessEmpty(options, kept, option, nodes, indexed(takers, offset, 1))
		ADDQ(Imm(4), next)
	})
	Store(kept, ReturnIndex(0))
	VZEROUPPER()
	RET()
}

func forceKernel() {
	kernel("force", "is [planes.force], for at least one option. uses is nil if each bar is its own only flag.", "func(flags, forced *uint64, options *int32, takers *uint64, starts, bars, uses *int32, n int) int")
	flags, options, takers, starts, bars, uses := argument("flags"), argument("options"), argument("takers"), argument("starts"), argument("bars"), argument("uses")
	clashes, forced := zeros(1)[0], load(at(argument("forced")))
	taken, words, sums, counts := zero(), AllocLocal(planeBytes), zeros(1)[0], vector()
	addWords := func(v VecVirtual, read func(from, to Op)) {
		move(v, words)
		for k := range vectorBytes() / 8 {
			count := GP64()
			read(words.Offset(8*k), count)
			ADDQ(count, taken)
		}
	}
	repeat("option", inFrame("n"), func() {
		nodes, start, done := and(forced, at(takers)), endOf(starts, at(options)), newLabel("done")
		move(xor(nodes, at(takers)), at(takers))
		testEmpty(nodes)
		JC(done)
		if wide {
			VPOPCNTQ(nodes, counts)
			VPADDQ(counts, sums, sums)
		} else {
			addWords(nodes, POPCNTQ)
		}
		first, end, indirect := endOf(bars, at(start)), endOf(bars, at(start).Offset(4)), newLabel("indirect")
		TESTQ(uses, uses)
		JNZ(indirect)
		each(first, end, 4, func(entry Mem) {
			bar := planeAt(flags, entry)
			used := load(bar)
			orBothInto(clashes, nodes, used)
			move(or(nodes, used), bar)
		})
		JMP(done)
		place(indirect)
		each(first, end, 4, func(entry Mem) {
			bar, below := planeAt(flags, entry), GP64()
			orBothInto(clashes, nodes, bar)
			MOVL(indexed(uses, bar.Index, 4).Offset(4), below.As32())
			flag := planeAt(flags, indexed(uses, bar.Index, 4))
			TESTQ(below, below)
			unless(JZ, func() {
				repeat("use", below, func() {
					move(or(and(nodes, flag.Offset(-planeBytes)), flag), flag)
					SUBQ(Imm(planeBytes/8), flag.Index)
				})
			})
			move(or(nodes, flag), flag)
		})
		place(done)
		ADDQ(Imm(4), options)
		ADDQ(Imm(planeBytes), takers)
	})
	move(notAnd(clashes, forced), at(argument("forced")))
	addWords(sums, MOVQ)
	Store(taken, ReturnIndex(0))
	VZEROUPPER()
	RET()
}

func trimKernel() {
	kernel("trim", "is [planes.trim], for at least one option.", "func(takers, fewest *uint64, n int)")
	takers, left := argument("takers"), loadTally(at(argument("fewest")))
	repeat("option", argument("n"), func() {
		nodes := and(or(left[0], several(left)), at(takers))
		move(nodes, at(takers))
		countDown(left, nodes)
		ADDQ(Imm(planeBytes), takers)
	})
	VZEROUPPER()
	RET()
}

func spreadKernel() {
	kernel("spread", "is [planes.spread], for at least one option.", "func(picks *uint32, options *int32, takers *uint64, n, room int) int")
	picks, options, takers, made, full := argument("picks"), argument("options"), argument("takers"), zero(), newLabel("full")
	repeat("option", argument("n"), func() {
		first := GP64()
		IMUL3L(U32(8*planeBytes), at(options), first.As32())
		byTier(spreadWords, spreadPlane)(picks, made, first, takers)
		CMPQ(made, inFrame("room"))
		JAE(full)
		ADDQ(Imm(4), options)
		ADDQ(Imm(planeBytes), takers)
	})
	place(full)
	Store(made, ReturnIndex(0))
	VZEROUPPER()
	RET()
}

// spreadWords writes several picks for each word, whether it has that many or not, so that few loops need predicting.
func spreadWords(picks, made, first, takers GPVirtual) {
	const atOnce = 2
	for k := range planeBytes / 8 {
		nodes, to, count := copyOf(at(takers).Offset(8*k)), GP64(), GP64()
		LEAQ(indexed(picks, made, 4), to)
		POPCNTQ(nodes, count)
		ADDQ(count, made)
		more := place(newLabel("more"))
		for i := range atOnce {
			lane := GP64()
			TZCNTQ(nodes, lane)
			LEAL(indexed(first, lane, 8).Offset(k), lane.As32())
			MOVL(lane.As32(), at(to).Offset(4*i))
			BLSRQ(nodes, nodes)
		}
		LEAQ(at(to).Offset(4*atOnce), to)
		JNZ(more)
	}
}

// spreadPlane takes the lowest node of every 32 bits at once.
func spreadPlane(picks, made, first, takers GPVirtual) {
	const atOnce = 2
	nodes, firsts, left := load(at(takers)), ZMM(), K()
	VPBROADCASTD(first.As32(), firsts)
	VPADDD(constant("firstNodes", lanes, func(lane int) uint32 { return uint32(lane/2 + lane%2*32*8) }), firsts, firsts)
	VPTESTMD(nodes, nodes, left)
	more := place(newLabel("more"))
	for range atOnce {
		below, count := ZMM(), GP64()
		VPSUBD_BCST(number(1), nodes, below)
		found := notAnd(nodes, below)
		VPANDD(below, nodes, nodes)
		VPOPCNTD(found, found)
		VPSLLD(Imm(3), found, found)
		VPADDD(firsts, found, found)
		VPCOMPRESSD_Z(found, left, found)
		move(found, indexed(picks, made, 4))
		KMOVW(left, count.As32())
		POPCNTL(count.As32(), count.As32())
		ADDQ(count, made)
		VPTESTMD(nodes, nodes, left)
	}
	KORTESTW(left, left)
	JNZ(more)
}
