package bound

import (
	"example.com/exactcover/dlx/internal/simplex"
	"example.com/exactcover/internal/priority"
)

const (
	maxFrontierBytes = 256 << 20
	bytesPerNode     = 256 // with its share of ancestors
)

// A frontier holds the nodes that wait. Those that it has no room to rank are
// searched depth first, before any other, and so never become many.
type frontier struct {
	ranked      priority.Queue[*node]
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
	f.ranked.Push(n)
}

// pop returns nil if no node waits, and reports whether no other has a lower floor.
func (f *frontier) pop() (n *node, lowest bool) {
	if last := len(f.stack) - 1; last >= 0 {
		n, f.stack = f.stack[last], f.stack[:last]
		return n, false
	}
	if len(f.ranked.Items) == 0 {
		return nil, false
	}
	n = f.ranked.Pop()
	f.bytes -= n.bytes
	return n, true
}

// lowerFloor puts the newest node first among equal floors.
func lowerFloor(a, b *node) bool {
	return a.floor < b.floor || a.floor == b.floor && a.serial > b.serial
}
