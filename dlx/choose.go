package dlx

import (
	"example.com/exactcover/dlx/internal/bitmatrix"
	"example.com/exactcover/dlx/internal/engine"
)

// Depths of trees, in options per solution.
const (
	shallow = 24 // too few levels for an early mistake to hide a solution for long
	deep    = 64 // enough for the order of branching to outweigh the speed of a node
)

// wide is the number of options above which a tree of one level is quicker in Cells,
// which takes linear time for it. Bits takes a row of the matrix for each option.
const wide = 2000

// choose is the engine with which [Auto] searches. A solver asks once for each
// goal. The engine can take m.
//
// Bits is faster per node, often tenfold. Cells learns from dead ends, which can
// shrink a deep tree that is full of them by far more.
func choose(m *engine.Matrix, g goal) Engine {
	if bitmatrix.Check(m) != nil {
		return Cells
	}
	switch depth := typicalDepth(m); {
	case depth < 1.5 && m.NumOptions() > wide:
		return Cells
	// With multiplicities, only Cells is sure to reach the first solution of a listing.
	case depth <= shallow, depth <= deep && (g == goalCount || g == goalList && m.Min == nil):
		return Bits
	case depth > deep && g == goalFew:
		return Cells
	case hasFewDeadEnds(m):
		return Bits
	}
	return Cells
}

// typicalDepth estimates the options in a solution: the uses that the primary
// items need, over the uses that an average option gives.
func typicalDepth(m *engine.Matrix) float64 {
	var needed, given float64
	for item := range int32(m.NumPrimary) {
		if least, _ := m.Bounds(item); least > 0 {
			needed += float64(least)
			given += float64(m.Sizes[item])
		}
	}
	return needed * float64(m.NumOptions()) / max(given, 1)
}

// hasFewDeadEnds reports whether a glance at the tree, some milliseconds of
// work, finishes it or finds solutions thick on the ground. Work is counted, not
// timed, so the answer is the same each time.
func hasFewDeadEnds(m *engine.Matrix) bool {
	const (
		maxBits          = 1 << 25 // a larger matrix takes longer than that to build
		polls            = 64
		nodesPerSolution = 500
	)
	if int64(m.NumItems)*int64(m.NumOptions()) > maxBits {
		return false
	}
	left := polls
	job := engine.Job{Poll: func() bool { left--; return left > 0 }}
	job.Start()
	bitmatrix.New(m).Search(&job)
	solutions, _ := job.Count().Uint64()
	return !job.Stopped() || solutions > job.Stats.Nodes/nodesPerSolution
}
