package searchtree_test

import (
	"encoding/xml"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/exactcover/dlx/trace"
	"example.com/exactcover/sudoku"
	"example.com/exactcover/sudoku/searchtree"
)

// draw draws a full binary tree whose last leaf is a solution.
func draw(t *testing.T, title string, levels int) string {
	tree := searchtree.New(title, sudoku.Puzzle{Shape: sudoku.Classic(), Clues: make(sudoku.Grid, 81)})
	var grow func(depth int, last bool)
	grow = func(depth int, last bool) {
		if depth > levels {
			tree.Add(sudoku.Event{Kind: map[bool]trace.Kind{false: trace.DeadEnd, true: trace.Solution}[last]})
			return
		}
		for v := range sudoku.Value(2) {
			tree.Add(sudoku.Event{Kind: trace.Guess, Depth: depth, Cell: sudoku.Cell(depth), Value: v + 1})
			grow(depth+1, last && v == 1)
		}
	}
	grow(1, true)
	var svg strings.Builder
	require.NoError(t, searchtree.WriteSVG(&svg, tree))
	require.NoError(t, xml.Unmarshal([]byte(svg.String()), new(struct{})))
	return svg.String()
}

func TestASmallTreeShowsEveryEnd(t *testing.T) {
	svg := draw(t, "<b>\x01", 2)
	assert.Equal(t, 4, strings.Count(svg, "<circle"))
	assert.Equal(t, 2, strings.Count(svg, ">r1c3=2<"))
	assert.Contains(t, svg, "&lt;b&gt;")
	assert.Contains(t, svg, "nodes: 6; dead ends: 3")
}

func TestALargeTreeMakesASmallPicture(t *testing.T) {
	svg := draw(t, "large", 17)
	assert.Less(t, len(svg), 30_000)
	assert.Equal(t, 1, strings.Count(svg, "<circle"), "the solution")
	assert.Contains(t, svg, "nodes: 262,142; dead ends: 131,071")
}
