package orbits

import (
	"math/bits"

	"example.com/exactcover/dlx/internal/sets"
)

// A census has the sizes of some classes. Their hashes are well mixed already, so it is several times as quick as a map.
type census struct {
	hashes []uint64
	sizes  []int32
	n      int // the classes
}

// reset makes room for so many members.
func (c *census) reset(members int) {
	slots := 1 << bits.Len(uint(members+members/2))
	c.hashes, c.sizes, c.n = sets.Resize(c.hashes, slots), sets.Resize(c.sizes, slots), 0
	clear(c.sizes)
}

// add counts a member, and returns a number for its class that is below len(c.hashes).
func (c *census) add(hash uint64) int32 {
	slot := c.slotOf(hash)
	if c.sizes[slot] == 0 {
		c.hashes[slot], c.n = hash, c.n+1
	}
	c.sizes[slot]++
	return int32(slot)
}

func (c *census) size(hash uint64) int { return int(c.sizes[c.slotOf(hash)]) }

func (c *census) slotOf(hash uint64) int {
	mask := len(c.sizes) - 1
	slot := int(hash) & mask
	for c.sizes[slot] > 0 && c.hashes[slot] != hash {
		slot = (slot + 1) & mask
	}
	return slot
}
