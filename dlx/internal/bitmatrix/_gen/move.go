package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"
)

// This file has the kernels that make and move states. AVX-512 gains nothing
// here, so both tiers use them.

func strikeKernel() {
	kernel("strikeAVX2", "is [matrix.strikePortable], for at least one row.",
		"func(child, parent *uint64, numbers *int32, n int, rows *uint64, stride int)")
	child, parent, first, end := argument("child"), argument("parent"), argument("numbers"), argument("n")
	LEAQ(indexed(first, end, 4), end)
	eachLayout(argument("stride"), func(l layout) {
		l.eachStep(func(offset Register) {
			state := l.load(step(parent, offset))
			l.strike(state, offset, first, end, step(child, offset))
		})
	})
	RET()
}

// strike stores one step of a state, less the rows numbered from first to end.
func (l layout) strike(state []VecVirtual, offset Register, first, end GPVirtual, to Mem) {
	rows, entry, struck := copyOf(inFrame("rows")), copyOf(first), make([]VecVirtual, len(state))
	if offset != nil {
		ADDQ(offset, rows)
	}
	for i := range struck {
		struck[i] = YMM()
		VPXOR(struck[i], struck[i], struck[i])
	}
	top, row := place(newLabel("entry")), GP64()
	MOVL(at(entry), row.As32())
	IMULQ(l.stride, row)
	for i, union := range struck {
		VPOR(indexed(rows, row, 1).Offset(32*i), union, union)
	}
	ADDQ(Imm(4), entry)
	CMPQ(entry, end)
	JB(top)
	for i, union := range struck {
		VPANDN(state[i], union, union)
	}
	store(struck, to)
}

func splitKernel() {
	kernel("splitAVX2", "is [matrix.splitPortable], for at least one node.",
		"func(states *uint64, choices *struct{item, branches int32}, n int, rows *uint64, starts, entries *int32, stride int) (kept int)")
	node, choice, stride := argument("states"), argument("choices"), argument("stride")
	keptNode, keptChoice, child := copyOf(node), copyOf(choice), argument("n")
	IMULQ(stride, child)
	ADDQ(node, child)
	eachLayout(stride, func(l layout) {
		repeat("node", inFrame("n"), func() {
			option := l.firstCandidate(node, choice)
			first, end := entriesOf(option)
			Comment("Copy the node, and make its child.")
			l.eachStep(func(offset Register) {
				state := l.load(step(node, offset))
				store(state, step(keptNode, offset))
				l.strike(state, offset, first, end, step(child, offset))
			})
			removeBit(keptNode, option)
			l.advanceIfPositive(copyWithOneBranchLess(choice, keptChoice), keptNode, keptChoice)
			ADDQ(stride, node)
			ADDQ(stride, child)
			ADDQ(Imm(choiceBytes), choice)
		})
	})
	returnChoices(keptChoice, "choices")
	RET()
}

// firstCandidate returns the first live option that holds the chosen item.
func (l layout) firstCandidate(node, choice GPVirtual) GPVirtual {
	Comment("Find the first byte that the node shares with the item's row.")
	row, first := GP64(), zero()
	MOVL(at(choice), row.As32())
	IMULQ(l.stride, row)
	ADDQ(inFrame("rows"), row)
	l.eachStep(func(offset Register) {
		shared := l.sharedBytes(step(node, offset), step(row, offset))
		if offset == nil {
			TZCNTQ(shared, first)
			return
		}
		TZCNTQ(shared, shared) // sets the carry if there is none
		LEAQ(indexed(shared, offset, 1), shared)
		CMOVQCC(shared, first)
	})
	Comment("Find the first bit in that byte.")
	bits, option := GP64(), GP64()
	MOVBLZX(indexed(row, first, 1), bits.As32())
	ANDB(indexed(node, first, 1), bits.As8())
	TZCNTL(bits.As32(), bits.As32())
	LEAQ(indexed(bits, first, 8), option)
	return option
}

// sharedBytes returns a bit for each byte in which two steps intersect.
func (l layout) sharedBytes(a, b Mem) GPVirtual {
	none, disjoint := YMM(), GP64()
	VPXOR(none, none, none)
	for i, vector := range l.load(a) {
		VPAND(b.Offset(32*i), vector, vector)
		VPCMPEQB(none, vector, vector)
		if i == 0 {
			VPMOVMSKB(vector, disjoint.As32())
			continue
		}
		upper := GP64()
		VPMOVMSKB(vector, upper.As32())
		SHLQ(Imm(32), upper)
		ORQ(upper, disjoint)
	}
	NOTQ(disjoint)
	return disjoint
}

func entriesOf(option GPVirtual) (first, end GPVirtual) {
	table, first, end := argument("starts"), GP64(), GP64()
	MOVL(indexed(table, option, 4), first.As32())
	MOVL(indexed(table, option, 4).Offset(4), end.As32())
	Load(Param("entries"), table)
	LEAQ(indexed(table, first, 4), first)
	LEAQ(indexed(table, end, 4), end)
	return first, end
}

// removeBit clears a bit that is set.
func removeBit(state, bit GPVirtual) {
	mask := zero()
	BTSQ(bit, mask)
	SHRQ(Imm(6), bit)
	XORQ(mask, indexed(state, bit, 8))
}

// copyWithOneBranchLess copies a choice, and returns the branches that it has left.
func copyWithOneBranchLess(from, to GPVirtual) GPVirtual {
	item, branches := GP32(), GP64()
	MOVL(at(from), item)
	MOVL(at(from).Offset(branchesOffset), branches.As32())
	DECL(branches.As32())
	MOVL(item, at(to))
	MOVL(branches.As32(), at(to).Offset(branchesOffset))
	return branches
}

func siftKernel() {
	kernel("siftAVX2", "is [matrix.siftPortable], for at least one node.",
		"func(toStates *uint64, toChoices *struct{item, branches int32}, states *uint64, choices *struct{item, branches int32}, n, stride int) (alive, solved int)")
	toNode, toChoice, node, choice := argument("toStates"), argument("toChoices"), argument("states"), argument("choices")
	solved, n := zero(), argument("n")
	eachLayout(argument("stride"), func(l layout) {
		repeat("node", n, func() {
			l.eachStep(func(offset Register) { store(l.load(step(node, offset)), step(toNode, offset)) })
			both := copyOf(at(choice))
			MOVQ(both, at(toChoice))
			Comment("A negative item marks a solution.")
			BTQ(Imm(31), both)
			ADCQ(Imm(0), solved)
			SHRQ(Imm(32), both)
			l.advanceIfPositive(both, toNode, toChoice)
			ADDQ(l.stride, node)
			ADDQ(Imm(choiceBytes), choice)
		})
	})
	returnChoices(toChoice, "toChoices")
	Store(solved, ReturnIndex(1))
	RET()
}
