// Package priority is a priority queue of any type.
package priority

import "container/heap"

// A Queue gives out first the item that is Before all the others.
type Queue[T any] struct {
	Before func(a, b T) bool
	// Items are a binary heap, whose first is the next to go.
	Items []T
}

// Push adds an item.
func (q *Queue[T]) Push(item T) { heap.Push((*adapter[T])(q), item) }

// Pop removes the first item, which there must be.
func (q *Queue[T]) Pop() T { return heap.Pop((*adapter[T])(q)).(T) }

type adapter[T any] Queue[T]

func (q *adapter[T]) Len() int           { return len(q.Items) }
func (q *adapter[T]) Less(i, j int) bool { return q.Before(q.Items[i], q.Items[j]) }
func (q *adapter[T]) Swap(i, j int)      { q.Items[i], q.Items[j] = q.Items[j], q.Items[i] }
func (q *adapter[T]) Push(item any)      { q.Items = append(q.Items, item.(T)) }

func (q *adapter[T]) Pop() any {
	last := q.Items[len(q.Items)-1]
	q.Items = q.Items[:len(q.Items)-1]
	return last
}
