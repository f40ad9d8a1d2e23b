package sudoku_test

import (
	"fmt"
	"slices"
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

func TestAutoCountsOtherShapesWithoutListing(t *testing.T) {
	auto := solverFor(t, sudoku.Settings{})
	count := func(s *sudoku.Solver, p sudoku.Puzzle, limit uint64) string {
		r, err := s.Count(t.Context(), p, limit)
		require.NoError(t, err)
		require.NoError(t, p.Verify(r.Solution))
		return fmt.Sprint(r.Count, r.Exact)
	}
	six := emptyPuzzle(shapeOf(sudoku.Layout{BoxRows: 2, BoxCols: 3}))
	for limit, want := range map[uint64]string{0: "28200960 true", 28200961: "28200960 true", 28200960: "28200960 false", 28200959: "28200959 false"} {
		require.Equal(t, want, count(auto, six, limit))
	}
	require.Equal(t, "161280 true", count(auto, emptyPuzzle(shapeOf(sudoku.Layout{BoxRows: 1, BoxCols: 5})), 0))

	// Two classes of like values, of which the second has too many cells to be put in order.
	six.Marks = slices.Repeat([]sudoku.ValueSet{six.Shape.AllValues()}, len(six.Clues))
	for _, cell := range []int{0, 1, 2, 3} {
		six.Marks[cell] = sudoku.SetOf(1, 2, 3, 4)
	}
	six.Clues[20], six.Clues[33] = 1, 1
	require.Equal(t, count(solverFor(t, sudoku.Settings{Backend: sudoku.Bits}), six, 0), count(auto, six, 0))
}
