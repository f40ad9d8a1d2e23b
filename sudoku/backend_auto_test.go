package sudoku_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/exactcover/benchdata"
	"example.com/exactcover/sudoku"
)

// Many of these searches have found solutions when they pass from the bitboard to the lanes.
func TestAutoCountsEachSolutionOnceAcrossTheHandOver(t *testing.T) {
	set, _ := benchdata.Lookup("multi")
	auto, oracle := solverFor(t, sudoku.Settings{}), solverFor(t, sudoku.Settings{Backend: sudoku.DLX})
	bitboard := solverFor(t, sudoku.Settings{Backend: sudoku.Bitboard})
	const puzzles = 100
	quick := 0
	for _, p := range readPuzzles(t, benchdata.FS(), set.File)[:puzzles] {
		want, err := oracle.Count(t.Context(), p, 0)
		require.NoError(t, err)
		got, err := auto.Count(t.Context(), p, 0)
		require.NoError(t, err)
		require.True(t, got.Exact)
		require.Equal(t, want.Count, got.Count)
		require.NoError(t, p.Verify(got.Solution))

		alone, err := bitboard.Count(t.Context(), p, 0)
		require.NoError(t, err)
		if alone.Stats == got.Stats {
			quick++
		}
	}
	require.NotZero(t, quick)
	require.Equal(t, sudoku.SIMD.Available() == nil, quick < puzzles)
}
