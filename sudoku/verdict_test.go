package sudoku_test

import (
	"context"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"example.com/exactcover/sudoku"
)

func TestCheckGivesEachVerdict(t *testing.T) {
	shape, err := sudoku.NewShape(sudoku.Layout{BoxRows: 2, BoxCols: 2})
	require.NoError(t, err)
	grid := func(digits string) (g sudoku.Grid) {
		for _, digit := range digits {
			g = append(g, sudoku.Value(digit-'0'))
		}
		return g
	}
	solver, err := sudoku.NewSolver(sudoku.Settings{})
	require.NoError(t, err)
	for _, c := range []struct {
		clues, stated string
		want          sudoku.Verdict
	}{
		{"1200041001404020", "", sudoku.Unique},
		{"1200041001404020", "1234341221434321", sudoku.Unique},
		{"1200041001404020", "2134342112434312", sudoku.Mismatch},
		{"0000010010430310", "2431312412434312", sudoku.Multiple},
		{"1200000300300000", "", sudoku.NoSolution},
		{"1100000000000000", "", sudoku.Invalid},
	} {
		verdict, _, err := solver.Check(t.Context(), sudoku.Puzzle{Shape: shape, Clues: grid(c.clues)}, grid(c.stated))
		require.NoError(t, err)
		require.Equal(t, c.want, verdict, c.clues)
	}

	empty := sudoku.Puzzle{Shape: sudoku.Classic(), Clues: make(sudoku.Grid, 81)}
	late, cancel := context.WithDeadline(t.Context(), time.Time{})
	defer cancel()
	verdict, _, err := solver.Check(late, empty, nil)
	require.NoError(t, err)
	require.Equal(t, sudoku.TimedOut, verdict)

	_, _, err = solver.Check(t.Context(), sudoku.Puzzle{}, nil)
	require.ErrorIs(t, err, sudoku.ErrMalformed)
	var first sudoku.Outcome
	first.Result, first.Err = solver.Count(t.Context(), empty, 1)
	_, err = first.Verdict(nil)
	require.ErrorContains(t, err, "limit of 1")
}
