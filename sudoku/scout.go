package sudoku

import "example.com/exactcover/sudoku/internal/bitboard"

const (
	// scoutNodes is the scout's turn: about a quarter of the lanes' time between polls.
	scoutNodes = 100
	// scoutLead is by how many solutions the scout must be ahead to take over early.
	scoutLead = 16
)

// A scout guards the lanes against their worst case. They branch on digits in
// bands, and in a sparse grid can try millions of those without seeing that a
// few cells are short of digits. The bitboard solver branches on cells and
// stumbles on other puzzles, so it gets a turn whenever the lanes find nothing.
type scout struct {
	bitboardSearcher
	started    bool
	found      uint64
	lanesFound uint64 // at the previous poll
}

func (s *scout) reset() { s.started, s.found, s.lanesFound = false, 0, 0 }

// overtakes takes a turn if it is due, and reports whether the search is better
// started again on the bitboard. It counts work, not time, so it is repeatable.
func (s *scout) overtakes(p Puzzle, q query, lanesFound uint64) bool {
	progressed := lanesFound > s.lanesFound
	s.lanesFound = lanesFound
	if progressed || q.visit != nil && lanesFound > 0 { // visits cannot be taken back
		return false
	}
	if !s.started {
		bitboard.Load(&s.solver, p.Clues, p.Marks)
		s.started = true
	}
	for until := s.solver.Nodes + scoutNodes; ; {
		switch s.solver.Next(until) {
		case bitboard.Paused:
			return false
		case bitboard.Exhausted:
			return true
		case bitboard.Found:
			if s.found++; s.found == q.limit || s.found == lanesFound+scoutLead {
				return true
			}
		}
	}
}
