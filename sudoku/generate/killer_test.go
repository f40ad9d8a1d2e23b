package generate

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/exactcover/sudoku"
	"example.com/exactcover/sudoku/rule"
)

func makeKiller(t *testing.T, settings Settings, index uint64) sudoku.Puzzle {
	settings.Killer = true
	g, err := NewGenerator(settings)
	require.NoError(t, err)
	p, err := g.Puzzle(t.Context(), index)
	require.NoError(t, err)
	return p
}

func TestKillersAreUniqueAndCagedSymmetrically(t *testing.T) {
	shape, err := sudoku.NewShape(sudoku.Layout{BoxRows: 2, BoxCols: 3})
	require.NoError(t, err)
	checker, err := sudoku.NewSolver(sudoku.Settings{Backend: sudoku.DLX})
	require.NoError(t, err)
	for index, symmetry := range Symmetries() {
		p := makeKiller(t, Settings{Shape: shape, Symmetry: symmetry}, uint64(index))
		result, err := checker.Count(t.Context(), p, 2)
		require.NoError(t, err)
		assert.True(t, result.Unique(), symmetry)
		assert.Zero(t, countClues(p.Clues))

		var cages, images [][]sudoku.Cell
		turn, _ := symmetry.turn()
		for _, r := range p.Shape.Rules() {
			var image []sudoku.Cell
			for _, cell := range r.(rule.Cage).Cells {
				image = append(image, turn.apply(shape, cell))
			}
			slices.Sort(image)
			cages, images = append(cages, r.(rule.Cage).Cells), append(images, image)
		}
		assert.ElementsMatch(t, cages, images, symmetry)
		assert.Len(t, slices.Concat(cages...), shape.NumCells())
		assert.Less(t, len(cages), shape.NumCells()*2/3, symmetry)
	}
}

func TestKillersFollowFromSeedAndIndexAlone(t *testing.T) {
	shape, err := sudoku.NewShape(sudoku.Layout{BoxRows: 2, BoxCols: 2})
	require.NoError(t, err)
	cages := func(backend sudoku.Backend, index uint64) []sudoku.Rule {
		return makeKiller(t, Settings{Shape: shape, Seed: 1, Backend: backend}, index).Shape.Rules()
	}
	assert.Equal(t, cages(sudoku.GAC, 3), cages(sudoku.DLX, 3))
	assert.NotEqual(t, cages(sudoku.GAC, 3), cages(sudoku.GAC, 4))
}

func TestKillersRefuseSettingsAboutClues(t *testing.T) {
	large, err := sudoku.NewShape(sudoku.Layout{BoxRows: 5, BoxCols: 5})
	require.NoError(t, err)
	for _, settings := range []Settings{{Hard: true}, {MaxClues: 20}, {Shape: large}} {
		settings.Killer = true
		_, err := NewGenerator(settings)
		assert.ErrorIs(t, err, sudoku.ErrUnsupported)
	}
}
