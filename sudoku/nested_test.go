package sudoku_test

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/exactcover/sudoku"
)

// ambiguousPuzzle returns a classic puzzle with a few solutions, and those.
func ambiguousPuzzle() (sudoku.Puzzle, []sudoku.Grid) {
	f := corpus()[0]
	i := slices.IndexFunc(f.solutions, func(solutions []sudoku.Grid) bool { return len(solutions) > 2 })
	return f.puzzles[i], f.solutions[i]
}

func TestSolverCanBeUsedWhileItLists(t *testing.T) {
	p, want := ambiguousPuzzle()
	eachBackend(t, func(t *testing.T, b sudoku.Backend) {
		s := solverFor(t, sudoku.Settings{Backend: b})
		var listed []sudoku.Grid
		for solution, err := range s.Solutions(t.Context(), p) {
			require.NoError(t, err)
			if len(listed) < 2 {
				requireReusable(t, s)
			}
			listed = append(listed, slices.Clone(solution))
			require.LessOrEqual(t, len(listed), len(want))
		}
		require.ElementsMatch(t, want, listed)
	})
}

func TestSolverSurvivesAPanicInTheLoop(t *testing.T) {
	p, _ := ambiguousPuzzle()
	eachBackend(t, func(t *testing.T, b sudoku.Backend) {
		s := solverFor(t, sudoku.Settings{Backend: b})
		require.PanicsWithValue(t, "mine", func() {
			s.Solutions(t.Context(), p)(func(sudoku.Grid, error) bool { panic("mine") })
		})
		requireReusable(t, s)
	})
}
