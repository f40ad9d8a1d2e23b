package learner

// A schedule says after how many conflicts the learner restarts, and reduces its clauses.
type schedule struct {
	conflicts     int
	nextRestart   int
	nextReduction int

	// The gaps between restarts follow the sequence 1 1 2 1 1 2 4 ... of Luby,
	// Sinclair and Zuckerman, in which gap is the latest and run counts the 1s.
	run, gap     int
	reductionGap int
}

// These, like decay, were chosen on large Sudoku, other logic puzzles and graph colourings.
const (
	restartUnit = 50
	// recordRuns is the runs of restarts for which a record assignment stands.
	recordRuns      = 32
	firstReduction  = 2000
	reductionGrowth = 100 // ever more clauses are kept, so the search must end
)

func newSchedule() schedule {
	return schedule{nextRestart: restartUnit, run: 1, gap: 1, nextReduction: firstReduction, reductionGap: firstReduction}
}

func (s *schedule) planRestart() {
	if s.run&-s.run == s.gap {
		s.run, s.gap = s.run+1, 1
	} else {
		s.gap *= 2
	}
	s.nextRestart = s.conflicts + restartUnit*s.gap
}

func (s *schedule) planReduction() {
	s.reductionGap += reductionGrowth
	s.nextReduction = s.conflicts + s.reductionGap
}
