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

// each runs body on the elements of so many bytes from one address up to another. There must be one.
func each(from, end GPVirtual, bytes uint64, body func(element Mem)) {
	top := place(newLabel("each"))
	body(at(from))
	ADDQ(Imm(bytes), from)
	CMPQ(from, end)
	JB(top)
}

// unless skips body by the given jump.
func unless(jump func(Op), body func()) {
	skip := newLabel("skip")
	jump(skip)
	body()
	place(skip)
}
