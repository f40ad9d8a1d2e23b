package explain_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/exactcover/sudoku"
	"example.com/exactcover/sudoku/explain"
	"example.com/exactcover/sudoku/generate"
	"example.com/exactcover/sudoku/rule"
)

func TestRemovableBatchAgreesWithDroppingEachClue(t *testing.T) {
	solver, err := sudoku.NewSolver(sudoku.Settings{})
	require.NoError(t, err)
	judge, err := sudoku.NewSolver(sudoku.Settings{Backend: sudoku.DLX})
	require.NoError(t, err)
	each := uint64(50) // enough to fill more than one batch of trials
	if testing.Short() {
		each = 2
	}
	puzzles := []sudoku.Puzzle{{}, {Shape: sudoku.Classic(), Clues: make(sudoku.Grid, 81)}}
	for _, minClues := range []int{0, 26, 27, 28, 30, 32, 36, 50} {
		generator, err := generate.NewGenerator(generate.Settings{MinClues: minClues, Seed: uint64(minClues)})
		require.NoError(t, err)
		for index := range each {
			p, err := generator.Puzzle(t.Context(), index)
			require.NoError(t, err)
			puzzles = append(puzzles, p)
		}
	}
	outcomes, err := solver.CountBatch(t.Context(), nil, puzzles, 2)
	require.NoError(t, err)
	got, err := explain.RemovableBatch(t.Context(), solver, puzzles, outcomes)
	require.NoError(t, err)

	want := make([][]sudoku.Cell, len(puzzles))
	for i, p := range puzzles {
		for cell, clue := range p.Clues {
			if clue == sudoku.Blank {
				continue
			}
			p.Clues[cell] = sudoku.Blank
			verdict, _, err := judge.Check(t.Context(), p, nil)
			require.NoError(t, err)
			if p.Clues[cell] = clue; verdict == sudoku.Unique {
				want[i] = append(want[i], sudoku.Cell(cell))
			}
		}
	}
	require.Equal(t, want, got)
}

func TestRulesCountInExplanations(t *testing.T) {
	solver, err := sudoku.NewSolver(sudoku.Settings{Backend: sudoku.DLX})
	require.NoError(t, err)
	plain, err := sudoku.NewShape(sudoku.Layout{BoxRows: 2, BoxCols: 2})
	require.NoError(t, err)
	shape, err := plain.With(rule.Thermo{Cells: []sudoku.Cell{0, 1, 2, 3}})
	require.NoError(t, err)

	p := sudoku.Puzzle{Shape: shape, Clues: sudoku.Grid{1, 0, 0, 0, 0, 0, 1, 2, 0, 1, 0, 3, 0, 3, 2, 0}}
	removable, err := explain.Removable(t.Context(), solver, p)
	require.NoError(t, err)
	require.Contains(t, removable, sudoku.Cell(0), "the thermometer gives the first row")

	p.Clues = sudoku.Grid{0, 0, 0, 0, 0, 2, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1}
	conflict, err := explain.Conflict(t.Context(), solver, p)
	require.NoError(t, err)
	require.Equal(t, []sudoku.Cell{5}, conflict)

	p.Clues[5] = sudoku.Blank
	two, err := explain.TwoSolutions(t.Context(), solver, p)
	require.NoError(t, err)
	for _, solution := range two.Solutions {
		require.NoError(t, p.Verify(solution))
	}
}

func TestConflictingRules(t *testing.T) {
	solver, err := sudoku.NewSolver(sudoku.Settings{})
	require.NoError(t, err)
	three, four := rule.Cage{Sum: 3, Cells: []sudoku.Cell{0, 1}}, rule.Cage{Sum: 4, Cells: []sudoku.Cell{2, 3}}
	five, x := rule.Cage{Sum: 5, Cells: []sudoku.Cell{27, 28}}, rule.X{A: 40, B: 41}
	for _, c := range []struct {
		rules []sudoku.Rule
		want  []int
	}{
		{[]sudoku.Rule{x, three, five, four}, []int{1, 3}},
		{[]sudoku.Rule{three, x, five, rule.StrictXV{}}, []int{1, 2, 3}},
		// Without its V, the cage of five would seem to be at fault.
		{[]sudoku.Rule{rule.V{A: 27, B: 28}, three, four, five, rule.StrictXV{}}, []int{1, 2}},
		{[]sudoku.Rule{three, five}, nil},
	} {
		shape, err := sudoku.Classic().With(c.rules...)
		require.NoError(t, err)
		got, err := explain.ConflictingRules(t.Context(), solver, shape)
		if c.want == nil {
			require.ErrorIs(t, err, explain.ErrSolvable)
		} else {
			require.NoError(t, err)
		}
		require.Equal(t, c.want, got)
	}
}
