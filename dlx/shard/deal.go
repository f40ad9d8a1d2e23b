package shard

import (
	"cmp"
	"slices"

	"example.com/exactcover/internal/priority"
)

// deal gives each part, largest first, to the shard that has least so far
// (Graham's "longest processing time" rule).
func deal(parts []part, shards int) {
	type load struct {
		shard ID
		work  float64
	}
	loads := priority.Queue[load]{Before: func(a, b load) bool { return a.work < b.work || a.work == b.work && a.shard < b.shard }}
	for s := range ID(shards) {
		loads.Push(load{shard: s})
	}
	largestFirst := make([]*part, len(parts))
	for i := range parts {
		largestFirst[i] = &parts[i]
	}
	slices.SortStableFunc(largestFirst, func(a, b *part) int { return cmp.Compare(b.work, a.work) })
	for _, part := range largestFirst {
		least := loads.Pop()
		part.shard = least.shard
		loads.Push(load{least.shard, least.work + part.work})
	}
}
