package links

import (
	"unsafe"

	"example.com/exactcover/dlx/internal/unchecked"
)

// An arena holds the items, and after them a node for each entry of the matrix.
//
//	| item 0 | item 1 | ... | root | option 0: node node node | option 1: ...
//
// With everything in one array, and links that the processor can add to its
// address as they are, the inner loops need few enough registers to keep them all.
type arena struct{ words unchecked.Array[int32] }

// A link is a place in the arena, in words. The largest problem has 1.2 billion. It is
// unsigned because the compiler would widen a signed one before each use.
type link = uint32

// A node is in two circular lists: its item's, which dances, and its option's,
// which never changes.
type node struct {
	up, down link
	item     link
	right    link
}

// An item heads its list, and starts like a node so that it can be linked as one.
type item struct {
	up, down link
	self     link
	// The degree of an open primary item is the number of ways to branch on it:
	// its live options, less the uses that it still needs, plus one.
	degree int32
	// The open primary items are in a circular list with the root. A secondary
	// item is its own neighbour, so that closing any item takes the same steps.
	prev, next link
	// With multiplicities, the lower and the upper bound, less the uses so far.
	needs, room int32
}

// The degrees of other items carry an offset that keeps them out of the queue,
// without a test of their own in the inner loop. No item has 1<<28 options.
const (
	secondaryOffset = 1 << 29
	closedOffset    = 1 << 30
	leastClosed     = closedOffset - 1<<28
)

const (
	cacheLineWords = 16
	nodeWords      = link(unsafe.Sizeof(node{}) / 4)
	itemWords      = link(unsafe.Sizeof(item{}) / 4)
)

func (a arena) node(p link) *node { return (*node)(unsafe.Pointer(a.words.At(int32(p)))) }

func (a arena) item(i link) *item { return (*item)(unsafe.Pointer(a.words.At(int32(i)))) }

func (i *item) closed() bool { return i.degree >= leastClosed }
