package gridview

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/exactcover/sudoku"
)

func draw(t *testing.T, layout sudoku.Layout, color bool, copies int) string {
	shape, err := sudoku.NewShape(layout)
	require.NoError(t, err)
	var cells []Square
	for i, symbol := range "1234341221434321" {
		cells = append(cells, Square{Text: string(symbol), Given: i == 0, Marked: i == 1})
	}
	return "\n" + string(Append(nil, shape, color, [][]Square{cells, cells}[:copies]...))
}

func TestBoxesSideBySide(t *testing.T) {
	assert.Equal(t, `
┌─────┬─────┐  ┌─────┬─────┐
│ 1 2*│ 3 4 │  │ 1 2*│ 3 4 │
│ 3 4 │ 1 2 │  │ 3 4 │ 1 2 │
├─────┼─────┤  ├─────┼─────┤
│ 2 1 │ 4 3 │  │ 2 1 │ 4 3 │
│ 4 3 │ 2 1 │  │ 4 3 │ 2 1 │
└─────┴─────┘  └─────┴─────┘
`, draw(t, sudoku.Layout{BoxRows: 2, BoxCols: 2}, false, 2))
}

func TestJigsaw(t *testing.T) {
	assert.Equal(t, `
┌───────────┬───┐
│ 1   2*  3 │ 4 │
│   ┌───────┘   │
│ 3 │ 4   1   2 │
├───┴───┬───────┤
│ 2   1 │ 4   3 │
│ 4   3 │ 2   1 │
└───────┴───────┘
`, draw(t, sudoku.Layout{Regions: []int{0, 0, 0, 1, 0, 1, 1, 1, 2, 2, 3, 3, 2, 2, 3, 3}}, false, 1))
}

func TestColorTakesThePlaceOfStars(t *testing.T) {
	assert.Contains(t, draw(t, sudoku.Layout{BoxRows: 2, BoxCols: 2}, true, 1),
		"│ \x1b[1m1\x1b[0m \x1b[1;7;31m2\x1b[0m │ \x1b[36m3\x1b[0m ")
}
