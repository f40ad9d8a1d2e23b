package gac

import "slices"

// The size of the largest grid.
const (
	maxValues = 64
	maxCells  = maxValues * maxValues
	maxPeers  = MaxUnitsOfCell * maxValues
)

// The most units of a grid, and of one cell.
const MaxUnits, MaxUnitsOfCell = 256, 8

// A Cell is a variable, numbered from 0.
type Cell uint16

// A Value is what a cell may hold, numbered from 0.
type Value uint8

// A Set holds value v as bit v.
type Set uint64

// A Network is the constraints of a grid. It is immutable.
type Network struct {
	units   [][]Cell
	unitsOf [][]uint8 // per cell, indexes into units
	peers   [][]Cell  // per cell, the other cells of its units
}

// NewNetwork returns the network of a square grid of side at most 64. Each unit
// has as many cells as there are values.
func NewNetwork[C ~int32](units [][]C) *Network {
	size := len(units[0])
	n := &Network{
		units:   make([][]Cell, len(units)),
		unitsOf: make([][]uint8, size*size),
		peers:   make([][]Cell, size*size),
	}
	for u, unit := range units {
		for _, cell := range unit {
			n.units[u] = append(n.units[u], Cell(cell))
			n.unitsOf[cell] = append(n.unitsOf[cell], uint8(u))
		}
	}
	listedFor := slices.Repeat([]int{-1}, n.numCells())
	var peers []Cell
	for cell, units := range n.unitsOf {
		peers, listedFor[cell] = peers[:0], cell
		for _, u := range units {
			for _, peer := range n.units[u] {
				if listedFor[peer] != cell {
					peers, listedFor[peer] = append(peers, peer), cell
				}
			}
		}
		n.peers[cell] = slices.Clone(peers)
	}
	return n
}

func (n *Network) numValues() int { return len(n.units[0]) }

func (n *Network) numCells() int { return len(n.peers) }
