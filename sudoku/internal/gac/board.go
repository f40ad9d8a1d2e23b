package gac

import "math/bits"

// A board is the part of the state that all methods share: which cells are
// placed, and in what order.
type board struct {
	*Network
	values []Value // per placed cell
	// path[:placed] are the placed cells, and the rest of path is the queue of
	// cells that are down to one value.
	path   []Cell
	placed int
	nodes  uint64
	used   []Set // per unit: the values of its given cells
}

func newBoard(n *Network) board {
	return board{
		Network: n,
		values:  make([]Value, n.numCells()),
		path:    make([]Cell, 0, n.numCells()),
		used:    make([]Set, len(n.units)),
	}
}

// load places the cells that are allowed a single value, and turns allowed into
// the domains: empty for those cells, and without their values for their peers.
// It returns false if that shows there to be no solution.
func (b *board) load(allowed []Set) bool {
	b.path, b.nodes = b.path[:0], 0
	clear(b.used)
	for cell, set := range allowed {
		if set == 0 || set&(set-1) == 0 && !b.give(Cell(cell), set) {
			return false
		}
	}
	b.placed = len(b.path)
	for cell, set := range allowed {
		domain := set
		for _, u := range b.unitsOf[cell] {
			domain &^= b.used[u]
		}
		allowed[cell] = domain
		if given := set&(set-1) == 0; !given && domain&(domain-1) == 0 {
			if domain == 0 {
				return false
			}
			b.path = append(b.path, Cell(cell))
		}
	}
	return true
}

func (b *board) give(cell Cell, only Set) bool {
	for _, u := range b.unitsOf[cell] {
		if b.used[u]&only != 0 {
			return false
		}
		b.used[u] |= only
	}
	b.values[cell] = lowest(only)
	b.path = append(b.path, cell)
	return true
}

// next places the first cell of the queue, and returns it.
func (b *board) next() Cell {
	cell := b.path[b.placed]
	b.placed++
	b.nodes++
	return cell
}

// A word is a set of values, as narrow as the grid allows.
type word interface{ ~uint16 | ~uint64 }

func lowest[W word](set W) Value { return Value(bits.TrailingZeros64(uint64(set))) }

func appendValues[W word](dst []Value, set W) []Value {
	for ; set != 0; set &= set - 1 {
		dst = append(dst, lowest(set))
	}
	return dst
}
