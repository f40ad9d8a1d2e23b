package dlx_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/exactcover/cover"
	"example.com/exactcover/dlx"
	"example.com/exactcover/dlx/internal/enginetest"
)

const tilingsOf4x4 = 36

func TestSolverCanBeUsedWhileItLists(t *testing.T) {
	p := enginetest.Dominoes(4, 4)
	forEachSetting(t, p, dlx.MemoOff, []int{1, 2}, func(t *testing.T, s *dlx.Solver) {
		estimate(t, s, dlx.EstimateSettings{})
		listed := 0
		for solution, err := range s.Solutions(t.Context()) {
			require.NoError(t, err)
			require.Equal(t, float64(tilingsOf4x4), estimate(t, s, dlx.EstimateSettings{}).Solutions.Mean)
			requireCount(t, p, s, 0, tilingsOf4x4)
			require.Len(t, list(t, s), tilingsOf4x4)
			require.NoError(t, p.Verify(solution))
			listed++
			require.LessOrEqual(t, listed, tilingsOf4x4)
		}
		require.Equal(t, tilingsOf4x4, listed)
	})
}

func TestSolverSurvivesAPanicInTheLoop(t *testing.T) {
	p := enginetest.Dominoes(4, 4)
	forEachSetting(t, p, dlx.MemoAuto, []int{1, 2}, func(t *testing.T, s *dlx.Solver) {
		require.PanicsWithValue(t, "mine", func() {
			s.Solutions(t.Context())(func([]cover.Option, error) bool { panic("mine") })
		})
		requireCount(t, p, s, 0, tilingsOf4x4)
		require.Len(t, list(t, s), tilingsOf4x4)
	})
}
