package gac

import (
	"context"
	"iter"

	"example.com/exactcover/internal/turns"
)

// A Method is a variant of the solver.
type Method uint8

const (
	// Trail is forward checking on bit masks, undone from a trail of the cells touched.
	Trail Method = iota
	// Snapshot is like Trail, but is undone from saved copies of the domains.
	Snapshot
	// LeastConstraining is like Trail, but tries first the value that the fewest peers could take.
	LeastConstraining
	// Lists is like Trail, but keeps each domain as a list of values.
	Lists
	// AllDifferent is like Trail, and also keeps every unit generalized arc consistent.
	AllDifferent
)

// A store keeps the domains of a board's cells. That of a placed cell is empty.
type store interface {
	// load sets every domain.
	load(domains []Set)
	// propagate places the queued cells and all that they force. It returns false at a dead end.
	propagate() bool
	// choose returns the first open cell with the fewest values, and appends
	// those in the order to try them.
	choose(values []Value) (Cell, []Value)
	// narrow leaves a cell one value.
	narrow(cell Cell, v Value)
	// save returns a mark to which restore can return the domains, once.
	save() (mark int)
	restore(mark int)
}

// Stats measure the work of a search.
type Stats struct {
	Guesses uint64 // values tried while the cell had another left
	Nodes   uint64 // placements, guessed or forced
}

// A Solver searches grids of one network. It belongs to one goroutine, and
// allocates nothing once warm.
type Solver struct {
	board   board
	store   store
	choices []Value // a stack of the values of the cells being guessed
	guessed []bool  // per cell

	ctx      context.Context
	err      error
	guesses  uint64
	branches uint
}

// pollInterval is the number of branchings between looks at the context. One
// takes well under a millisecond even on the largest grid.
const pollInterval = 64

// NewSolver returns a solver that applies method to network.
func NewSolver(network *Network, method Method) *Solver {
	s := &Solver{board: newBoard(network), guessed: make([]bool, network.numCells())}
	switch {
	case method == Lists:
		s.store = newLists(&s.board)
	case network.numValues() <= 16:
		s.store = newMaskStore[uint16](&s.board, method)
	default:
		s.store = newMaskStore[uint64](&s.board, method)
	}
	return s
}

// Search calls visit at each solution in which every cell has one of its allowed
// values, until visit returns false or ctx ends. It overwrites allowed.
func (s *Solver) Search(ctx context.Context, allowed []Set, visit func() bool) (Stats, error) {
	if err := ctx.Err(); err != nil {
		return Stats{}, err
	}
	if !s.board.load(allowed) {
		return Stats{}, nil
	}
	s.ctx, s.err, s.guesses, s.choices = ctx, nil, 0, s.choices[:0]
	clear(s.guessed)
	s.store.load(allowed)
	s.descend(visit)
	s.ctx = nil
	return Stats{Guesses: s.guesses, Nodes: s.board.nodes}, s.err
}

// Value returns the value of a cell, from 1. It is valid during a visit.
func (s *Solver) Value(cell int) int { return int(s.board.values[cell]) + 1 }

// Path yields every cell in the order placed, and whether it had several values then. It is valid during a visit.
func (s *Solver) Path() iter.Seq2[int, bool] {
	return func(yield func(int, bool) bool) {
		for _, cell := range s.board.path {
			if !yield(int(cell), s.guessed[cell]) {
				return
			}
		}
	}
}

// descend searches below the present node. It returns false to end the whole search.
func (s *Solver) descend(visit func() bool) bool {
	if !s.store.propagate() {
		return true
	}
	if s.board.placed == s.board.numCells() {
		return visit()
	}
	if s.branches++; s.branches%pollInterval == 0 {
		if s.err = turns.Err(s.ctx); s.err != nil {
			return false
		}
	}
	return s.branch(visit)
}

// branch tries each value of the open cell that has the fewest.
func (s *Solver) branch(visit func() bool) bool {
	b := &s.board
	placed, first := b.placed, len(s.choices)
	var cell Cell
	cell, s.choices = s.store.choose(s.choices)
	s.guessed[cell] = true
	for i, last := first, len(s.choices)-1; i <= last; i++ {
		// The last value needs no undoing of its own: an earlier guess undoes it too.
		var mark int
		if i < last {
			s.guesses++
			mark = s.store.save()
		}
		b.path, b.placed = append(b.path[:placed], cell), placed
		s.store.narrow(cell, s.choices[i])
		if !s.descend(visit) {
			return false
		}
		if i < last {
			s.store.restore(mark)
		}
	}
	s.guessed[cell] = false
	s.choices = s.choices[:first]
	return true
}
