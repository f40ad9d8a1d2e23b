package stream

import (
	"os"
	"runtime/debug"

	"example.com/exactcover/cmd/internal/cli"
	"example.com/exactcover/sudoku"
)

const (
	// ScalarBatch is just large enough to hide the cost of a write.
	ScalarBatch = 256
	// largeGridCells bounds a batch of grids above 9x9, however quick the last
	// ones were, since the next may take a million times longer.
	largeGridCells = 2500
	// maxInFlight bounds the puzzles of all threads together, and so the memory.
	maxInFlight = 32768
)

// batchLimit returns the most puzzles of a shape that a thread takes at once.
// It takes fewer while they prove slow.
func (p *Pipeline) batchLimit(shape *sudoku.Shape) int {
	switch {
	case shape.HasRules(): // one can take seconds
		return 1
	case shape.Size() > sudoku.Classic().Size():
		return max(largeGridCells/shape.NumCells(), 1)
	case p.Backend == "":
		return ScalarBatch
	}
	return max(p.Backend.BatchSize(shape), ScalarBatch)
}

// fitMemory returns the largest batch with which all threads together stay under 64 MB.
func (p *Pipeline) fitMemory(run *cli.Run) int {
	largest, inFlight := p.batchLimit(sudoku.Classic()), maxInFlight
	if run.JSON {
		inFlight /= 4
	}
	// By default the heap may grow to twice what is in use.
	if run.Threads*largest > inFlight/2 && os.Getenv("GOGC") == "" {
		debug.SetGCPercent(30)
	}
	return min(largest, inFlight/run.Threads)
}
