package sudoku

import (
	"bytes"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/exactcover/cover"
	"example.com/exactcover/dlx"
)

func emptyGridOf(t *testing.T, layout Layout) Puzzle {
	shape, err := NewShape(layout)
	require.NoError(t, err)
	return Puzzle{Shape: shape, Clues: make(Grid, shape.NumCells())}
}

func TestProblemSurvivesTheTextFormat(t *testing.T) {
	for _, test := range []struct {
		layout         Layout
		items, options int
		lastItem       string
	}{
		{Layout{}, 324, 729, "b9=9"},
		{Layout{Diagonal: true}, 342, 729, "d2=9"},
		{Layout{Windoku: true}, 360, 729, "w4=9"},
		{Layout{Diagonal: true, Windoku: true}, 378, 729, "w4=9"},
		{Layout{BoxRows: 3, BoxCols: 4}, 576, 1728, "b12=12"},
	} {
		problem, err := emptyGridOf(t, test.layout).Problem()
		require.NoError(t, err)
		var text bytes.Buffer
		require.NoError(t, cover.Write(&text, problem))
		problem, err = cover.Read(&text)
		require.NoError(t, err)
		require.Equal(t, test.items, problem.NumItems())
		require.Equal(t, test.options, problem.NumOptions())
		require.Equal(t, test.lastItem, problem.ItemName(cover.Item(test.items-1)))
	}
}

func TestProblemHonoursCluesAndMarks(t *testing.T) {
	p := emptyGridOf(t, Layout{BoxRows: 2, BoxCols: 2})
	requireSolutions := func(want uint64) {
		t.Helper()
		problem, err := p.Problem()
		require.NoError(t, err)
		require.Equal(t, 64, problem.NumItems())
		solver, err := dlx.NewSolver(problem, dlx.Settings{})
		require.NoError(t, err)
		result, err := solver.Count(t.Context(), 0)
		require.NoError(t, err)
		require.Equal(t, cover.CountOf(want), result.Count)
	}
	requireSolutions(288)
	p.Clues[0] = 1
	requireSolutions(288 / 4)
	for range p.Clues {
		p.Marks = append(p.Marks, p.Shape.AllValues())
	}
	p.Marks[1] = SetOf(2, 3)
	requireSolutions(288 / 4 * 2 / 3)
	p.Marks[0] = SetOf(2)
	requireSolutions(0)

	_, err := Puzzle{}.Problem()
	require.ErrorIs(t, err, ErrMalformed)
}

func TestDLXSolvesTheLargestShape(t *testing.T) {
	if testing.Short() {
		t.Skip("the matrix has a million entries")
	}
	p := emptyGridOf(t, Layout{BoxRows: 8, BoxCols: 8})
	for cell := range p.Clues {
		if row, col := p.Shape.Position(Cell(cell)); cell%5 != 0 {
			p.Clues[cell] = Value((row*8+row/8+col)%64 + 1)
		}
	}
	solver, err := NewSolver(Settings{Backend: DLX})
	require.NoError(t, err)
	result, err := solver.Count(t.Context(), p, 1)
	require.NoError(t, err)
	require.NoError(t, p.Verify(result.Solution))
	require.NoError(t, DLX.Supports(p.Shape))
	require.ErrorIs(t, Bits.Supports(p.Shape), ErrUnsupported)
}
