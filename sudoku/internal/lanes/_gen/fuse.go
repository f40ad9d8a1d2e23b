package main

import (
	"slices"

	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// fuse folds each bitwise step into its only user, as long as the two have at
// most three inputs between them: VPTERNLOG computes any such function at once.
func (b *block) fuse() {
	users := map[vec]int{}
	for _, s := range b.steps {
		for _, arg := range s.args {
			users[arg]++
		}
	}
	for _, s := range b.steps {
		for _, inner := range slices.Clone(s.args) {
			if s.truth != nil && inner.truth != nil && users[inner] == 1 {
				s.absorb(inner)
			}
		}
	}
}

func (s *step) absorb(inner *step) {
	var inputs []vec
	for _, v := range slices.Concat(s.args, inner.args) {
		if v != inner && !slices.Contains(inputs, v) {
			inputs = append(inputs, v)
		}
	}
	if len(inputs) != 3 {
		return
	}
	outer := *s
	s.args, s.emit = inputs, nil
	s.truth = func(bits []uint8) uint8 {
		known := map[vec]uint8{inputs[0]: bits[0], inputs[1]: bits[1], inputs[2]: bits[2]}
		known[inner] = inner.evaluate(known)
		return outer.evaluate(known)
	}
}

func (s *step) evaluate(known map[vec]uint8) uint8 {
	var bits []uint8
	for _, arg := range s.args {
		bits = append(bits, known[arg])
	}
	return s.truth(bits)
}

// isTernary reports whether s is left for emitTernary, which is free to order its arguments.
func (s *step) isTernary() bool { return s.truth != nil && s.emit == nil }

// emitTernary emits s with its arguments in the given order. VPTERNLOG
// overwrites the first, so that is copied unless it is in dst already.
func (b *block) emitTernary(s *step, order []vec, dst reg.VecPhysical, args []operand.Op) {
	if args[0] != dst {
		b.move(args[0], dst)
	}
	table := s.evaluate(map[vec]uint8{order[0]: 0xf0, order[1]: 0xcc, order[2]: 0xaa})
	b.VPTERNLOGD(operand.U8(table), args[2], args[1], dst)
}
