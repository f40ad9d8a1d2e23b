package dlx

import "example.com/exactcover/dlx/internal/schedule"

// shares are those of a method in a search for one or two solutions, and in any other.
type shares struct{ few, more float64 }

// docs/internals/scheduler.md says how the shares were set.
var (
	level = shares{1, 1}
	// On a sparse problem the learner is a closer rival of bits.
	denseBitsShares, sparseBitsShares = shares{1.3, 1.3}, shares{0.55, 1}
	// The backtracker that suits a problem less has little to offer but luck, though bits may yet count in bulk.
	largeBitsShares               = shares{0.1, 0.3}
	cellsShares, denseCellsShares = shares{0.35, 0.4}, shares{0.14, 0.04}
	// Where bits is too large to suit, cells is the main search.
	loneCellsShares = shares{0.35, 0.8}
	// Without bits, cells is for large puzzles, which the learner mostly solves first.
	namedCellsShares     = shares{0.07, 0.4}
	gamblerShares        = shares{few: 0.2}
	learnerShares        = shares{0.35, 0.2}
	tabularLearnerShares = shares{1.1, 0.15}
	simplifierShares     = shares{0.22, 0.6}
	sifterShares         = shares{more: 0.35}
	denseDiverShares     = shares{0.15, 0.05}
	diverShares          = shares{1, 0.3}
	walkerShares         = shares{0.4, 0.4}
	relaxerShares        = shares{0.04, 0.2}
	// With multiplicities, totals that do not add up are the usual cause of a stall.
	boundedRelaxerShares          = shares{0.7, 0.7}
	symmetricShares               = shares{0.25, 3}
	sweepShares, componentsShares = shares{0.3, 0.8}, shares{0.01, 0.3}
	inOrderShares                 = shares{more: 0.15}
	// This outweighs any forecast.
	forcedMemoShares = shares{1000, 1000}
)

// while returns the Share of a method that is of use for as long as a condition holds.
func (s shares) while(useful func(q *schedule.Query, found uint64) bool) func(*schedule.Query, uint64) float64 {
	return func(q *schedule.Query, found uint64) float64 {
		switch {
		case !useful(q, found):
			return 0
		case q.WantsFew():
			return s.few
		}
		return s.more
	}
}

// abundance scales the share of a method that memoises. The more solutions a search finds, the likelier it is that subproblems come again.
func abundance(found uint64) float64 {
	const least, most, midway = 0.6, 1.8, 1500
	return least + (most-least)*float64(found)/(float64(found)+midway)
}

// fade is the fit of a method that mostly succeeds within some work for each of so many entries, or not at all.
func fade(work int64, entries int) float64 {
	const usualWork, least = 700, 1.0 / 16
	usual := usualWork * float64(entries)
	return max(usual/(usual+float64(work)), least)
}

func always(*schedule.Query, uint64) bool { return true }
