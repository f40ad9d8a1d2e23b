package logic

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/exactcover/sudoku"
)

func TestMistakesComeFirst(t *testing.T) {
	var r Rater
	p := parse(t, ".3..182..7..4......5.......2..9...533..12......9....1...4............1658.16.24..")
	truth := solution(t, p)
	position := p.Clone()
	position.Clues[0] = 3          // clashes with r1c2
	position.Clues[2] = truth[2]   // right
	position.Clues[4] = 0          // a clue left out
	position.Clues[5] = 9          // a clue changed
	position.Clues[80] = truth[79] // breaks no rule yet
	position.Marks = make([]sudoku.ValueSet, 81)
	position.Marks[10] = p.Shape.AllValues() &^ sudoku.SetOf(truth[10])

	var steps []Step
	for step, err := range r.StepsFrom(t.Context(), p, position) {
		require.NoError(t, err)
		steps = append(steps, step)
	}
	assert.Equal(t, "The 3 in r1c1 clashes with the 3 in r1c2. Erase it.", steps[0].Reason)
	assert.Equal(t, "The puzzle gives 8 in r1c6, not 9.", steps[1].Reason)
	assert.Equal(t, []Candidate{{80, truth[79]}}, steps[2].Eliminated)
	for _, step := range steps[:3] {
		assert.Equal(t, WrongEntry, step.Technique)
	}
	assert.Equal(t, WrongMarks, steps[3].Technique)
	assert.Equal(t, []Candidate{{10, truth[10]}}, steps[3].Restored)

	grid := steps[4].Position.Clues
	assert.Equal(t, truth[2], grid[2], "a right entry stays")
	for _, step := range steps[4:] {
		for _, c := range step.Placed {
			grid[c.Cell] = c.Value
		}
	}
	assert.Equal(t, truth, grid)
}

// A player who takes one hint at a time, and keeps pencilmarks, walks the same path.
func TestHintsFromEachPositionFollowThePath(t *testing.T) {
	var r Rater
	list := ownReferences(t)
	for i := 0; i < len(list); i += stride(8, 60) {
		for _, want := range checkPath(t, &r, list[i].puzzle) {
			for got, err := range r.StepsFrom(t.Context(), list[i].puzzle, want.Position) {
				require.NoError(t, err)
				require.Equal(t, want, got)
				break
			}
		}
	}
}

func TestMalformedPosition(t *testing.T) {
	var errs []error
	for _, err := range new(Rater).StepsFrom(t.Context(), nestedPuzzle(t), sudoku.Puzzle{Shape: sudoku.Classic()}) {
		errs = append(errs, err)
	}
	require.Len(t, errs, 1)
	assert.ErrorIs(t, errs[0], sudoku.ErrMalformed)
}
