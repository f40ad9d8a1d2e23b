package sudoku_test

import (
	"context"
	"errors"
	"io/fs"
	"math/rand/v2"
	"path"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"example.com/exactcover/benchdata"
	"example.com/exactcover/sudoku"
	"example.com/exactcover/sudoku/generate"
)

// BenchmarkCheck times the uniqueness check of one puzzle, as part of a batch.
func BenchmarkCheck(b *testing.B) {
	for _, set := range benchdata.Sets() {
		if set.Kind == benchdata.Sudoku {
			b.Run("set="+set.Name, func(b *testing.B) { benchmarkSet(b, benchdata.FS(), set.File) })
		}
	}
	for _, file := range []string{"kaggle20k.csv", "17clue.txt", "serg.txt", "top1465.txt", "hardest11plus.txt", "hardest1106.txt"} {
		b.Run("set="+strings.TrimSuffix(file, path.Ext(file)), func(b *testing.B) { benchmarkSet(b, publicSets(b), file) })
	}
}

func benchmarkSet(b *testing.B, files fs.FS, name string) {
	puzzles := randomForms(readPuzzles(b, files, name))
	for _, backend := range sudoku.Backends() {
		if backend.Supports(puzzles[0].Shape) == nil {
			b.Run("backend="+string(backend), func(b *testing.B) { benchmarkCheck(b, backend, puzzles) })
		}
	}
}

// randomForms returns equivalent forms of puzzles, too many for a branch
// predictor to learn, in an order that makes any first few a fair sample.
func randomForms(puzzles []sudoku.Puzzle) []sudoku.Puzzle {
	forms, shuffler := make([]sudoku.Puzzle, max(len(puzzles), 8192)), generate.NewShuffler(1)
	for i, pick := range rand.New(rand.NewPCG(1, 1)).Perm(len(forms)) {
		forms[i] = shuffler.Shuffle(puzzles[pick%len(puzzles)])
	}
	return forms
}

func benchmarkCheck(b *testing.B, backend sudoku.Backend, puzzles []sudoku.Puzzle) {
	const batchSize, patience = 1024, time.Minute
	s := solverFor(b, sudoku.Settings{Backend: backend})
	ctx, cancel := context.WithTimeout(b.Context(), patience)
	defer cancel()

	outcomes := make([]sudoku.Outcome, batchSize)
	for i := range outcomes {
		outcomes[i].Solution = make(sudoku.Grid, len(puzzles[0].Clues))
	}
	outcomes, err := s.CountBatch(ctx, outcomes[:0], puzzles[:min(b.N, 8)], 2)
	var total sudoku.Stats
	b.ReportAllocs()
	b.ResetTimer()
	for done := 0; done < b.N && err == nil; done += len(outcomes) {
		batch := puzzles[done%len(puzzles):]
		outcomes, err = s.CountBatch(ctx, outcomes[:0], batch[:min(len(batch), batchSize, b.N-done)], 2)
		for i := range outcomes {
			if outcomes[i].Err != nil {
				err = outcomes[i].Err
			}
			total.Guesses += outcomes[i].Stats.Guesses
			total.Nodes += outcomes[i].Stats.Nodes
		}
	}
	if errors.Is(err, context.DeadlineExceeded) {
		b.Skipf("unfinished after %v", patience)
	}
	require.NoError(b, err)
	b.ReportMetric(float64(total.Guesses)/float64(b.N), "guesses/op")
	b.ReportMetric(float64(total.Nodes)/float64(b.N), "nodes/op")
}

// BenchmarkSolve25x25 reports how many of Lloyd and Amos's 100 puzzles with 45%
// of cells given, their hardest, get a verified solution within 5 s each.
func BenchmarkSolve25x25(b *testing.B) {
	const perDensity, densityStep = 100, 5
	puzzles := readPuzzles(b, publicSets(b), "25x25_lloyd_amos.txt")[45/densityStep*perDensity:][:perDensity]
	s := solverFor(b, sudoku.Settings{Timeout: 5 * time.Second})
	var solved int
	var slowest time.Duration
	for b.Loop() {
		for _, p := range puzzles {
			start := time.Now()
			r, err := s.Count(b.Context(), p, 1)
			slowest = max(slowest, time.Since(start))
			if err == nil {
				require.NoError(b, p.Verify(r.Solution))
				solved++
			}
		}
	}
	b.ReportMetric(float64(solved)/float64(b.N), "solved")
	b.ReportMetric(slowest.Seconds(), "slowest-sec")
}
