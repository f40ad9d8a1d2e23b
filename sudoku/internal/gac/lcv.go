package gac

// leastConstraining is forward checking that tries first the value that takes
// the least from the cell's peers.
type leastConstraining[W word] struct{ *masks[W] }

func (l leastConstraining[W]) choose(values []Value) (Cell, []Value) {
	first := len(values)
	cell, values := l.masks.choose(values)
	var rivals [maxValues]uint16 // per value: the peers that could take it
	order := values[first:]
	for i, v := range order {
		rivals[v] = l.countHolders(l.peers[cell], v)
		for ; i > 0 && rivals[order[i-1]] > rivals[v]; i-- {
			order[i] = order[i-1]
		}
		order[i] = v
	}
	return cell, values
}

func (l leastConstraining[W]) countHolders(cells []Cell, v Value) (n uint16) {
	for _, cell := range cells {
		n += uint16(uint64(l.domains[cell%maxCells]) >> (v % maxValues) & 1)
	}
	return n
}
