package generate_test

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/exactcover/sudoku"
	"example.com/exactcover/sudoku/generate"
)

func TestSetAgreesWithCanonicalForms(t *testing.T) {
	// All full grids share their invariant, and so do those with a few blanks in the same places.
	originals := assortedPuzzles(t, 120)
	shuffler := generate.NewShuffler(1)
	var puzzles []sudoku.Puzzle
	for i, p := range originals {
		puzzles = append(puzzles, p, shuffler.Shuffle(originals[i*7%len(originals)]), originals[i/2])
	}
	// A key made before its rivals were added must do as well as a fresh one.
	for _, together := range []int{1, 7, len(puzzles)} {
		var set generate.Set
		seen := map[string]bool{}
		for group := range slices.Chunk(puzzles, together) {
			var keys []generate.Key
			for _, p := range group {
				key, err := set.Key(p)
				require.NoError(t, err)
				keys = append(keys, key)
			}
			for i, key := range keys {
				form := string(canonical(t, group[i]))
				require.Equal(t, seen[form], set.Contains(key), "%s", group[i].Clues)
				require.Equal(t, !seen[form], set.Add(key), "%s", group[i].Clues)
				seen[form] = true
			}
		}
		assert.Equal(t, len(seen), set.Len())
	}
}

func TestSetRefusesWhatHasNoCanonicalForm(t *testing.T) {
	var set generate.Set
	_, err := set.Key(sudoku.Puzzle{})
	assert.ErrorIs(t, err, sudoku.ErrMalformed)
	_, err = set.Key(sudoku.Puzzle{Shape: shapeOf(t, sudoku.Layout{Diagonal: true}), Clues: make(sudoku.Grid, 81)})
	assert.ErrorIs(t, err, sudoku.ErrUnsupported)
}
