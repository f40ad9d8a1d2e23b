package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"
)

// lanes are those of a vector, and less is a predicate of VPCMPD.
const lanes, less = 16, 1

// A wideCounter counts a block in three instructions, with VPOPCNTD.
type wideCounter struct{ shift, keys VecVirtual }

func newWideCounter() counter {
	return &wideCounter{spread(inFrame("shift"), ZMM()), spread(U32(noKey), ZMM())}
}

func (w *wideCounter) list(node GPVirtual) GPVirtual {
	list, listed, first, always := argument("list"), zero(), zero(), copyOf(U32(1))
	numbers, end := ZMM(), spread(argument("halves").As32(), ZMM())
	VMOVDQU32(constant("laneNumbers", lanes, func(lane int) uint32 { return uint32(lane) }), numbers)
	top, halves, live, extra := place(newLabel("list")), ZMM(), K(), K()
	VPCMPD(Imm(less), end, numbers, live)
	VMOVDQU32(indexed(node, first, 4), halves)
	VPTESTMD(halves, halves, live, live)
	KMOVW(always.As32(), extra)
	XORL(always.As32(), always.As32())
	KORW(extra, live, live)
	VPCOMPRESSD_Z(numbers, live, halves)
	VMOVDQU32(halves, indexed(list, listed, 4))
	count := GP64()
	KMOVW(live, count.As32())
	POPCNTL(count.As32(), count.As32())
	ADDQ(count, listed)
	VPADDD_BCST(number(lanes), numbers, numbers)
	ADDQ(Imm(lanes), first)
	CMPQ(first, inFrame("halves"))
	JB(top)
	return listed
}

func (w *wideCounter) group(c cursor, blocks int) {
	sizes := make([]VecVirtual, blocks)
	for i := range sizes {
		sizes[i] = ZMM()
		VPXORD(sizes[i], sizes[i], sizes[i])
	}
	walk := c.walk(blocks)
	repeat("half", walk.left, func() {
		walk.next(func(half, tiles Mem) {
			live, shared := ZMM(), ZMM()
			VPBROADCASTD(half, live)
			for i, size := range sizes {
				VPANDD(tiles.Offset(i*blockBytes), live, shared)
				VPOPCNTD(shared, shared)
				VPADDD(shared, size, size)
			}
		})
	})
	walk.finish()
	for i, key := range sizes {
		open := K()
		KMOVW(at(c.open).Offset(2*i), open)
		VPSLLVD(w.shift, key, key)
		VPADDD(at(c.seeds).Offset(i*blockBytes), key, key)
		VPMINSD(key, w.keys, open, w.keys)
	}
	store(sizes, c.keys(), blockBytes)
}

func (w *wideCounter) least() Register {
	keys := YMM()
	VEXTRACTI64X4(Imm(1), w.keys, keys)
	VPMINSD(w.keys.AsY(), keys, keys)
	return keys
}
