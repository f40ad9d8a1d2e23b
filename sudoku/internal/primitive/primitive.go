// Package primitive holds the kinds of constraint that every variant rule
// is lowered to. The solvers know these, and no rule by name.
package primitive

import "math/bits"

// MaxValues is the most values of a grid that takes rules.
const MaxValues = 16

// A Cell is a cell of the board or, after those, a hidden one.
type Cell int32

// A Set holds value v as bit v-1.
type Set uint16

// Least returns the least value of a set that is not empty.
func (s Set) Least() int { return bits.TrailingZeros16(uint16(s)) + 1 }

// The values of a cell that is a flag.
const No, Yes = 1, 2

// A Model is all that a shape asks of a solution.
type Model struct {
	Values           int
	Cells, GridCells int    // of the board, with and without the extra ones
	Hidden           []Set  // the values of the cells after those; only automata and matches read them
	Loose            []Cell // the hidden cells of branches, which a grid need not fix
	Units            []Unit
	Groups           [][]Cell // the cells of a group are all different, and too few to hold every value
	Matches          []Match
	Pieces           []Piece
	Partitions       []Partition
	System
}

// Variables returns the number of cells, hidden or not.
func (m *Model) Variables() int { return m.Cells + len(m.Hidden) }

// Domain returns the values of a cell.
func (m *Model) Domain(cell Cell) Set {
	if int(cell) >= m.Cells {
		return m.Hidden[int(cell)-m.Cells]
	}
	return 1<<m.Values - 1
}

// IsEmpty reports whether m asks nothing beyond its units.
func (m *Model) IsEmpty() bool {
	return len(m.Hidden)+len(m.Groups)+len(m.Pieces)+len(m.Partitions) == 0 && m.System.IsEmpty()
}

// A Unit is cells that all differ.
type Unit struct {
	Kind  UnitKind
	Cells []Cell
}

// A UnitKind is one of the first three kinds of package sudoku, with the same values, or Other.
type UnitKind uint8

// The kinds of unit that a solver tells apart.
const (
	Row UnitKind = iota
	Column
	Region
	Other
)

// A System is primitives that must all hold: those of a model, or of a branch.
type System struct {
	Sums     []Sum
	Tables   []Table
	Automata []Automaton
	Choices  []Choice
	HasVars  bool // some hidden cells are its own, and mean nothing unless it holds
}

// IsEmpty reports whether s asks nothing.
func (s *System) IsEmpty() bool { return len(s.Sums)+len(s.Tables)+len(s.Automata)+len(s.Choices) == 0 }

// A Choice says that at least one of its branches holds. It has some, and none is empty.
type Choice []System

// A Match has a hidden cell say whether two different cells have the same value.
type Match struct{ A, B, Flag Cell }

// A Graph is cells, and which of them are joined.
type Graph struct {
	Cells []Cell
	Next  [][]int32 // per cell, indexes into Cells
}

// A Piece says that the cells with a value of In are connected, and that there
// are Size of them or, if that is 0, one or more.
type Piece struct {
	Graph
	In   Set
	Size int
}

// A Partition has a cell for each of the grid, which holds the label of its region.
// The cells with one label are a piece of Size cells, and their cells of the grid all differ.
// The model has a match for every two labels that are joined.
type Partition struct {
	Graph
	Size int
}

// A Sum says that its terms add up to Total. No cell is in two terms, and no weight is 0.
type Sum struct {
	Terms []Term
	Total int
}

// A Term is the value of a cell times a weight.
type Term struct {
	Cell   Cell
	Weight int
}

// A Table relates the values of two different cells.
type Table struct {
	A, B     Cell
	Relation *Relation
}

// A Relation lists the pairs of values that two cells may have, from both sides.
type Relation struct {
	Forward  [MaxValues]Set // at v-1: the values of B when A is v
	Backward [MaxValues]Set // at v-1: the values of A when B is v
}

// NewRelation returns the relation of the pairs of values up to size that are allowed.
func NewRelation(size int, allowed func(a, b int) bool) *Relation {
	r := new(Relation)
	for a := range size {
		for b := range size {
			if allowed(a+1, b+1) {
				r.Forward[a] |= 1 << b
				r.Backward[b] |= 1 << a
			}
		}
	}
	return r
}
