package shard

import (
	"cmp"
	"container/heap"
	"slices"
)

// deal gives each part, largest first, to the shard that has least so far
// (Graham's "longest processing time" rule).
func deal(parts []part, shards int) {
	type load struct {
		shard ID
		work  float64
	}
	loads := queue[load]{before: func(a, b load) bool { return a.work < b.work || a.work == b.work && a.shard < b.shard }}
	for s := range ID(shards) {
		heap.Push(&loads, load{shard: s})
	}
	largestFirst := make([]*part, len(parts))
	for i := range parts {
		largestFirst[i] = &parts[i]
	}
	slices.SortStableFunc(largestFirst, func(a, b *part) int { return cmp.Compare(b.work, a.work) })
	for _, part := range largestFirst {
		least := &loads.items[0]
		part.shard, least.work = least.shard, least.work+part.work
		heap.Fix(&loads, 0)
	}
}

// A queue is a slice for container/heap.
type queue[T any] struct {
	items  []T
	before func(a, b T) bool
}

func (q *queue[T]) Len() int           { return len(q.items) }
func (q *queue[T]) Less(i, j int) bool { return q.before(q.items[i], q.items[j]) }
func (q *queue[T]) Swap(i, j int)      { q.items[i], q.items[j] = q.items[j], q.items[i] }
func (q *queue[T]) Push(item any)      { q.items = append(q.items, item.(T)) }

func (q *queue[T]) Pop() any {
	last := q.items[len(q.items)-1]
	q.items = q.items[:len(q.items)-1]
	return last
}
