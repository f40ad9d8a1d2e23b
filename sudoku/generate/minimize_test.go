package generate_test

import (
	"context"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/exactcover/sudoku"
	"example.com/exactcover/sudoku/generate"
	"example.com/exactcover/sudoku/rule"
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

func TestMinimizerFollowsItsSeedAndSymmetry(t *testing.T) {
	solver, err := sudoku.NewSolver(sudoku.Settings{})
	require.NoError(t, err)
	judge, p := newJudge(t), makePuzzles(t, generate.Settings{MinClues: 45}, 1)[0]
	minimize := func(m generate.Minimizer, index uint64) sudoku.Puzzle {
		result, err := m.Minimize(t.Context(), solver, p, index)
		require.NoError(t, err)
		require.Equal(t, judge.count(p, 2).Solution, judge.count(result, 2).Solution)
		return result
	}
	m := generate.Minimizer{Random: true, Seed: 1}
	first := minimize(m, 0)
	judge.requireMinimal(first)
	require.Equal(t, first, minimize(m, 0))
	require.NotEqual(t, first, minimize(m, 1))
	require.NotEqual(t, first, minimize(generate.Minimizer{Random: true, Seed: 2}, 0))

	symmetric := minimize(generate.Minimizer{Symmetry: generate.HalfTurn}, 0)
	judge.requireUnique(symmetric)
	for cell, clue := range symmetric.Clues {
		require.Equal(t, clue == sudoku.Blank, symmetric.Clues[80-cell] == sudoku.Blank)
		if clue != sudoku.Blank {
			fewer := symmetric.Clone()
			fewer.Clues[cell], fewer.Clues[80-cell] = sudoku.Blank, sudoku.Blank
			require.True(t, judge.count(fewer, 2).Count.Is(2))
		}
	}
}

func TestRulesAreHonouredOrRefused(t *testing.T) {
	plain := shapeOf(t, sudoku.Layout{BoxRows: 2, BoxCols: 3})
	shape, err := plain.With(rule.AntiKnight{})
	require.NoError(t, err)
	judge := newJudge(t)
	full := sudoku.Puzzle{Shape: shape, Clues: judge.count(sudoku.Puzzle{Shape: shape, Clues: make(sudoku.Grid, 36)}, 1).Solution}
	minimal, err := generate.Minimize(t.Context(), judge.solver, full)
	require.NoError(t, err)
	require.Same(t, shape, minimal.Shape)
	judge.requireMinimal(minimal)
	require.True(t, judge.count(sudoku.Puzzle{Shape: plain, Clues: minimal.Clues}, 2).Count.Is(2), "the rule saved no clue")

	require.ErrorIs(t, generate.CanShuffle(shape), sudoku.ErrUnsupported)
	require.Equal(t, minimal, generate.NewShuffler(1).Shuffle(minimal))
	_, err = generate.NewGenerator(generate.Settings{Shape: shape})
	require.ErrorIs(t, err, sudoku.ErrUnsupported)
	shape, err = sudoku.Classic().With(rule.AntiKnight{})
	require.NoError(t, err)
	_, err = generate.Canonical(sudoku.Puzzle{Shape: shape, Clues: make(sudoku.Grid, 81)})
	require.ErrorIs(t, err, sudoku.ErrUnsupported)
}
