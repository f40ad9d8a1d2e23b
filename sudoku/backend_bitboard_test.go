package sudoku_test

import (
	"context"
	"io/fs"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/exactcover/benchdata"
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

// BenchmarkLatency times one call of Count on one puzzle, with a limit of 2.
func BenchmarkLatency(b *testing.B) {
	for _, name := range []string{"easy", "minimal", "hard"} {
		set, _ := benchdata.Lookup(name)
		b.Run("set="+name, func(b *testing.B) { benchmarkLatency(b, benchdata.FS(), set.File) })
	}
	for _, name := range []string{"17clue", "hardest11plus"} {
		b.Run("set="+name, func(b *testing.B) { benchmarkLatency(b, publicSets(b), name+".txt") })
	}
}

func benchmarkLatency(b *testing.B, files fs.FS, name string) {
	puzzles := randomForms(readPuzzles(b, files, name))
	for _, backend := range []sudoku.Backend{sudoku.Bitboard, sudoku.Auto} {
		b.Run("backend="+string(backend), func(b *testing.B) {
			solver := solverFor(b, sudoku.Settings{Backend: backend})
			b.ReportAllocs()
			for i := 0; b.Loop(); i++ {
				if result, err := solver.Count(b.Context(), puzzles[i%len(puzzles)], 2); err != nil || !result.Unique() {
					b.Fatal("no unique solution:", err)
				}
			}
		})
	}
}
