package sudoku_test

import (
	"os"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/exactcover/sudoku"
	"example.com/exactcover/sudoku/format"
)

func draft(t *testing.T, text string) (*sudoku.Solver, sudoku.Puzzle) {
	record, _, err := format.ParseVariant(text)
	require.NoError(t, err)
	solver, err := sudoku.NewSolver(sudoku.Settings{})
	require.NoError(t, err)
	return solver, record.Puzzle
}

// Thermometers of a and b cells in one unit leave one in a! b! of all grids.
func TestEstimateOfThermometersHoldsTheTruth(t *testing.T) {
	if testing.Short() {
		t.Skip("takes ten seconds")
	}
	const allGrids = 6_670_903_752_021_072_936_960.0
	seeds := uint64(2)
	if os.Getenv("DLX_SLOW") == "1" {
		seeds = 20
	}
	var runs, held, narrow int
	for text, orders := range map[string]float64{
		".Thermo~R1C1~R1C2~R1C3~R1C4~R1C5.Thermo~R1C6~R1C7~R1C8~R1C9": 120 * 24,
		".Thermo~R5C1~R5C2~R5C3~R5C4~R5C5~R5C6~R5C7.Thermo~R5C8~R5C9": 5040 * 2,
		".Thermo~R1C1~R1C2~R2C2~R2C1.Thermo~R3C1~R3C2~R3C3":           24 * 6,
		".Thermo~R9C9~R8C9~R7C9.Thermo~R4C9~R3C9~R2C9":                6 * 6,
		".Thermo~R4C4~R5C5~R6C6~R6C5~R6C4~R5C4":                       720,
	} {
		solver, p := draft(t, text)
		for seed := range seeds {
			e, err := solver.Estimate(t.Context(), p, seed)
			require.NoError(t, err)
			require.False(t, e.Exact)
			// Now and then one probe outweighs the rest. To give no interval counts as a miss.
			if runs++; e.Bounded() && e.Low <= allGrids/orders && allGrids/orders <= e.High {
				held++
			}
			if e.High < 1.5*e.Low {
				narrow++
			}
		}
	}
	t.Logf("of %d intervals, %d hold the truth and %d are narrow", runs, held, narrow)
	require.GreaterOrEqual(t, 10*held, 9*runs)
	require.Greater(t, 2*narrow, runs)
}

// With each of these seeds, one probe of the first round outweighs the rest.
func TestEstimateSendsMoreProbesWhereSolutionsAreRare(t *testing.T) {
	if testing.Short() {
		t.Skip("takes some seconds")
	}
	const solutions = 930_834
	solver, p := draft(t, ".Thermo~R1C1~R1C2~R1C3~R1C4~R2C4.Thermo~R9C9~R9C8~R9C7~R9C6~R8C6.Arrow~R5C5~R4C4~R3C3"+
		".Renban~R3C7~R3C8~R3C9~R4C9.Whisper~5~R7C1~R7C2~R7C3~R6C3~R5C3.Cage~7~R4C1~R5C1~R6C1"+
		".BlackDot~R2C1~R2C2.WhiteDot~R8C8~R8C9.X~R7C5~R8C5.Skyscraper~R6~3~")
	for _, seed := range []uint64{0, 1, 3} {
		e, err := solver.Estimate(t.Context(), p, seed)
		require.NoError(t, err)
		require.True(t, e.Bounded() && e.Low <= solutions && solutions <= e.High, "seed %d: %+v", seed, e)
	}
}

// Exact cover has no form for connected cells, so the probes must refuse the other grids.
func TestEstimateKeepsARuleThatExactCoverLacks(t *testing.T) {
	if testing.Short() {
		t.Skip("takes some seconds")
	}
	solver, p := draft(t, ".Shape~4x4~0-2~Raw.ConnectedValues~~0_1~8")
	count, err := solver.Count(t.Context(), p, 0)
	require.NoError(t, err)
	want, _ := count.Count.Big().Float64()
	e, err := solver.Estimate(t.Context(), p, 1)
	require.NoError(t, err)
	require.False(t, e.Exact)
	require.InEpsilon(t, want, e.Mean, 0.5)
}
