package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"
)

// A wideCounter counts a block in three instructions, with VPOPCNTD.
type wideCounter struct{ shift, noKeys, keys VecVirtual }

func newWideCounter() counter {
	return &wideCounter{spread(inFrame("shift"), ZMM()), spread(U32(noKey), ZMM()), ZMM()}
}

func (w *wideCounter) reset() { VMOVDQA32(w.noKeys, w.keys) }

func (w *wideCounter) group(c cursor, blocks int) {
	sizes := make([]VecVirtual, blocks)
	for i := range sizes {
		sizes[i] = ZMM()
		VPXORD(sizes[i], sizes[i], sizes[i])
	}
	half := copyOf(c.node)
	repeat("half", argument("halves"), func() {
		live, shared := ZMM(), ZMM()
		VPBROADCASTD(at(half), live)
		for i, size := range sizes {
			VPANDD(at(c.tiles).Offset(i*blockBytes), live, shared)
			VPOPCNTD(shared, shared)
			VPADDD(shared, size, size)
		}
		ADDQ(Imm(4), half)
		ADDQ(U32(blocks*blockBytes), c.tiles)
	})
	for i, key := range sizes {
		open := K()
		KMOVW(at(c.open).Offset(2*i), open)
		VPSLLVD(w.shift, key, key)
		VPADDD(at(c.seeds).Offset(i*blockBytes), key, key)
		VPMINSD(key, w.keys, open, w.keys)
	}
}

func (w *wideCounter) least() Register {
	keys := YMM()
	VEXTRACTI64X4(Imm(1), w.keys, keys)
	VPMINSD(w.keys.AsY(), keys, keys)
	return keys
}
