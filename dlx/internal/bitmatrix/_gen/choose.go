package main

import (
	"math"

	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"
)

const (
	blockBytes  = 64 // 32 options of 16 items
	groupBlocks = 4
	noKey       = math.MaxInt32 // the least key when no item is open
)

// A counter is the part of choosing that depends on the tier.
type counter interface {
	// list fills the list of a [walk], for at least two halves, and returns its length.
	list(node GPVirtual) GPVirtual
	// group counts the live options of a group of items, leaves the cursor's
	// tiles after the group, stores their keys, and takes in those of the open items.
	group(c cursor, blocks int)
	// least returns the least keys so far, in eight lanes.
	least() Register
}

// A cursor points at a node, and at one group of items.
type cursor struct {
	node, open, tiles, seeds GPVirtual
	listed                   GPVirtual // the length of the list of a [walk]; nil without one
}

func chooseKernel(tall bool) {
	name := "choose"
	if tall {
		name = "chooseTall"
	}
	kernel(name, "is [matrix.countAll], for at least one option and item. It returns the least key.",
		"func(state *uint64, tiles *uint32, seeds *int32, liveBytes, halves, blocks int, shift uint32, list *uint32, keys *int32) int32")
	k, c := byTier(newNibbleCounter, newWideCounter)(), cursor{node: argument("state")}
	if tall {
		c.listed = k.list(c.node)
	}
	c.open, c.tiles, c.seeds = argument("liveBytes"), argument("tiles"), argument("seeds")
	ADDQ(c.node, c.open)

	Comment("All the groups but the last are whole. Each width of the last has its own loop.")
	whole, last := argument("blocks"), GP64()
	DECQ(whole)
	MOVQ(whole, last)
	SHRQ(Imm(2), whole)
	ANDQ(Imm(groupBlocks-1), last)
	wholeGroups(k, c, whole)
	for blocks := 1; blocks <= groupBlocks; blocks++ {
		CMPQ(last, Imm(uint64(blocks-1)))
		unless(JNE, func() { k.group(c, blocks) })
	}
	Store(leastLane(k.least()), ReturnIndex(0))
	VZEROUPPER()
	RET()
}

// keys returns where those of the group go. They are laid out as the seeds are.
func (c cursor) keys() Mem {
	keys := argument("keys")
	SUBQ(inFrame("seeds"), keys)
	return indexed(keys, c.seeds, 1)
}

// wholeGroups counts n groups of 64 items, skipping those with none open.
func wholeGroups(k counter, c cursor, n GPVirtual) {
	done := newLabel("last_group")
	TESTQ(n, n)
	JZ(done)
	repeat("group", copyOf(n), func() {
		skip, next := newLabel("skip"), newLabel("next")
		CMPQ(at(c.open), Imm(0))
		JE(skip)
		k.group(c, groupBlocks)
		JMP(next)
		place(skip)
		c.skipTiles(groupBlocks * blockBytes)
		place(next)
		ADDQ(Imm(8), c.open)
		ADDQ(U32(groupBlocks*blockBytes), c.seeds)
	})
	place(done)
}

// leastLane returns the least of eight keys.
func leastLane(keys Register) Register {
	low, other, key := keys.(VecVirtual).AsX(), XMM(), GP32()
	VEXTRACTI128(Imm(1), keys, other)
	VPMINSD(other, low, low)
	for _, swap := range []uint64{0b01_00_11_10, 0b10_11_00_01} {
		VPSHUFD(Imm(swap), low, other)
		VPMINSD(other, low, low)
	}
	VMOVD(low, key)
	return key
}

// spread fills a vector with a 32-bit value.
func spread(value Op, vector VecVirtual) VecVirtual {
	scalar, lane := GP32(), XMM()
	MOVL(value, scalar)
	VMOVD(scalar, lane)
	VPBROADCASTD(lane, vector)
	return vector
}
