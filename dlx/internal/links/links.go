// Package links is Algorithm X over Dancing Links (Knuth, The Art of Computer
// Programming, 7.2.2.1), with colours and multiplicities. It takes every problem.
//
// It differs from the textbook in two ways. Every unlinked node goes on a
// trail, so that undoing is one flat loop and a hopeless option can be dropped
// half way. And an item that gets down to one choice joins a queue, so that
// forced moves and dead ends are seen without scanning the items.
package links

import (
	"example.com/exactcover/cover"
	"example.com/exactcover/dlx/internal/engine"
	"example.com/exactcover/dlx/internal/unchecked"
)

// An index names a node. The first nodes head the lists of the items, so an
// item is named by the index of its head. The entries of the matrix follow.
type index = int32

// A node is in two circular lists: its item's, which dances, and its option's,
// which never changes.
type node struct {
	up, down index
	right    index
	item     index
}

// neighbors link the open primary items in a circular list. A secondary item is
// its own neighbour, so that closing any item is the same steps.
type neighbors struct{ prev, next index }

// The degree of an open primary item is the number of ways to branch on it: its
// live options, less the uses that it still needs, plus one. Other items carry
// an offset that keeps them out of the queue without a test in the inner loop.
// No item has as many as 1<<28 options.
const (
	secondaryOffset = 1 << 29
	closedOffset    = 1 << 30
	leastClosed     = closedOffset - 1<<28
)

// Links is an [engine.Engine].
type Links struct {
	matrix   *engine.Matrix
	nodes    unchecked.Array[node]
	optionOf unchecked.Array[cover.Option] // per node
	degrees  unchecked.Array[int32]        // per item
	open     unchecked.Array[neighbors]    // per item, and for root
	root     index
	uses     []int32 // per primary item, if there are multiplicities

	// Stacks, whose heights are in top.
	unlinked unchecked.Array[index] // nodes out of their item's list
	closed   unchecked.Array[index] // for each closed item, the node that closed it
	queue    unchecked.Array[index] // items whose degree has fallen below 2
	top      mark
	start    mark // top, between jobs

	chosen []cover.Option // the prefix's options, then the search's
	frames []frame
	job    *engine.Job
	work   int // not yet spent
}

// A mark is a state that [Links.rewind] can return to.
type mark struct {
	unlinked, closed, chosen int32
	// The items in the queue before queueHead are dealt with, and those before
	// queueChecked are known to have a way left.
	queueHead, queueChecked, queueTail int32
}

// New returns an engine for m.
func New(m *engine.Matrix) *Links {
	numNodes := m.NumItems + len(m.Items)
	l := &Links{
		matrix:   m,
		nodes:    makeArray[node](numNodes),
		optionOf: makeArray[cover.Option](numNodes),
		degrees:  makeArray[int32](m.NumItems),
		open:     makeArray[neighbors](m.NumItems + 1),
		root:     index(m.NumItems),
		unlinked: makeArray[index](len(m.Items)),
		closed:   makeArray[index](m.NumItems),
	}
	// An item joins the queue at degrees 1 and 0 or, with multiplicities, at the
	// start and whenever it loses an option. The last slot is written but not kept.
	queueSize := 2*m.NumPrimary + 1
	if m.Min != nil {
		l.uses = make([]int32, m.NumPrimary)
		queueSize += len(m.Items)
	}
	l.queue = makeArray[index](queueSize)
	l.linkItems()
	for option := range cover.Option(m.NumOptions()) {
		l.linkOption(option)
	}
	l.start = l.top
	return l
}

func makeArray[T any](n int) unchecked.Array[T] { return unchecked.View(make([]T, n)) }

func (l *Links) linkItems() {
	m := l.matrix
	*l.open.At(l.root) = neighbors{l.root, l.root}
	for item := range index(m.NumItems) {
		*l.nodes.At(item) = node{up: item, down: item, right: item, item: item}
		if int(item) >= m.NumPrimary {
			*l.open.At(item) = neighbors{item, item}
			*l.degrees.At(item) = m.Sizes[item] + secondaryOffset
			continue
		}
		last := l.open.At(l.root).prev
		*l.open.At(item) = neighbors{last, l.root}
		l.open.At(last).next, l.open.At(l.root).prev = item, item
		least, _ := m.Bounds(int32(item))
		*l.degrees.At(item) = m.Sizes[item] - least + 1
		if *l.degrees.At(item) < 2 {
			*l.queue.At(l.top.queueTail) = item
			l.top.queueTail++
		}
	}
}

func (l *Links) linkOption(option cover.Option) {
	first := l.firstNode(option)
	items := l.matrix.ItemsOf(option)
	for i, item := range items {
		p, head := first+index(i), l.nodes.At(index(item))
		*l.nodes.At(p) = node{up: head.up, down: index(item), right: p + 1, item: index(item)}
		l.nodes.At(head.up).down, head.up = p, p
		*l.optionOf.At(p) = option
	}
	l.nodes.At(first + index(len(items)) - 1).right = first
}

func (l *Links) firstNode(option cover.Option) index {
	return l.root + index(l.matrix.Starts[option])
}

func (l *Links) colorOf(p index) cover.Color { return l.matrix.Color(int32(p - l.root)) }

func (l *Links) isPrimary(item index) bool { return int(item) < l.matrix.NumPrimary }

func (l *Links) isClosed(item index) bool { return *l.degrees.At(item) >= leastClosed }

// solved reports whether no primary item is open.
func (l *Links) solved() bool { return l.open.At(l.root).next == l.root }
