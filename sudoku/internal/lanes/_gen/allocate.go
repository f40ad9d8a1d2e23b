package main

import (
	"math"
	"slices"

	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// An allocator emits a block's steps in order and gives their values registers.
// avo's own cannot spill. When registers run out, this one evicts the value
// that is needed last (Belady, 1966).
type allocator struct {
	*block
	uses   map[vec][]int // the steps yet to use each value
	held   []vec         // by register
	spills [spillSlots]vec
}

func allocate(b *block) {
	a := &allocator{block: b, uses: map[vec][]int{}, held: make([]vec, b.registers)}
	for at, s := range b.steps {
		for _, arg := range s.args {
			a.uses[arg] = append(a.uses[arg], at)
		}
	}
	for _, s := range b.steps {
		if s.emit != nil || s.isTernary() { // a load waits for its first user
			a.emitStep(s)
		}
	}
}

func (a *allocator) emitStep(s *step) {
	for _, arg := range s.args {
		a.uses[arg] = a.uses[arg][1:]
	}
	if s.overwrites != nil {
		a.rescue(s)
	}
	order := a.orderArguments(s)
	operands := make([]operand.Op, len(order))
	for i, arg := range order {
		if i == len(order)-1 && s.lastFromMemory && !a.neon && a.betterFromMemory(arg) {
			operands[i] = *arg.home
		} else {
			operands[i] = a.vectorRegister(a.fetch(arg, order))
		}
	}
	var dst reg.VecPhysical
	if !s.effect {
		index := a.destination(s, order)
		a.held[index] = s
		dst = a.vectorRegister(index)
	}
	if s.isTernary() {
		a.emitTernary(s, order, dst, operands)
	} else {
		s.emit(dst, operands)
	}
}

// orderArguments puts first a value that can be overwritten, and last one that is best left in memory.
func (a *allocator) orderArguments(s *step) []vec {
	order := slices.Clone(s.args)
	if !s.commutes && !s.isTernary() {
		return order
	}
	rank := func(v vec) int {
		switch {
		case a.betterFromMemory(v):
			return 2
		case a.isDead(v):
			return 0
		}
		return 1
	}
	slices.SortStableFunc(order, func(x, y vec) int { return rank(x) - rank(y) })
	return order
}

// betterFromMemory reports whether loading v would waste an instruction or force an eviction.
func (a *allocator) betterFromMemory(v vec) bool {
	return !slices.Contains(a.held, v) && (a.isDead(v) || !slices.ContainsFunc(a.held, a.isDead))
}

func (a *allocator) isDead(v vec) bool { return len(a.uses[v]) == 0 }

func (a *allocator) nextUse(v vec) int {
	if a.isDead(v) {
		return math.MaxInt
	}
	return a.uses[v][0]
}

// fetch returns the register of v, loading it if need be.
func (a *allocator) fetch(v vec, pinned []vec) int {
	index := slices.Index(a.held, v)
	if index < 0 {
		index = a.vacate(pinned)
		a.move(*v.home, a.vectorRegister(index))
		a.held[index] = v
	}
	return index
}

func (a *allocator) destination(s *step, args []vec) int {
	reusable := args
	if s.isTernary() {
		reusable = args[:1]
	}
	for _, arg := range reusable {
		if index := slices.Index(a.held, arg); index >= 0 && a.isDead(arg) {
			return index
		}
	}
	return a.vacate(args)
}

// vacate frees a register that holds none of the pinned values.
func (a *allocator) vacate(pinned []vec) int {
	best := -1
	for index, v := range a.held {
		if !slices.Contains(pinned, v) && (best < 0 || a.nextUse(v) > a.nextUse(a.held[best])) {
			best = index
		}
	}
	if v := a.held[best]; !a.isDead(v) && v.home == nil {
		slot := slices.IndexFunc(a.spills[:], func(old vec) bool { return a.isDead(old) && !slices.Contains(pinned, old) })
		home := field("spills", slot)
		a.spills[slot], v.home = v, &home
		a.move(a.vectorRegister(best), home)
	}
	return best
}

// rescue loads the live values whose home a store is about to overwrite.
func (a *allocator) rescue(store *step) {
	for _, v := range a.steps[:slices.Index(a.steps, store)] {
		if v.home != nil && *v.home == *store.overwrites && !a.isDead(v) {
			a.fetch(v, store.args)
			v.home = nil
		}
	}
}
