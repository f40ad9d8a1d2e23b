package sudoku_test

import (
	"context"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/exactcover/sudoku"
	"example.com/exactcover/sudoku/generate"
)

// Each of these puzzles has a small contradiction in a vast search tree.
func TestBitboardIsNotTrappedInAnyOrientation(t *testing.T) {
	sparse, err := sudoku.Parse(".....5.8....6.1.43..........1.5........1.6...3.......553.....61........4.........")
	require.NoError(t, err)
	pigeonhole, err := sudoku.Parse(strings.Repeat(".", 81))
	require.NoError(t, err)
	for cell := range pigeonhole.Clues {
		pigeonhole.Marks = append(pigeonhole.Marks, pigeonhole.Shape.AllValues())
		if cell < 9 && cell%3 != 0 {
			pigeonhole.Marks[cell] = sudoku.SetOf(1, 2, 3, 4, 5)
		}
	}
	forms := 20
	if testing.Short() {
		forms = 2
	}
	solver, err := sudoku.NewSolver(sudoku.Settings{Backend: sudoku.Bitboard})
	require.NoError(t, err)
	shuffler := generate.NewShuffler(1)
	for _, p := range []sudoku.Puzzle{sparse, pigeonhole} {
		for range forms {
			result, err := solver.Count(context.Background(), shuffler.Shuffle(p), 2)
			require.NoError(t, err)
			require.True(t, result.Exact && result.Count.Is(0))
			require.Less(t, result.Stats.Nodes, uint64(1_000_000))
		}
	}
}
