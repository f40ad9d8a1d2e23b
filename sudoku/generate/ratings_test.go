package generate_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/exactcover/sudoku"
	"example.com/exactcover/sudoku/generate"
	"example.com/exactcover/sudoku/logic"
)

func TestRatedPuzzlesAreInRangeAndUnrelated(t *testing.T) {
	requests := []generate.Settings{
		{Ratings: generate.Ratings{Lowest: 30, Highest: 34}},
		{Ratings: generate.Ratings{Lowest: 32, Highest: 34}, Symmetry: generate.HalfTurn},
		{Ratings: generate.RatingsOf(logic.Easy), MaxClues: 22},
		{Ratings: generate.RatingsOf(logic.Hard), MinClues: 34},
		{Ratings: generate.RatingsOf(logic.Expert), Hard: true, Effort: 1},
	}[:fewerIfShort(5)]
	for _, level := range logic.Levels()[:fewerIfShort(5)] {
		requests = append(requests, generate.Settings{Ratings: generate.RatingsOf(level), Seed: 1})
	}
	judge, rater := newJudge(t), new(logic.Rater)
	var grids []sudoku.Grid
	for _, settings := range requests {
		for _, p := range makePuzzles(t, settings, 2) {
			difficulty, err := rater.Rate(t.Context(), p)
			require.NoError(t, err)
			require.GreaterOrEqual(t, difficulty.ER, settings.Ratings.Lowest)
			require.LessOrEqual(t, difficulty.ER, settings.Ratings.Highest)
			judge.requireUnique(p)

			grid := judge.count(p, 1).Solution
			for _, other := range grids {
				same := 0
				for cell, v := range grid {
					if other[cell] == v {
						same++
					}
				}
				require.Less(t, same, 30, "two unrelated grids agree in about 9 cells")
			}
			grids = append(grids, grid)
		}
	}
}

func TestRatingsThatCannotBeMet(t *testing.T) {
	for message, settings := range map[string]generate.Settings{
		"rated 1.4 in 2 steps; the nearest below was rated 1.2": {Ratings: generate.Ratings{Lowest: 14, Highest: 14}, MinClues: 50, Effort: 2},
		"all were harder":          {Ratings: generate.Ratings{Lowest: 10, Highest: 10}, Effort: 1},
		"hardest known":            {Ratings: generate.Ratings{Lowest: 120, Highest: 130}},
		"at least 3.0 and at most": {Ratings: generate.Ratings{Lowest: 30, Highest: 20}},
	} {
		generator, err := generate.NewGenerator(settings)
		if err == nil {
			_, err = generator.Puzzle(t.Context(), 0)
		}
		require.ErrorIs(t, err, generate.ErrUnmet)
		require.ErrorContains(t, err, message)
	}
	_, err := generate.NewGenerator(generate.Settings{Ratings: generate.RatingsOf(logic.Easy), Shape: shapeOf(t, sudoku.Layout{Diagonal: true})})
	require.ErrorIs(t, err, sudoku.ErrUnsupported)
}

func TestParseRatings(t *testing.T) {
	for text, want := range map[string]string{"7.0-8.0": "7.0-8.0", "7 – 8": "7.0-8.0", "4.2": "4.2", "9+": "9.0+"} {
		ratings, err := generate.ParseRatings(text)
		require.NoError(t, err)
		require.Equal(t, want, ratings.String())
	}
	for _, text := range []string{"", "8-7", "7-", "-7", "easy", "7.25", "0.5", "1-2-3", "NaN"} {
		_, err := generate.ParseRatings(text)
		require.Error(t, err, text)
	}
}
