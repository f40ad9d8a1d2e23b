// Package primitive holds the four kinds of constraint that every variant rule
// is lowered to. The solvers know these, and no rule by name.
package primitive

import "math/bits"

// MaxValues is the side of the largest grid that takes rules.
const MaxValues = 16

// A Cell is a place in the grid, numbered from 0 row by row.
type Cell int32

// A Set holds value v as bit v-1.
type Set uint16

// Least returns the least value of a set that is not empty.
func (s Set) Least() int { return bits.TrailingZeros16(uint16(s)) + 1 }

// A System is all that the rules of a grid ask, beyond its units.
type System struct {
	Size     int
	Hidden   int      // how many cells follow those of the grid; only automata read them
	Groups   [][]Cell // the cells of a group are all different
	Sums     []Sum
	Tables   []Table
	Automata []Automaton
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
