package gac

import "slices"

// lists is forward checking with a list of values for each domain. A value is
// removed by swapping it past the end of its list, so that undoing only has to
// lengthen the list again.
type lists struct {
	*board
	domains [][]Value
	trail   []shortening
}

// A shortening records how long a cell's list was.
type shortening struct {
	cell Cell
	was  uint8
}

func newLists(b *board) *lists {
	l := &lists{board: b, domains: make([][]Value, b.numCells())}
	size := b.numValues()
	values := make([]Value, b.numCells()*size)
	for cell := range l.domains {
		l.domains[cell] = values[cell*size:][:0:size]
	}
	l.trail = make([]shortening, 0, len(values))
	return l
}

func (l *lists) load(domains []Set) {
	for cell, domain := range domains {
		l.domains[cell] = appendValues(l.domains[cell][:0], domain)
	}
	l.trail = l.trail[:0]
}

func (l *lists) propagate() bool {
	for l.placed < len(l.path) {
		if !l.place(l.next()) {
			return false
		}
	}
	return true
}

func (l *lists) place(cell Cell) bool {
	v := l.domains[cell][0]
	l.values[cell] = v
	l.shorten(cell, 0)
	for _, peer := range l.peers[cell] {
		domain := l.domains[peer]
		i, last := slices.Index(domain, v), len(domain)-1
		if i < 0 {
			continue
		}
		if last == 0 {
			return false
		}
		domain[i], domain[last] = domain[last], v
		l.shorten(peer, last)
		if last == 1 {
			l.path = append(l.path, peer)
		}
	}
	return true
}

func (l *lists) shorten(cell Cell, length int) {
	l.trail = append(l.trail, shortening{cell, uint8(len(l.domains[cell]))})
	l.domains[cell] = l.domains[cell][:length]
}

func (l *lists) choose(values []Value) (Cell, []Value) {
	best, fewest := 0, maxValues+1
	for cell, domain := range l.domains {
		if n := len(domain); n > 0 && n < fewest {
			if best, fewest = cell, n; n == 2 {
				break
			}
		}
	}
	// Removals shuffle a list; sorting it gives the same tree as with masks.
	slices.Sort(l.domains[best])
	return Cell(best), append(values, l.domains[best]...)
}

func (l *lists) narrow(cell Cell, v Value) {
	domain := l.domains[cell]
	domain[slices.Index(domain, v)], domain[0] = domain[0], v
	l.shorten(cell, 1)
}

func (l *lists) save() int { return len(l.trail) }

func (l *lists) restore(mark int) {
	for _, s := range slices.Backward(l.trail[mark:]) {
		l.domains[s.cell] = l.domains[s.cell][:s.was]
	}
	l.trail = l.trail[:mark]
}
