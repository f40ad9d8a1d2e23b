package variant

import (
	"context"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/exactcover/sudoku"
)

func TestAnAllowanceStopsASearchAtTheSameStep(t *testing.T) {
	for _, text := range []string{".AntiKnight", ".~R1C1_1"} {
		var counts []string
		for range 2 {
			solver, err := sudoku.NewSolver(sudoku.Settings{Backend: sudoku.GAC})
			require.NoError(t, err)
			ctx, cancel := context.WithCancel(t.Context())
			result, err := solver.Count(&allowance{ctx, cancel, 3}, read(t, text).Puzzle, 1e6)
			require.ErrorIs(t, err, context.Canceled)
			counts = append(counts, result.Count.String())
		}
		assert.Equal(t, counts[0], counts[1])
	}
}
