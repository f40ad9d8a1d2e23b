package bound

import (
	"container/heap"

	"example.com/exactcover/dlx/internal/simplex"
)

const (
	maxFrontierBytes = 256 << 20
	bytesPerNode     = 256 // with its share of ancestors
)

// A frontier holds the nodes that wait. Those that it has no room to rank are
// searched depth first, before any other, and so never become many.
type frontier struct {
	ranked      lowestFirst
	stack       []*node
	bytes, room int // what the ranked nodes take, and may
	latest      *simplex.Basis
	pushed      uint64
}

func (f *frontier) hasRoom() bool { return len(f.stack) == 0 && f.bytes < f.room }

func (f *frontier) push(n *node, basis *simplex.Basis) {
	if !f.hasRoom() {
		f.stack = append(f.stack, n)
		return
	}
	f.pushed++
	n.basis, n.serial, n.bytes = basis, f.pushed, bytesPerNode
	if basis != f.latest { // the children of a whole solution share one
		n.bytes, f.latest = n.bytes+basis.Bytes(), basis
	}
	f.bytes += n.bytes
	heap.Push(&f.ranked, n)
}

// pop returns nil if no node waits, and reports whether no other has a lower floor.
func (f *frontier) pop() (n *node, lowest bool) {
	if last := len(f.stack) - 1; last >= 0 {
		n, f.stack = f.stack[last], f.stack[:last]
		return n, false
	}
	if len(f.ranked) == 0 {
		return nil, false
	}
	n = heap.Pop(&f.ranked).(*node)
	f.bytes -= n.bytes
	return n, true
}

// lowestFirst is a [heap.Interface]. Among equal floors the newest node comes first.
type lowestFirst []*node

func (h lowestFirst) Len() int      { return len(h) }
func (h lowestFirst) Swap(i, j int) { h[i], h[j] = h[j], h[i] }
func (h *lowestFirst) Push(n any)   { *h = append(*h, n.(*node)) }

func (h lowestFirst) Less(i, j int) bool {
	return h[i].floor < h[j].floor || h[i].floor == h[j].floor && h[i].serial > h[j].serial
}

func (h *lowestFirst) Pop() any {
	last := (*h)[len(*h)-1]
	*h = (*h)[:len(*h)-1]
	return last
}
