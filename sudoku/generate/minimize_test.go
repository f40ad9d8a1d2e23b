package generate_test

import (
	"context"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/exactcover/sudoku"
	"example.com/exactcover/sudoku/generate"
)

func TestMinimizeKeepsTheSolutionAndNoSpareClue(t *testing.T) {
	solver, err := sudoku.NewSolver(sudoku.Settings{})
	require.NoError(t, err)
	judge, random := newJudge(t), rand.New(rand.NewPCG(1, 2))
	for _, shape := range variedShapes(t) {
		for _, p := range makePuzzles(t, generate.Settings{Shape: shape, MinClues: shape.NumCells() / 2}, fewerIfShort(5)) {
			for _, p := range []sudoku.Puzzle{p, withRandomMarks(judge, random, p)} {
				original := p.Clone()
				minimal, err := generate.Minimize(context.Background(), solver, p)
				require.NoError(t, err)
				require.Equal(t, original, p)
				require.Equal(t, p.Marks, minimal.Marks)
				require.Equal(t, judge.count(p, 1).Solution, judge.count(minimal, 1).Solution)
				judge.requireMinimal(minimal)
				for cell, clue := range minimal.Clues {
					require.Contains(t, []sudoku.Value{sudoku.Blank, p.Clues[cell]}, clue)
				}
			}
		}
	}
}

func TestMinimizeRefusesWhatIsNotUnique(t *testing.T) {
	solver, err := sudoku.NewSolver(sudoku.Settings{})
	require.NoError(t, err)
	p := sudoku.Puzzle{Shape: sudoku.Classic(), Clues: make(sudoku.Grid, 81)}
	for _, p.Marks = range [][]sudoku.ValueSet{nil, make([]sudoku.ValueSet, 81)} {
		_, err = generate.Minimize(context.Background(), solver, p)
		require.ErrorIs(t, err, sudoku.ErrNotUnique)
	}
	_, err = generate.Minimize(context.Background(), solver, sudoku.Puzzle{})
	require.ErrorIs(t, err, sudoku.ErrMalformed)
}
