package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"
)

// A walk goes through the halves of a node, and their tiles in one group. In a
// tall matrix most halves soon die, so there it follows a list of the others.
// The list always has the first half, so that it is never empty.
type walk struct {
	cursor
	width    int       // the bytes from one half's tiles to the next
	position GPVirtual // in the node, or in the list
	left     GPVirtual // the halves to go through
}

func (c cursor) walk(blocks int) walk {
	if c.listed == nil {
		return walk{c, blocks * blockBytes, copyOf(c.node), argument("halves")}
	}
	return walk{c, blocks * blockBytes, argument("list"), copyOf(c.listed)}
}

// next runs body on one half, and moves on.
func (w walk) next(body func(half, tiles Mem)) {
	if w.listed == nil {
		body(at(w.position), at(w.tiles))
		ADDQ(U32(w.width), w.tiles)
	} else {
		half, tiles := GP64(), GP64()
		MOVL(at(w.position), half.As32())
		IMUL3Q(U32(w.width), half, tiles)
		ADDQ(w.tiles, tiles)
		body(indexed(w.node, half, 4), at(tiles))
	}
	ADDQ(Imm(4), w.position)
}

// finish leaves the cursor's tiles after the group.
func (w walk) finish() {
	if w.listed != nil {
		w.skipTiles(w.width)
	}
}

func (c cursor) skipTiles(width int) {
	size := argument("halves")
	IMUL3Q(U32(width), size, size)
	ADDQ(size, c.tiles)
}
