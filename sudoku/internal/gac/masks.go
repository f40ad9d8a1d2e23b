package gac

import "math/bits"

// masks is forward checking with a bit mask for each domain, and a trail.
type masks[W word] struct {
	*board
	domains [maxCells]W // an array, so that cell%maxCells needs no bounds check
	trail   []change[W] // trail[:top] is in use
	top     int
	holders [maxPeers]Cell
}

// A change records what a cell's domain was.
type change[W word] struct {
	cell Cell
	was  W
}

func newMaskStore[W word](b *board, method Method) store {
	// Every change takes a value from a cell.
	m := &masks[W]{board: b, trail: make([]change[W], b.numCells()*b.numValues())}
	switch method {
	case Snapshot:
		return &snapshots[W]{masks: m}
	case LeastConstraining:
		return leastConstraining[W]{m}
	case AllDifferent:
		return newAllDifferent(m)
	}
	return m
}

func (m *masks[W]) load(domains []Set) {
	for cell, domain := range domains {
		m.domains[cell] = W(domain)
	}
	m.top = 0
}

func (m *masks[W]) propagate() bool {
	for m.placed < len(m.path) {
		if !m.place(m.next()) {
			return false
		}
	}
	return true
}

// place gives a cell its one value and takes that from its peers, queueing
// those left with one. It returns false if one is left with none.
func (m *masks[W]) place(cell Cell) bool {
	bit := m.domains[cell%maxCells]
	m.values[cell] = lowest(bit)
	m.set(cell, 0)
	holders := findHolders(&m.domains, m.peers[cell], bit, &m.holders)
	trail := m.trail[m.top:][:len(holders)]
	path, queued := m.path[:cap(m.path)], len(m.path)
	for i, peer := range holders {
		was := m.domains[peer%maxCells]
		left := was &^ bit
		if left == 0 {
			m.top += i
			return false
		}
		m.domains[peer%maxCells], trail[i] = left, change[W]{peer, was}
		path[queued] = peer
		queued += count(left&(left-1) == 0)
	}
	m.path, m.top = m.path[:queued], m.top+len(holders)
	return true
}

// findHolders returns, in buffer, those of cells that have a value. No processor
// can predict which they are, so it writes each down and keeps those that count.
// Inlined, its loop would run out of registers.
//
//go:noinline
func findHolders[W word](domains *[maxCells]W, cells []Cell, bit W, buffer *[maxPeers]Cell) []Cell {
	n := 0
	for _, cell := range cells {
		buffer[uint(n)%maxPeers] = cell
		n += count(domains[cell%maxCells]&bit != 0)
	}
	return buffer[:n]
}

// count compiles to no branch.
func count(condition bool) int {
	if condition {
		return 1
	}
	return 0
}

func (m *masks[W]) set(cell Cell, domain W) {
	m.trail[m.top] = change[W]{cell, m.domains[cell%maxCells]}
	m.top++
	m.domains[cell%maxCells] = domain
}

func (m *masks[W]) choose(values []Value) (Cell, []Value) {
	best, fewest := 0, uint(maxValues)
	for cell, domain := range m.domains[:m.numCells()] {
		// No open cell has fewer than two values, and a placed one wraps round to a huge number.
		beyondTwo := uint(bits.OnesCount64(uint64(domain)) - 2)
		if beyondTwo == 0 {
			return Cell(cell), appendValues(values, domain)
		}
		if beyondTwo < fewest {
			best, fewest = cell, beyondTwo
		}
	}
	return Cell(best), appendValues(values, m.domains[best])
}

func (m *masks[W]) narrow(cell Cell, v Value) { m.set(cell, 1<<v) }

func (m *masks[W]) save() int { return m.top }

func (m *masks[W]) restore(mark int) {
	changes := m.trail[mark:m.top]
	for i := len(changes) - 1; i >= 0; i-- {
		m.domains[changes[i].cell%maxCells] = changes[i].was
	}
	m.top = mark
}
