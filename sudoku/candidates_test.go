package sudoku_test

import (
	"context"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/exactcover/cover"
	"example.com/exactcover/sudoku"
	"example.com/exactcover/sudoku/rule"
)

func countsOf(shape *sudoku.Shape, solutions []sudoku.Grid) sudoku.CandidateCounts {
	counts := make(sudoku.CandidateCounts, shape.NumCells())
	for cell := range counts {
		counts[cell] = make([]cover.Count, shape.Size())
		for _, solution := range solutions {
			count := &counts[cell][solution[cell]-1]
			*count = count.Add(cover.CountOf(1))
		}
	}
	return counts
}

func requireCandidates(t *testing.T, s *sudoku.Solver, p sudoku.Puzzle, solutions []sudoku.Grid) {
	counts, err := s.CandidateCounts(t.Context(), p)
	require.NoError(t, err)
	require.Equal(t, countsOf(p.Shape, solutions), counts, p.Clues)
	require.True(t, counts.Solutions().Is(uint64(len(solutions))))

	want := make([]sudoku.ValueSet, len(p.Clues))
	for _, solution := range solutions {
		for cell, v := range solution {
			want[cell] |= sudoku.SetOf(v)
		}
	}
	candidates, err := s.Candidates(t.Context(), p)
	require.NoError(t, err)
	require.Equal(t, want, candidates, p.Clues)
	require.Equal(t, want, counts.Candidates())
}

func TestCandidatesAreThoseOfTheOraclesSolutions(t *testing.T) {
	s := solverFor(t, sudoku.Settings{})
	for _, f := range corpus() {
		for i := 0; i < min(len(f.puzzles), 18) && f.shape.Size() <= 12; i++ {
			requireCandidates(t, s, f.puzzles[i], f.solutions[i])
		}
	}
	p, solutions := ambiguousPuzzle()
	requireCandidates(t, solverFor(t, sudoku.Settings{Backend: sudoku.Bands}), p, solutions)
}

func TestCandidatesKeepTheRules(t *testing.T) {
	plain := shapeOf(sudoku.Layout{BoxRows: 2, BoxCols: 2})
	shape, err := plain.With(rule.Cage{Sum: 6, Cells: []sudoku.Cell{1, 2}}, rule.Cage{Sum: 7, Cells: []sudoku.Cell{4, 8}})
	require.NoError(t, err)
	p := emptyPuzzle(shape)
	var solutions []sudoku.Grid
	for _, grid := range newOracle(plain).solve(emptyPuzzle(plain), 1000, nil) {
		if p.Verify(grid) == nil {
			solutions = append(solutions, grid)
		}
	}
	require.NotEmpty(t, solutions)
	requireCandidates(t, solverFor(t, sudoku.Settings{}), p, solutions)
}

// Both puzzles have values that no clue uses, and the first too many solutions for auto to list.
func TestCandidateCountsWithoutListing(t *testing.T) {
	agree := func(p sudoku.Puzzle, counter, lister sudoku.Backend) {
		got, err := solverFor(t, sudoku.Settings{Backend: counter, Threads: 2}).CandidateCounts(t.Context(), p)
		require.NoError(t, err)
		want, err := solverFor(t, sudoku.Settings{Backend: lister}).CandidateCounts(t.Context(), p)
		require.NoError(t, err)
		require.Equal(t, want, got)
		require.False(t, got.Solutions().Is(0))
	}
	six := emptyPuzzle(shapeOf(sudoku.Layout{BoxRows: 2, BoxCols: 3}))
	six.Clues[0], six.Clues[9], six.Clues[20], six.Clues[34] = 1, 2, 3, 1
	agree(six, sudoku.Auto, sudoku.Bits)
	if !testing.Short() {
		agree(mustParse(t, "6.3..451.4..512.36125.63..4.3265.4..56.24.3.1.41.....531.4..26...6.2..4.2.4.3615."), sudoku.Bands, sudoku.DLX)
	}
}

func TestCandidatesFailAsACountDoes(t *testing.T) {
	s, clash := solverFor(t, sudoku.Settings{}), emptyPuzzle(sudoku.Classic())
	clash.Clues[0], clash.Clues[1] = 1, 1
	ended, cancel := context.WithCancel(t.Context())
	cancel()
	for _, p := range []sudoku.Puzzle{{}, clash, emptyPuzzle(sudoku.Classic())} {
		_, want := s.Count(ended, p, 0)
		require.Error(t, want)
		candidates, err := s.Candidates(ended, p)
		require.True(t, candidates == nil && err.Error() == want.Error(), err)
		counts, err := s.CandidateCounts(ended, p)
		require.True(t, counts == nil && err.Error() == want.Error(), err)
	}
}
