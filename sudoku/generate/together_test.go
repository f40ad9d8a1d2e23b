package generate_test

import (
	"context"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/exactcover/sudoku"
	"example.com/exactcover/sudoku/generate"
	"example.com/exactcover/sudoku/logic"
)

func TestPuzzlesAreThoseMadeOneByOne(t *testing.T) {
	for _, test := range []struct {
		settings generate.Settings
		n        int
		fails    bool
	}{
		{generate.Settings{}, 300, false},
		{generate.Settings{}, 3, false},
		{generate.Settings{Symmetry: generate.HalfTurn, MinClues: 30}, 40, false},
		{generate.Settings{Ratings: generate.RatingsOf(logic.Hard)}, 10, false},
		{generate.Settings{MaxClues: 21}, 8, false}, // long enough to go on alone
		{generate.Settings{MaxClues: 22, Effort: 1}, 100, true},
		{generate.Settings{Shape: shapeOf(t, sudoku.Layout{BoxRows: 2, BoxCols: 3})}, 10, false},
	} {
		generator, err := generate.NewGenerator(test.settings)
		require.NoError(t, err)
		got, gotErr := generator.Puzzles(t.Context(), 5, test.n)
		want := []sudoku.Puzzle{}
		for i := 0; i < test.n && err == nil; i++ {
			var p sudoku.Puzzle
			if p, err = generator.Puzzle(t.Context(), uint64(5+i)); err == nil {
				want = append(want, p)
			}
		}
		require.Equal(t, test.fails, err != nil, "%+v", test.settings)
		require.Equal(t, err, gotErr, "%+v", test.settings)
		require.Equal(t, want, got, "%+v", test.settings)
	}
}

func TestMinimizeAllAgreesWithMinimize(t *testing.T) {
	solver, err := sudoku.NewSolver(sudoku.Settings{})
	require.NoError(t, err)
	classic := append(assortedPuzzles(t, 40), sudoku.Puzzle{}) // many are not unique
	classic = append(classic, makePuzzles(t, generate.Settings{MinClues: 40}, 150)...)
	mixed := append(makePuzzles(t, generate.Settings{Shape: shapeOf(t, sudoku.Layout{BoxRows: 2, BoxCols: 3}), MinClues: 20}, 3), classic[30:50]...)
	for _, m := range []generate.Minimizer{{}, {Random: true, Seed: 3, Symmetry: generate.HalfTurn}} {
		for _, puzzles := range [][]sudoku.Puzzle{classic, mixed} {
			minimal, errs := m.MinimizeAll(t.Context(), solver, puzzles, 7)
			for i, p := range puzzles {
				want, err := m.Minimize(t.Context(), solver, p, uint64(7+i))
				require.Equal(t, err, errs[i])
				require.Equal(t, want, minimal[i])
			}
		}
	}
}

// A countdown is a context that ends once it has been asked so many times.
type countdown struct {
	context.Context
	left int
}

func (c *countdown) Err() error {
	if c.left--; c.left < 0 {
		return context.Canceled
	}
	return nil
}

func TestPuzzlesCutShortAreRightAsFarAsTheyGo(t *testing.T) {
	generator, err := generate.NewGenerator(generate.Settings{})
	require.NoError(t, err)
	all, err := generator.Puzzles(t.Context(), 0, 400)
	require.NoError(t, err)
	for _, left := range []int{0, 140, 300, 400} {
		some, err := generator.Puzzles(&countdown{context.Background(), left}, 0, len(all))
		require.ErrorIs(t, err, context.Canceled)
		assert.Equal(t, all[:len(some)], some)
	}
}
