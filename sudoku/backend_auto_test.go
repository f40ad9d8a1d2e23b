package sudoku_test

import (
	"errors"
	"fmt"
	"math/rand/v2"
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

// They leave a batch for the bitboard, and must not upset the puzzles around them.
func TestAutoTakesLooselyMarkedPuzzlesOutOfABatch(t *testing.T) {
	set, _ := benchdata.Lookup("multi")
	puzzles := readPuzzles(t, benchdata.FS(), set.File)[:12]
	loose := []int{0, 1, 5, 11}
	for _, i := range loose {
		p := emptyPuzzle(sudoku.Classic())
		for _, clue := range puzzles[i].Clues {
			p.Marks = append(p.Marks, p.Shape.AllValues()&^sudoku.SetOf(clue))
		}
		puzzles[i] = p
	}
	outcomes, err := solverFor(t, sudoku.Settings{}).CountBatch(t.Context(), nil, puzzles, 50)
	require.NoError(t, err)
	for i, got := range outcomes {
		want, err := solverFor(t, sudoku.Settings{Backend: sudoku.Bitboard}).Count(t.Context(), puzzles[i], 50)
		require.NoError(t, errors.Join(err, got.Err))
		require.Equal(t, want.Count, got.Count)
		require.NoError(t, puzzles[i].Verify(got.Solution))
		if slices.Contains(loose, i) {
			require.Equal(t, want.Stats, got.Stats)
		}
	}
}

// Each puzzle loses wrong candidates until it has few solutions, or in the end a right one too.
func TestAutoCountsHardPencilmarksInParts(t *testing.T) {
	auto, bitboard := solverFor(t, sudoku.Settings{}), solverFor(t, sudoku.Settings{Backend: sudoku.Bitboard})
	oracle := solverFor(t, sudoku.Settings{Backend: sudoku.Cells})
	set, _ := benchdata.Lookup("easy")
	random, inParts := rand.New(rand.NewPCG(1, 2)), 0
	for i, solved := range countAll(t, sudoku.Auto, readPuzzles(t, benchdata.FS(), set.File)[:6], 1) {
		p := emptyPuzzle(sudoku.Classic())
		p.Marks = slices.Repeat([]sudoku.ValueSet{p.Shape.AllValues()}, len(p.Clues))
		for many := true; many; {
			for range 10 {
				cell := random.IntN(len(p.Marks))
				p.Marks[cell] &^= sudoku.SetOf(sudoku.Value(1+random.IntN(9))) &^ sudoku.SetOf(solved.Solution[cell])
			}
			r, err := bitboard.Count(t.Context(), p, 20)
			require.NoError(t, err)
			many = !r.Exact
		}
		if i%3 == 0 {
			p.Marks[i] &^= sudoku.SetOf(solved.Solution[i])
		}
		for _, limit := range []uint64{0, 1, 2} {
			want, err := oracle.Count(t.Context(), p, limit)
			require.NoError(t, err)
			got, err := auto.Count(t.Context(), p, limit)
			require.NoError(t, err)
			require.Equal(t, fmt.Sprint(want.Count, want.Exact), fmt.Sprint(got.Count, got.Exact))
			require.True(t, got.Count.Is(0) || p.Verify(got.Solution) == nil)
			if alone, _ := bitboard.Count(t.Context(), p, limit); alone.Stats.Nodes > 1000 && got.Stats.Nodes != alone.Stats.Nodes {
				inParts++
			}
		}
	}
	require.Equal(t, sudoku.SIMD.Available() == nil, inParts > 0)
}

// The links finish most of these searches in their try, and hand some over.
func TestAutoGivesTheLinksOnlyATry(t *testing.T) {
	set, _ := benchdata.Lookup("16x16")
	auto, links := solverFor(t, sudoku.Settings{}), solverFor(t, sudoku.Settings{Backend: sudoku.DLX})
	byLinks := map[bool]int{}
	for _, p := range readPuzzles(t, benchdata.FS(), set.File)[:20] {
		p.Clues = slices.Concat(make(sudoku.Grid, 8), p.Clues[8:])
		want, err := links.Count(t.Context(), p, 3000)
		require.NoError(t, err)
		got, err := auto.Count(t.Context(), p, 3000)
		require.NoError(t, err)
		require.Equal(t, want.Count, got.Count)
		require.Equal(t, want.Exact, got.Exact)
		require.NoError(t, p.Verify(got.Solution))
		byLinks[want.Stats == got.Stats]++
	}
	require.Len(t, byLinks, 2, byLinks)
}
