package sudoku_test

import (
	"encoding/json"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/exactcover/sudoku"
	"example.com/exactcover/sudoku/rule"
)

func boardShape(t *testing.T, b sudoku.Board) *sudoku.Shape {
	shape, err := b.Shape()
	require.NoError(t, err)
	return shape
}

func overlapping(t *testing.T, layout sudoku.Layout, corners ...sudoku.Place) *sudoku.Shape {
	b, err := sudoku.Overlapping(layout, corners...)
	require.NoError(t, err)
	return boardShape(t, b)
}

func countEmpty(t *testing.T, backend sudoku.Backend, shape *sudoku.Shape, limit uint64) sudoku.Result {
	solver, err := sudoku.NewSolver(sudoku.Settings{Backend: backend})
	require.NoError(t, err)
	p := sudoku.Puzzle{Shape: shape, Clues: make(sudoku.Grid, shape.NumCells())}
	result, err := solver.Count(t.Context(), p, limit)
	require.NoError(t, err)
	require.NoError(t, p.Verify(result.Solution))
	return result
}

func TestABoardThatALayoutDescribesIsThatShape(t *testing.T) {
	b := sudoku.Rectangle(9, 9, 3, 3)
	slices.Reverse(b.Units)
	require.Same(t, sudoku.Classic(), boardShape(t, b))
	for _, layout := range []sudoku.Layout{
		{BoxRows: 3, BoxCols: 2, Diagonal: true}, {BoxRows: 1, BoxCols: 5}, {BoxRows: 5, BoxCols: 5, Windoku: true},
		{Regions: []int{0, 0, 0, 1, 2, 0, 1, 1, 2, 2, 3, 1, 2, 3, 3, 3}},
	} {
		require.Equal(t, layout, boardShape(t, shapeOf(layout).Board()).Layout())
	}
	b.Least = 0
	require.False(t, boardShape(t, b).HasLayout())
	require.True(t, boardShape(t, b).HasRules())
}

func TestBoardsHaveTheirCounts(t *testing.T) {
	extra := sudoku.Rectangle(4, 4, 2, 2)
	extra.Extra = []sudoku.VarGroup{{Name: "VA", Cells: 2}}
	for want, shape := range map[string]*sudoku.Shape{
		"216":  boardShape(t, sudoku.Rectangle(2, 4, 0, 0)), // 4! rows, and 9 derangements
		"64":   boardShape(t, sudoku.Board{Rows: 2, Cols: 3, Values: 2}),
		"4608": boardShape(t, extra),
		"3456": overlapping(t, sudoku.Layout{BoxRows: 2, BoxCols: 2}, sudoku.Place{}, sudoku.Place{Row: 2, Col: 2}), // 288 * 288 / 4!
	} {
		for _, backend := range []sudoku.Backend{sudoku.Auto, sudoku.GAC, sudoku.DLX, sudoku.Cells} {
			require.Equal(t, want, countEmpty(t, backend, shape, 0).Count.String(), "%s on %s", shape, backend)
		}
		require.ErrorIs(t, sudoku.Bitboard.Supports(shape), sudoku.ErrUnsupported)
	}
}

func TestSamuraiHasCellsPast256(t *testing.T) {
	shape := overlapping(t, sudoku.Layout{}, sudoku.Place{}, sudoku.Place{Col: 12}, sudoku.Place{Row: 6, Col: 6}, sudoku.Place{Row: 12}, sudoku.Place{Row: 12, Col: 12})
	require.Equal(t, 369, shape.NumCells())
	require.Len(t, shape.Units(), 5*27-4)
	require.Equal(t, sudoku.NoCell, shape.Cell(0, 9))
	require.Equal(t, "r21c21", shape.CellName(368))
	shape, err := shape.With(rule.Cage{Sum: 3, Cells: []sudoku.Cell{367, 368}}, rule.Cage{Sum: 17, Cells: []sudoku.Cell{367 - 256, 368 - 256}})
	require.NoError(t, err)
	for _, backend := range []sudoku.Backend{sudoku.GAC, sudoku.Cells} {
		countEmpty(t, backend, shape, 1)
	}
}

func TestEveryBackendOfLayoutsTakesDiagonalsAsRules(t *testing.T) {
	shape, err := shapeOf(sudoku.Layout{BoxRows: 2, BoxCols: 2}).With(rule.Diagonal{}, rule.Diagonal{Rising: true})
	require.NoError(t, err)
	for _, backend := range []sudoku.Backend{sudoku.Textbook, sudoku.FC, sudoku.FCList, sudoku.GAC, sudoku.Bits} {
		require.Equal(t, "48", countEmpty(t, backend, shape, 0).Count.String(), backend)
	}
}

func TestBadBoardsAreRefused(t *testing.T) {
	for want, b := range map[string]sudoku.Board{
		"1 to 64 rows":       {},
		"1 to 16 values":     sudoku.Rectangle(4, 17, 0, 0),
		"at most 2048 cells": {Rows: 64, Cols: 64, Values: 2},
		"nothing but holes":  {Rows: 1, Cols: 1, Values: 2, Holes: []sudoku.Place{{}}},
		"is not in the grid": {Rows: 1, Cols: 1, Values: 2, Holes: []sudoku.Place{{Col: 1}}},
		"is twice in unit 1": {Rows: 2, Cols: 2, Values: 2, Units: []sudoku.Unit{{Cells: []sudoku.Cell{1, 1}}}},
		"1 to 2 cells":       {Rows: 2, Cols: 2, Values: 2, Units: []sudoku.Unit{{Cells: []sudoku.Cell{0, 1, 2}}}},
		"in capitals":        {Rows: 2, Cols: 2, Values: 2, Extra: []sudoku.VarGroup{{Name: "r1c", Cells: 2}}},
	} {
		_, err := b.Shape()
		require.ErrorIs(t, err, sudoku.ErrLayout)
		require.ErrorContains(t, err, want)
	}
}

func TestJSONReadsBackAsTheSamePuzzleOrFails(t *testing.T) {
	for _, shape := range []*sudoku.Shape{sudoku.Classic(), shapeOf(sudoku.Layout{BoxRows: 3, BoxCols: 2, Diagonal: true}), overlapping(t, sudoku.Layout{}, sudoku.Place{}, sudoku.Place{Row: 6, Col: 6})} {
		p := sudoku.Puzzle{Shape: shape, Clues: make(sudoku.Grid, shape.NumCells()), Marks: slices.Repeat([]sudoku.ValueSet{5}, shape.NumCells())}
		p.Clues[7] = 3
		text, err := json.Marshal(p)
		require.NoError(t, err)
		var again sudoku.Puzzle
		require.NoError(t, json.Unmarshal(text, &again))
		require.Equal(t, shape == sudoku.Classic(), again.Shape == sudoku.Classic())
		require.Equal(t, []any{shape.Board(), p.Clues, p.Marks}, []any{again.Shape.Board(), again.Clues, again.Marks})

		p.Shape, err = shape.With(rule.AntiKing{})
		require.NoError(t, err)
		_, err = json.Marshal(p)
		require.ErrorIs(t, err, sudoku.ErrUnsupported)
	}
	require.ErrorIs(t, json.Unmarshal([]byte(`{"Shape":{},"Clues":[1]}`), new(sudoku.Puzzle)), sudoku.ErrLayout)
}
