package main

import (
	"fmt"

	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"
)

// These must agree with ../bulk.go and with ../lanes_amd64.go, which describes the data.
const (
	maxLaneHalves = 12
	laneNodes     = 1040
	laneShift     = 6

	lanes       = 16
	oneBranch   = 1 << laneShift
	planeBytes  = 4 * laneNodes
	openHalves  = 2
	effectBytes = 4 * 32 // one half of the effects of 32 options
)

// A laneCount emits the bulk count that gives each of 16 lanes a node of its own.
// The nodes of a round are in registers, one vector for each 32 bits of them.
type laneCount struct {
	key        VecVirtual
	open, live []VecVirtual
	busy       OpmaskVirtual // the lanes that hold a node

	stack, top         GPVirtual
	nodes, kept, found GPVirtual
	extras             VecVirtual // the solutions, beyond one each, of last levels
	shortest           VecVirtual
}

func laneKernel() {
	kernel("countLanes", "runs a stack of one node until it is empty, or until a limit is passed.",
		"func(stack, tiles, effects *uint32, rows *uint64, seeds *int32, stride, halves, blocks int, shortest uint32, budget, enough uint64) (top, nodes, guesses, solutions uint64)")
	s := laneCount{
		stack: argument("stack"), top: copyOf(U32(1)),
		nodes: zero(), kept: zero(), found: zero(),
		extras: spread(U32(0), ZMM()), shortest: spread(inFrame("shortest"), ZMM()),
	}
	done := newLabel("done")
	for halves := 1; halves <= maxLaneHalves; halves++ {
		wider := newLabel("wider")
		CMPQ(inFrame("halves"), Imm(uint64(halves)))
		JNE(wider)
		Comment(fmt.Sprintf("Up to %d options.", 32*halves))
		s.rounds(halves, done)
		place(wider)
	}
	place(done)
	s.report()
	VZEROUPPER()
	RET()
}

func (s *laneCount) rounds(halves int, done LabelRef) {
	round := place(newLabel("round"))
	s.pop(halves)
	items := s.openInAnyLane()
	option := s.lastCandidate()
	s.keepParents(option)
	s.take(option)
	s.choose(items)
	s.keepChildren()

	TESTQ(s.top, s.top)
	JZ(done)
	CMPQ(s.top, U32(laneNodes-2*lanes))
	JA(done)
	CMPQ(s.found, inFrame("enough"))
	JAE(done)
	CMPQ(s.nodes, inFrame("budget"))
	JBE(round)
	JMP(done)
}

func vectors(n int) []VecVirtual {
	all := make([]VecVirtual, n)
	for i := range all {
		all[i] = ZMM()
	}
	return all
}

// state returns the halves of the nodes in the order of the effects.
func (s *laneCount) state() []VecVirtual { return append(s.open[:openHalves:openHalves], s.live...) }

// eachPlane pairs the vectors of the nodes with their places at the top of the stack.
func (s *laneCount) eachPlane(do func(VecVirtual, Mem)) {
	for plane, vector := range append([]VecVirtual{s.key}, s.state()...) {
		do(vector, indexed(s.stack, s.top, 4).Offset(plane*planeBytes))
	}
}

// pop loads up to 16 nodes. The other lanes get zeros.
func (s *laneCount) pop(halves int) {
	Comment("Pop.")
	s.key, s.open, s.live, s.busy = ZMM(), vectors(openHalves), vectors(halves), K()
	n, mask := copyOf(U32(lanes)), copyOf(U32(1<<lanes-1))
	CMPQ(s.top, n)
	CMOVQLT(s.top, n)
	SUBQ(n, s.top)
	ADDQ(n, s.nodes)
	BZHIQ(n, mask, mask)
	KMOVW(mask.As32(), s.busy)
	s.eachPlane(func(vector VecVirtual, plane Mem) { VMOVDQU32_Z(plane, s.busy, vector) })
}

// push stores the nodes of some lanes, and returns their number.
func (s *laneCount) push(which OpmaskVirtual) GPVirtual {
	s.eachPlane(func(vector VecVirtual, plane Mem) {
		// Compressing straight to memory is very slow on Zen 4.
		packed := ZMM()
		VPCOMPRESSD_Z(vector, which, packed)
		VMOVDQU32(packed, plane)
	})
	n := countLanes(which)
	ADDQ(n, s.top)
	return n
}

func countLanes(mask OpmaskVirtual) GPVirtual {
	n := GP64()
	KMOVW(mask, n.As32())
	POPCNTL(n.As32(), n.As32())
	return n
}

// openInAnyLane returns the items worth counting. Those of the parents will do
// for the children, and are known long before the loop over them has to end.
func (s *laneCount) openInAnyLane() GPVirtual {
	Comment("Unite the open items of all the lanes.")
	all, other, items := ZMM(), ZMM(), GP64()
	VPUNPCKLDQ(s.open[1], s.open[0], all)
	VPUNPCKHDQ(s.open[1], s.open[0], other)
	VPORD(other, all, all)
	for _, swap := range []uint64{0b01_00_11_10, 0b10_11_00_01} {
		VSHUFI32X4(Imm(swap), all, all, other)
		VPORD(other, all, all)
	}
	VPSHUFD(Imm(0b01_00_11_10), all, other)
	VPORD(other, all, all)
	VMOVQ(all.AsX(), items)
	return items
}

// lastCandidate returns the last live option that holds the chosen item. The
// order of branches makes no difference to a count.
func (s *laneCount) lastCandidate() VecVirtual {
	Comment("Look the row of the chosen item up in the tiles.")
	item, rows, tiles, width := ZMM(), vectors(len(s.live)), argument("tiles"), argument("blocks")
	SHLQ(Imm(6), width)
	VPANDD_BCST(number(oneBranch-1), s.key, item)
	for _, row := range rows {
		VPXORD(row, row, row)
	}
	repeat("block", argument("blocks"), func() {
		here, half := K(), copyOf(tiles)
		VPCMPD_BCST(Imm(notLess), number(0), item, here) // a later block overwrites an earlier one
		for _, row := range rows {
			VPERMD(at(half), item, here, row)
			ADDQ(width, half)
		}
		VPSUBD_BCST(number(lanes), item, item)
		ADDQ(Imm(blockBytes), tiles)
	})

	Comment("Find its last live option.")
	option := ZMM()
	VPXORD(option, option, option)
	for half, row := range rows {
		some := K()
		VPTESTMD(s.live[half], row, some)
		VPANDD(s.live[half], row, row)
		VPLZCNTD(row, row)
		VPXORD_BCST(number(32*half+31), row, some, option)
	}
	return option
}

// keepParents pushes the nodes that have another branch, less this option.
func (s *laneCount) keepParents(option VecVirtual) {
	Comment("Push the parents that have more branches.")
	one := ZMM()
	VPBROADCASTD(number(1), one)
	for half, live := range s.live {
		bit := ZMM()
		VPSUBD_BCST(number(32*half), option, bit)
		VPSLLVD(bit, one, bit) // zero if out of range
		VPANDND(live, bit, live)
	}
	more := K()
	VPSUBD_BCST(number(oneBranch), s.key, s.key)
	VPCMPD_BCST(Imm(notLess), number(oneBranch), s.key, more)
	ADDQ(s.push(more), s.kept)
}

// take turns the nodes into their children.
func (s *laneCount) take(option VecVirtual) {
	Comment("Look the option's effect up, among 32 options at a time.")
	effects, state, thirtyTwo := argument("effects"), s.state(), number(32)
	repeat("effects", argument("halves"), func() {
		here := K()
		VPCMPUD_BCST(Imm(less), thirtyTwo, option, here)
		for i, half := range state {
			spared := ZMM()
			VMOVDQU32(at(effects).Offset(i*effectBytes), spared)
			VPERMT2D(at(effects).Offset(i*effectBytes+blockBytes), option, spared)
			VPANDD(spared, half, here, half)
		}
		VPSUBD_BCST(thirtyTwo, option, option)
		ADDQ(U32(len(state)*effectBytes), effects)
	})
}

// choose sets each key to the least over the lane's open items.
func (s *laneCount) choose(items GPVirtual) {
	Comment("Choose an item for each child.")
	VPBROADCASTD(number(noKey), s.key)
	for half, open := range s.open {
		rest, done := GP64(), newLabel("chosen")
		MOVL(items.As32(), rest.As32())
		SHRQ(Imm(32), items)
		TESTL(rest.As32(), rest.As32())
		JZ(done)
		next, item := place(newLabel("item")), GP64()
		TZCNTL(rest.As32(), item.As32())
		s.countItem(item, half, open)
		BLSRL(rest.As32(), rest.As32())
		JNZ(next)
		place(done)
	}
}

// countItem takes in the key of one item of the given half of the open items.
func (s *laneCount) countItem(item GPVirtual, half int, open VecVirtual) {
	row, key, isOpen := GP64(), ZMM(), K()
	LEAQ(at(item).Offset(32*half), row)
	IMULQ(inFrame("stride"), row)
	ADDQ(inFrame("rows"), row)
	for i, live := range s.live {
		shared := key
		if i > 0 {
			shared = ZMM()
		}
		VPANDD_BCST(at(row).Offset(4*i), live, shared)
		VPOPCNTD(shared, shared)
		if i > 0 {
			VPADDD(shared, key, key)
		}
	}
	liveBytes := (len(s.live) + 1) / 2 * 8
	VPTESTMD_BCST(at(row).Offset(liveBytes+4*half), open, isOpen)
	VPSLLD(Imm(laneShift), key, key)
	VPORD_BCST(indexed(argument("seeds"), item, 4).Offset(4*32*half), key, key)
	VPMINSD(key, s.key, isOpen, s.key)
}

// keepChildren counts the children that are solved or at the last level, and
// pushes the others that have a branch.
func (s *laneCount) keepChildren() {
	Comment("Count solutions, and push the children that remain.")
	solved, alive, last := K(), K(), K()
	VPCMPEQD_BCST(number(noKey), s.key, s.busy, solved)
	KANDNW(s.busy, solved, alive)
	VPCMPD_BCST(Imm(notLess), number(oneBranch), s.key, alive, alive)
	ADDQ(countLanes(solved), s.found)

	open, upper := ZMM(), ZMM()
	VPOPCNTD(s.open[0], open)
	VPOPCNTD(s.open[1], upper)
	VPADDD(upper, open, open)
	VPCMPEQD(s.shortest, open, alive, last)
	KXORW(last, alive, alive)
	s.push(alive)

	extra, lasts := ZMM(), countLanes(last)
	VPSUBD_BCST(number(oneBranch), s.key, extra)
	VPSRLD(Imm(laneShift), extra, extra)
	VPADDD(extra, s.extras, last, s.extras)
	ADDQ(lasts, s.found)
	ADDQ(lasts, s.nodes)
}

// report returns the totals. Each extra solution is also a node and a guess.
func (s *laneCount) report() {
	other, extras := ZMM(), GP64()
	for _, shift := range []uint64{8, 4, 2, 1} {
		VALIGND(Imm(shift), s.extras, s.extras, other)
		VPADDD(other, s.extras, s.extras)
	}
	VMOVD(s.extras.AsX(), extras.As32())
	Store(s.top, ReturnIndex(0))
	for i, total := range []GPVirtual{s.nodes, s.kept, s.found} {
		ADDQ(extras, total)
		Store(total, ReturnIndex(i+1))
	}
}

// Predicates of VPCMPD.
const (
	less    = 1
	notLess = 5
)
