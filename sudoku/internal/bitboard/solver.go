// Package bitboard solves classic Sudoku with one bit board per digit, in plain Go.
//
// Propagation finds naked and hidden singles and all locked candidates, a whole
// digit at a time. The search copies the board at each guess, so nothing is
// undone. Its order depends on the puzzle alone, on every CPU.
package bitboard

// A Status says why [Solver.Next] returned.
type Status uint8

// The statuses.
const (
	Exhausted Status = iota // there is no further solution
	Found                   // there is a solution for [Solution] to read, or a part
	Paused                  // the search has reached the given number of nodes
)

// A Solver is a search that can be resumed. [Load] starts one.
type Solver struct {
	// Guesses and Nodes count the work since the puzzle was loaded.
	Guesses, Nodes uint64

	// stack has the boards that are still to be searched, up to index depth.
	// The one at index i has at least i cells filled.
	stack [maxDepth]board
	depth int
}

const maxDepth = 82

// Next searches on for a solution, and pauses soon after s.Nodes reaches
// maxNodes. Pauses do not change the course of the search.
func (s *Solver) Next(maxNodes uint64) Status {
	for s.depth >= 0 {
		if s.Nodes >= maxNodes {
			return Paused
		}
		s.Nodes++
		b := &s.stack[s.depth]
		switch {
		case !b.propagate():
			s.depth--
		case b.open.isEmpty():
			s.depth--
			return Found
		default:
			s.branch(b)
		}
	}
	return Exhausted
}

// branch leaves b without a guess, and pushes a copy that has it.
func (s *Solver) branch(b *board) {
	g := b.choose()
	s.Guesses++
	s.depth++
	child := &s.stack[s.depth]
	*child = *b
	child.place(g)
	b.forbid(g)
}
