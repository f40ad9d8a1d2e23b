package main

import (
	"fmt"

	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"
)

// labels counts the labels of the current kernel.
var labels int

func newLabel(name string) LabelRef {
	labels++
	return LabelRef(fmt.Sprintf("%s_%d", name, labels))
}

func place(label LabelRef) LabelRef {
	Label(string(label))
	return label
}

// repeat runs body as many times as counter says, which must be at least once.
func repeat(name string, counter Op, body func()) {
	top := place(newLabel(name))
	body()
	DECQ(counter)
	JNZ(top)
}

// A layout is the way a kernel steps through a state. The two shortest strides
// have code of their own, with no loop.
type layout struct {
	vectors int       // AVX2 vectors in a step
	stride  GPVirtual // in bytes
	single  bool      // whether one step is the whole state
}

// eachLayout emits body once for each layout, and picks one at run time.
func eachLayout(stride GPVirtual, body func(layout)) {
	done := newLabel("done")
	for _, vectors := range []int{1, 2} {
		longer := newLabel("longer")
		CMPQ(stride, Imm(uint64(32*vectors)))
		JNE(longer)
		body(layout{vectors, stride, true})
		JMP(done)
		place(longer)
	}
	body(layout{2, stride, false})
	place(done)
	VZEROUPPER()
}

// eachStep runs body over a state, last step first. The body gets the offset
// of the step, or nil if there is only one.
func (l layout) eachStep(body func(offset Register)) {
	if l.single {
		body(nil)
		return
	}
	offset := GP64()
	LEAQ(at(l.stride).Offset(-64), offset)
	top := place(newLabel("step"))
	body(offset)
	SUBQ(Imm(64), offset)
	JGE(top)
}

// step returns the address of the step at an offset into a state.
func step(state, offset Register) Mem {
	if offset == nil {
		return at(state)
	}
	return indexed(state, offset, 1)
}

func (l layout) load(from Mem) []VecVirtual {
	vectors := make([]VecVirtual, l.vectors)
	for i := range vectors {
		vectors[i] = YMM()
		VMOVDQU(from.Offset(32*i), vectors[i])
	}
	return vectors
}

func store(vectors []VecVirtual, to Mem) {
	for i, vector := range vectors {
		VMOVDQU(vector, to.Offset(32*i))
	}
}

// advanceIfPositive moves a pair of cursors on by one node if branches > 0.
// Nodes are always written, and kept in this way, so that there is no jump.
func (l layout) advanceIfPositive(branches, state, choice GPVirtual) {
	next := GP64()
	TESTL(branches.As32(), branches.As32())
	LEAQ(indexed(state, l.stride, 1), next)
	CMOVQGT(next, state)
	LEAQ(at(choice).Offset(choiceBytes), next)
	CMOVQGT(next, choice)
}

// returnChoices returns the number of choices from a parameter up to end.
func returnChoices(end GPVirtual, parameter string) {
	SUBQ(inFrame(parameter), end)
	SHRQ(Imm(3), end)
	Store(end, ReturnIndex(0))
}
