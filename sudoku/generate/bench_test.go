package generate_test

import (
	"context"
	"os/exec"
	"strconv"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/exactcover/sudoku/generate"
)

// An operation is one minimal classic puzzle.
func BenchmarkGenerate(b *testing.B) {
	b.Run("generator=dlx", func(b *testing.B) {
		generator, err := generate.NewGenerator(generate.Settings{})
		require.NoError(b, err)
		for index := uint64(0); b.Loop(); index++ {
			_, err := generator.Puzzle(context.Background(), index)
			require.NoError(b, err)
		}
	})
	b.Run("generator=qqwing", func(b *testing.B) {
		if _, err := exec.LookPath("qqwing"); err != nil {
			b.Skip("qqwing is not installed")
		}
		require.NoError(b, exec.Command("qqwing", "--generate", strconv.Itoa(b.N), "--one-line").Run())
	})
}

// An operation is the whole set.
func BenchmarkCanonical(b *testing.B) {
	b.Run("set=grids", func(b *testing.B) {
		grids := makePuzzles(b, generate.Settings{MinClues: 81}, 1000)
		for b.Loop() {
			for _, p := range grids {
				canonical(b, p)
			}
		}
	})
	b.Run("set=17clue", func(b *testing.B) {
		puzzles := seventeenClues(b)
		for b.Loop() {
			for _, p := range puzzles {
				canonical(b, p)
			}
		}
	})
}
