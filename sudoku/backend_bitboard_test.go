package sudoku_test

import (
	"io/fs"
	"testing"

	"example.com/exactcover/benchdata"
	"example.com/exactcover/sudoku"
)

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
