package dlx

import "example.com/exactcover/dlx/internal/schedule"

// shares are those of a method in a search for one or two solutions, and in any other.
type shares struct{ few, more float64 }

// The shares were set on the families of BENCHMARKS.md that were not set aside. See docs/internals/scheduler.md.
var (
	level = shares{1, 1}
	// Bits needs more on a sparse problem, to hold its own beside the learner.
	denseBitsShares, sparseBitsShares = shares{1.25, 1}, shares{2, 1}
	// The backtracker that suits a problem less has little to offer but luck, though bits may yet count in bulk.
	largeBitsShares                   = shares{0.15, 0.25}
	denseCellsShares                  = shares{0.1, 0.15}
	gamblerShares                     = shares{few: 0.3}
	cellsShares                       = shares{0.5, 1}
	learnerShares, denseLearnerShares = shares{3, 0.4}, shares{0.5, 0.25}
	tabularLearnerShares              = shares{8, 3}
	simplifierShares                  = shares{0.4, 3}
	proberShares                      = shares{0.1, 0.7} // the simplifier, on a problem that it has handed back
	walkerShares                      = shares{0.5, 0.5}
	relaxerShares                     = shares{0.1, 0.25}
	// With multiplicities, totals that do not add up are the usual cause of a stall.
	boundedRelaxerShares = shares{0.5, 0.5}
	symmetricShares      = shares{0.15, 1}
	memoShares           = shares{0.02, 0.6}
	// This puts the stake above the whole of the leader's work.
	forcedMemoShares = shares{128, 128}
)

// while returns the Share of a method that is of use for as long as a condition holds.
func (s shares) while(useful func(q *schedule.Query, found uint64) bool) func(*schedule.Query, uint64) float64 {
	return func(q *schedule.Query, found uint64) float64 {
		if !useful(q, found) {
			return 0
		}
		return s.in(q)
	}
}

func (s shares) in(q *schedule.Query) float64 {
	if q.WantsFew() {
		return s.few
	}
	return s.more
}

func always(*schedule.Query, uint64) bool { return true }
