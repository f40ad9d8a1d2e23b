package sudoku_test

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/exactcover/sudoku"
)

func TestThereIsOneClassicShape(t *testing.T) {
	require.Same(t, sudoku.Classic(), shapeOf(sudoku.Layout{}))
	require.Same(t, sudoku.Classic(), shapeOf(sudoku.Layout{BoxRows: 3, BoxCols: 3}))
	require.NotSame(t, sudoku.Classic(), shapeOf(sudoku.Layout{Diagonal: true}))
}

func TestUnitsJoinExactlyTheCellsThatSeeEachOther(t *testing.T) {
	shapes := []*sudoku.Shape{shapeOf(sudoku.Layout{BoxRows: 4, BoxCols: 4, Diagonal: true, Windoku: true})}
	for _, f := range corpus() {
		if f.shape.Size() <= 17 {
			shapes = append(shapes, f.shape)
		}
	}
	for _, shape := range shapes {
		peers := make([][]int, shape.NumCells())
		for _, unit := range shape.Units() {
			require.Len(t, unit, shape.Size())
			for i, a := range unit {
				for _, b := range unit[:i] {
					peers[a], peers[b] = append(peers[a], int(b)), append(peers[b], int(a))
				}
			}
		}
		for cell, want := range newOracle(shape).peers {
			slices.Sort(peers[cell])
			require.Equal(t, want, slices.Compact(peers[cell]), "%s, cell %d", shape, cell)
		}
	}
}

func TestNewShapeSaysWhatIsWrong(t *testing.T) {
	lopsided := []int{0, 0, 0, 1, 0, 0, 1, 1, 2, 2, 3, 3, 2, 2, 3, 3}
	for _, test := range []struct {
		layout sudoku.Layout
		want   string
	}{
		{sudoku.Layout{BoxRows: 1, BoxCols: 3}, "a box of 1x3"},
		{sudoku.Layout{BoxRows: 5, BoxCols: 13}, "a box of 5x13"},
		{sudoku.Layout{BoxRows: -2, BoxCols: -2}, "a box of -2x-2"},
		{sudoku.Layout{BoxCols: 4}, "a box of 0x4"},
		{sudoku.Layout{BoxRows: 1 << 30, BoxCols: 1 << 30}, "4 to 64 cells"},
		{sudoku.Layout{BoxRows: 2, BoxCols: 3, Windoku: true}, "windoku needs square boxes"},
		{sudoku.Layout{Regions: lopsided, Windoku: true}, "windoku needs square boxes"},
		{sudoku.Layout{Regions: lopsided, BoxRows: 2, BoxCols: 2}, "not both"},
		{sudoku.Layout{Regions: lopsided[:15]}, "15 region labels"},
		{sudoku.Layout{Regions: lopsided}, "the region at r1c1 has 5 cells, not 4"},
	} {
		_, err := sudoku.NewShape(test.layout)
		require.ErrorIs(t, err, sudoku.ErrLayout)
		require.ErrorContains(t, err, test.want)
	}
}

func TestShapeSharesNothingWithItsCaller(t *testing.T) {
	regions := []int{7, 7, 7, 1, 7, 1, 1, 1, 2, 2, 3, 3, 2, 2, 3, 3}
	shape := shapeOf(sudoku.Layout{Regions: regions})
	regions[0], shape.Layout().Regions[1], shape.Units()[8][0] = 9, 9, 9
	require.Equal(t, []int{7, 7}, shape.Layout().Regions[:2])
	require.Equal(t, []sudoku.Cell{0, 1, 2, 4}, shape.Units()[8])
	require.Equal(t, "4x4 with jigsaw regions", shape.String())
}

func TestShapeNamesItselfAndItsCells(t *testing.T) {
	shape := shapeOf(sudoku.Layout{BoxRows: 2, BoxCols: 3, Diagonal: true})
	require.Equal(t, "6x6 with 2x3 boxes and diagonals", shape.String())
	require.Equal(t, sudoku.Cell(17), shape.Cell(2, 5))
	require.Equal(t, "r3c6", shape.CellName(17))
	require.Equal(t, sudoku.SetOf(1, 2, 3, 4, 5, 6), shape.AllValues())

	largest := shapeOf(sudoku.Layout{BoxRows: 8, BoxCols: 8, Diagonal: true, Windoku: true})
	require.Equal(t, "64x64 with 8x8 boxes and diagonals and windows", largest.String())
	require.Len(t, largest.Units(), 3*64+2+7*7)
	require.Equal(t, 64, largest.AllValues().Len())
}
