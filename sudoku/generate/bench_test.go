package generate_test

import (
	"context"
	"fmt"
	"os/exec"
	"strconv"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/exactcover/sudoku"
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

// eachSet runs a benchmark in which an operation is one puzzle.
func eachSet(b *testing.B, run func(b *testing.B, puzzles []sudoku.Puzzle)) {
	for _, clues := range []int{0, 34, 81} {
		puzzles := makePuzzles(b, generate.Settings{MinClues: clues}, 1000)
		b.Run(fmt.Sprint("min-clues=", clues), func(b *testing.B) { run(b, puzzles) })
	}
	b.Run("set=17clue", func(b *testing.B) { run(b, seventeenClues(b)) })
}

func BenchmarkCanonical(b *testing.B) {
	eachSet(b, func(b *testing.B, puzzles []sudoku.Puzzle) {
		for i := 0; b.Loop(); i++ {
			canonical(b, puzzles[i%len(puzzles)])
		}
	})
}

func BenchmarkSet(b *testing.B) {
	eachSet(b, func(b *testing.B, puzzles []sudoku.Puzzle) {
		var set *generate.Set
		for i := 0; b.Loop(); i++ {
			if i%len(puzzles) == 0 {
				set = new(generate.Set)
			}
			key, _ := set.Key(puzzles[i%len(puzzles)])
			set.Add(key)
		}
	})
}

func BenchmarkShuffle(b *testing.B) {
	puzzles, shuffler := makePuzzles(b, generate.Settings{}, 1000), generate.NewShuffler(1)
	for i := 0; b.Loop(); i++ {
		shuffler.Restart(uint64(i))
		shuffler.Shuffle(puzzles[i%len(puzzles)])
	}
}
