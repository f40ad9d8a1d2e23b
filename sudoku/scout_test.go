package sudoku_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/exactcover/sudoku"
)

// Left to themselves, the lanes spend millions of guesses on each of these.
func TestSIMDEscapesSparseDeadEnds(t *testing.T) {
	if err := sudoku.SIMD.Available(); err != nil {
		t.Skip(err)
	}
	simd, err := sudoku.NewSolver(sudoku.Settings{Backend: sudoku.SIMD})
	require.NoError(t, err)
	for _, line := range []string{
		"...5...........6..............6........47...............9351.........762.........",
		".........1.2..6........7.........3.5...4.2...24............3.........5...........",
		"59....6.......................4.97...28.............49..............2........4...",
	} {
		p, err := sudoku.Parse(line)
		require.NoError(t, err)
		outcomes, err := simd.CountBatch(t.Context(), nil, []sudoku.Puzzle{p}, 2)
		require.NoError(t, err)
		require.NoError(t, outcomes[0].Err)
		assert.True(t, outcomes[0].Exact && outcomes[0].Count.Is(0), line)
		assert.Less(t, outcomes[0].Stats.Guesses, uint64(100_000), line)
	}
}
