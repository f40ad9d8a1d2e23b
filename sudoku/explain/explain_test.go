package explain_test

import (
	"context"
	"maps"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"example.com/exactcover/sudoku"
	"example.com/exactcover/sudoku/explain"
)

// An oracle answers for 4x4 puzzles by looking at all 288 grids.
type oracle struct {
	shape *sudoku.Shape
	grids []sudoku.Grid
}

func newOracle(t *testing.T) oracle {
	shape, err := sudoku.NewShape(sudoku.Layout{BoxRows: 2, BoxCols: 2})
	require.NoError(t, err)
	o := oracle{shape: shape}
	grid := make(sudoku.Grid, 16)
	var fill func(cell int)
	fill = func(cell int) {
		if (sudoku.Puzzle{Shape: shape, Clues: grid}).Validate() != nil {
			return
		}
		if cell == len(grid) {
			o.grids = append(o.grids, slices.Clone(grid))
			return
		}
		for grid[cell] = 4; grid[cell] > 0; grid[cell]-- {
			fill(cell + 1)
		}
	}
	fill(0)
	require.Len(t, o.grids, 288)
	return o
}

// solutions returns the grids that satisfy p in the given cells.
func (o oracle) solutions(p sudoku.Puzzle, cells []sudoku.Cell) []sudoku.Grid {
	return slices.DeleteFunc(slices.Clone(o.grids), func(grid sudoku.Grid) bool {
		return slices.ContainsFunc(cells, func(c sudoku.Cell) bool { return !p.Allowed(c).Has(grid[c]) })
	})
}

// draw returns a puzzle, perhaps with pencilmarks and wrong clues, and the cells that it restricts.
func (o oracle) draw(t *rapid.T) (sudoku.Puzzle, []sudoku.Cell) {
	grid := rapid.SampledFrom(o.grids).Draw(t, "grid")
	p := sudoku.Puzzle{Shape: o.shape, Clues: make(sudoku.Grid, 16)}
	if rapid.Bool().Draw(t, "marks") {
		p.Marks = slices.Repeat([]sudoku.ValueSet{15}, 16)
	}
	var cells []sudoku.Cell
	for cell := range sudoku.Cell(16) {
		switch kind := rapid.IntRange(0, 15).Draw(t, "kind"); {
		case kind == 7:
			p.Clues[cell] = sudoku.Value(rapid.IntRange(1, 4).Draw(t, "value"))
		case kind%5 == 1:
			p.Clues[cell] = grid[cell]
		case kind%5 == 2 && p.Marks != nil:
			p.Marks[cell] = sudoku.ValueSet(rapid.IntRange(1, 14).Draw(t, "set"))
		default:
			continue
		}
		cells = append(cells, cell)
	}
	return p, cells
}

func without(cells []sudoku.Cell, i int) []sudoku.Cell { return slices.Concat(cells[:i], cells[i+1:]) }

func newSolver(t *testing.T) *sudoku.Solver {
	solver, err := sudoku.NewSolver(sudoku.Settings{Backend: sudoku.GAC})
	require.NoError(t, err)
	return solver
}

func TestConflictIsUnsolvableAndMinimal(t *testing.T) {
	o, solver := newOracle(t), newSolver(t)
	rapid.Check(t, func(t *rapid.T) {
		p, cells := o.draw(t)
		conflict, err := explain.Conflict(t.Context(), solver, p)
		if len(o.solutions(p, cells)) > 0 {
			require.ErrorIs(t, err, explain.ErrSolvable)
			return
		}
		require.NoError(t, err)
		require.Empty(t, o.solutions(p, conflict))
		for i := range conflict {
			require.NotEmpty(t, o.solutions(p, without(conflict, i)))
		}
	})
}

func TestRemovableListsExactlyTheSpareClues(t *testing.T) {
	o, solver := newOracle(t), newSolver(t)
	rapid.Check(t, func(t *rapid.T) {
		p, cells := o.draw(t)
		removable, err := explain.Removable(t.Context(), solver, p)
		if len(o.solutions(p, cells)) != 1 {
			require.ErrorIs(t, err, sudoku.ErrNotUnique)
			return
		}
		require.NoError(t, err)
		for i, cell := range cells {
			require.Equal(t, len(o.solutions(p, without(cells, i))) == 1, slices.Contains(removable, cell))
		}
		require.Subset(t, cells, removable)
	})
}

func TestAmbiguityMatchesTheOracle(t *testing.T) {
	o, solver := newOracle(t), newSolver(t)
	rapid.Check(t, func(t *rapid.T) {
		p, cells := o.draw(t)
		solutions := o.solutions(p, cells)
		two, twoErr := explain.TwoSolutions(t.Context(), solver, p)
		clue, found, clueErr := explain.MissingClue(t.Context(), solver, p)
		if len(solutions) < 2 {
			require.ErrorIs(t, twoErr, explain.ErrNotAmbiguous)
			require.ErrorIs(t, clueErr, explain.ErrNotAmbiguous)
			return
		}
		require.NoError(t, twoErr)
		require.NoError(t, clueErr)
		require.Subset(t, solutions, two.Solutions[:])
		require.NotEmpty(t, two.Cells)
		uses := map[explain.Clue]int{}
		for cell := range sudoku.Cell(16) {
			require.Equal(t, two.Solutions[0][cell] != two.Solutions[1][cell], slices.Contains(two.Cells, cell))
			for _, solution := range solutions {
				uses[explain.Clue{Cell: cell, Value: solution[cell]}]++
			}
		}
		require.Equal(t, slices.Contains(slices.Collect(maps.Values(uses)), 1), found)
		if found {
			require.Equal(t, 1, uses[clue])
		}
	})
}

func TestAnEndedContextGivesNoExplanation(t *testing.T) {
	o, solver := newOracle(t), newSolver(t)
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	_, err := explain.Removable(ctx, solver, sudoku.Puzzle{Shape: o.shape, Clues: o.grids[0]})
	assert.ErrorIs(t, err, context.Canceled)
	_, _, err = explain.MissingClue(ctx, solver, sudoku.Puzzle{Shape: o.shape, Clues: make(sudoku.Grid, 16)})
	assert.ErrorIs(t, err, context.Canceled)
}
