package main

import (
	"slices"

	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// A vec is one step of a block, and the vector that it yields. A vec is
// assigned once: the allocator decides where it lives.
type vec = *step

type step struct {
	args []vec
	// emit writes the instructions. It must read args before it writes dst,
	// which may share their registers. It is nil for a plain load.
	emit func(dst reg.VecPhysical, args []operand.Op)
	// truth is set for a bitwise step: it computes one from the arguments' bits.
	truth func(args []uint8) uint8

	lastFromMemory bool // the last argument may be a memory operand
	commutes       bool
	effect         bool         // it yields nothing, and is never dropped
	overwrites     *operand.Mem // the vector that it stores to
	home           *operand.Mem // where its value can be loaded from
}

// A block is straight-line code. Nothing stays in a vector register between blocks.
type block struct {
	*assembler
	steps     []*step
	constants map[[16]byte]vec
}

// block compiles and emits the steps that write adds.
func (a *assembler) block(comment string, write func(b *block)) {
	b := &block{assembler: a, constants: map[[16]byte]vec{}}
	write(b)
	b.dropUnused()
	if a.avx512 {
		b.fuse()
		b.dropUnused()
	}
	a.Comment(comment)
	allocate(b)
}

func (b *block) append(s step) vec {
	b.steps = append(b.steps, &s)
	return &s
}

func (b *block) dropUnused() {
	used := map[vec]bool{}
	for _, s := range slices.Backward(b.steps) {
		if s.effect || used[s] {
			for _, arg := range s.args {
				used[arg] = true
			}
		}
	}
	b.steps = slices.DeleteFunc(b.steps, func(s *step) bool { return !s.effect && !used[s] })
}

func (b *block) load(from operand.Mem) vec { return b.append(step{home: &from}) }

func (b *block) store(v vec, to operand.Mem) {
	b.append(step{args: []vec{v}, effect: true, overwrites: &to,
		emit: func(_ reg.VecPhysical, args []operand.Op) { b.move(args[0], to) }})
}

// bytes returns a constant that repeats a pattern of 16 bytes.
func (b *block) bytes(pattern [16]byte) vec {
	if b.constants[pattern] == nil {
		b.constants[pattern] = b.load(b.table(pattern))
	}
	return b.constants[pattern]
}

// constant returns a vector with word in every lane.
func (b *block) constant(word uint16) vec {
	var pattern [16]byte
	for i := range pattern {
		pattern[i] = byte(word >> (i % 2 * 8))
	}
	return b.bytes(pattern)
}
