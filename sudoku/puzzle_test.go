package sudoku_test

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/exactcover/sudoku"
)

func TestValueSet(t *testing.T) {
	set := sudoku.SetOf(64, sudoku.Blank, 1, 9, 1)
	require.Equal(t, []sudoku.Value{1, 9, 64}, slices.Collect(set.All()))
	require.Equal(t, 3, set.Len())
	for v := range sudoku.Value(255) {
		require.Equal(t, v == 1 || v == 9 || v == 64, set.Has(v), v)
	}
	for v := range set.All() {
		require.EqualValues(t, 1, v)
		break
	}
}

func TestGridIsAnArrayOfNumbersInJSON(t *testing.T) {
	grid := sudoku.Grid{0, 1, 9, 64}
	text, err := json.Marshal(grid)
	require.NoError(t, err)
	require.Equal(t, "[0,1,9,64]", string(text))
	var back sudoku.Grid
	require.NoError(t, json.Unmarshal(text, &back))
	require.Equal(t, grid, back)
}

func TestGridString(t *testing.T) {
	require.Equal(t, ".19AP", sudoku.Grid{0, 1, 9, 10, 25}.String())
	large := make(sudoku.Grid, 26*26)
	copy(large, sudoku.Grid{26, 0, 10, 1})
	require.Equal(t, "26 . 10 1"+strings.Repeat(" .", len(large)-4), large.String())
}

func TestParse(t *testing.T) {
	p, err := sudoku.Parse(" 10.9" + strings.Repeat(".", 77) + "\r\n")
	require.NoError(t, err)
	require.Same(t, sudoku.Classic(), p.Shape)
	require.Equal(t, "1..9"+strings.Repeat(".", 77), p.Clues.String())

	for line, want := range map[string]string{
		"":                      "0 cells, not 81",
		strings.Repeat("1", 82): "82 cells, not 81",
		"12é":                   "character 3 is 'é'",
	} {
		_, err := sudoku.Parse(line)
		require.ErrorIs(t, err, sudoku.ErrMalformed)
		require.ErrorContains(t, err, want)
	}
}

func TestAllowedMeetsClueAndMarks(t *testing.T) {
	p := parsePuzzle("12..............", nil)
	require.Equal(t, sudoku.SetOf(1), p.Allowed(0))
	require.Equal(t, sudoku.SetOf(1, 2, 3, 4), p.Allowed(2))
	p.Marks = slices.Repeat([]sudoku.ValueSet{sudoku.SetOf(1, 3, 9)}, 16)
	require.Equal(t, []sudoku.ValueSet{sudoku.SetOf(1), 0, sudoku.SetOf(1, 3)}, []sudoku.ValueSet{p.Allowed(0), p.Allowed(1), p.Allowed(2)})

	clone := p.Clone()
	clone.Clues[0], clone.Marks[0] = 2, 0
	require.Equal(t, sudoku.SetOf(1), p.Allowed(0))
}

func TestValidate(t *testing.T) {
	p := parsePuzzle("1..............1", nil)
	require.NoError(t, p.Validate())
	p.Shape = shapeOf(sudoku.Layout{BoxRows: 2, BoxCols: 2, Diagonal: true})
	require.EqualError(t, p.Validate(), "1 at r1c1 and r4c4")
	p.Clues[6] = 5
	require.EqualError(t, p.Validate(), "malformed puzzle: the value 5 at r2c3 is above 4")
	require.ErrorIs(t, sudoku.Puzzle{Shape: &sudoku.Shape{}}.Validate(), sudoku.ErrMalformed)

	for side, want := range map[int]string{5: "A at r1c1 and r1c2", 6: "10 at r1c1 and r1c2"} {
		p := emptyPuzzle(shapeOf(sudoku.Layout{BoxRows: side, BoxCols: side}))
		p.Clues[0], p.Clues[1] = 10, 10
		require.EqualError(t, p.Validate(), want)
	}
}

func TestVerify(t *testing.T) {
	p := parsePuzzle("1...............", nil)
	p.Marks = slices.Repeat([]sudoku.ValueSet{p.Shape.AllValues()}, 16)
	p.Marks[1] = sudoku.SetOf(2, 4)
	verify := func(grid string) error { return p.Verify(parsePuzzle(grid, p.Shape).Clues) }
	require.NoError(t, verify("1234341221434321"))
	for grid, want := range map[string]string{
		"123434122143432":  "15 cells, not 16",
		"123434122143432.": "r4c4 cannot be 0",
		"1234341221434325": "r4c4 cannot be 5",
		"2134342112434312": "r1c1 cannot be 2",
		"1324241331424231": "r1c2 cannot be 3",
		"1234214334124321": "2 at r1c2 and r2c1",
	} {
		require.ErrorIs(t, verify(grid), sudoku.ErrNotSolution)
		require.ErrorContains(t, verify(grid), want)
	}
}
