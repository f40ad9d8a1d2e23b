package generate

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"example.com/exactcover/sudoku"
	"example.com/exactcover/sudoku/logic"
)

// Ratings are a range of ER, with both its ends. The zero value is no demand at all.
type Ratings struct{ Lowest, Highest logic.Rating }

// RatingsOf returns the range of a level.
func RatingsOf(level logic.Level) Ratings {
	lowest, highest := level.Range()
	return Ratings{lowest, highest}
}

// ParseRatings reads a range such as "7.0-8.0", "4.2" or "9.0+".
func ParseRatings(text string) (r Ratings, err error) {
	lowest, highest, isRange := strings.Cut(strings.ReplaceAll(text, "–", "-"), "-")
	if !isRange {
		lowest, isRange = strings.CutSuffix(text, "+")
		if highest = lowest; isRange {
			highest = logic.MaxRating.String()
		}
	}
	var errLowest, errHighest error
	r.Lowest, errLowest = logic.ParseRating(lowest)
	r.Highest, errHighest = logic.ParseRating(highest)
	if errLowest != nil || errHighest != nil || r.Lowest > r.Highest {
		return Ratings{}, fmt.Errorf("%q is not a range of ratings from %v to %v, such as 7.0-8.0, 4.2 or 9.0+", text, logic.MinRating, logic.MaxRating)
	}
	return r, nil
}

// String returns r as [ParseRatings] reads it.
func (r Ratings) String() string {
	switch r.Highest {
	case r.Lowest:
		return r.Lowest.String()
	case logic.MaxRating:
		return r.Lowest.String() + "+"
	}
	return r.Lowest.String() + "-" + r.Highest.String()
}

func (r Ratings) wanted() bool { return r != Ratings{} }

func (r Ratings) check(shape *sudoku.Shape) error {
	const hardestKnown logic.Rating = 119
	switch {
	case !r.wanted():
		return nil
	case r.Lowest > r.Highest:
		return fmt.Errorf("%w: no rating is at least %v and at most %v", ErrUnmet, r.Lowest, r.Highest)
	case r.Lowest > hardestKnown:
		return fmt.Errorf("%w: the hardest known puzzles are rated %v", ErrUnmet, hardestKnown)
	}
	return logic.Supports(sudoku.Puzzle{Shape: shape})
}

// tooHard is the shortfall of a puzzle above the range. To learn how far above could take long.
const tooHard = int(logic.MaxRating)

// shortfall returns by how many tenths a unique puzzle is below the range that is wanted.
func (g *Generator) shortfall(ctx context.Context, clues sudoku.Grid) (int, error) {
	ratings := g.settings.Ratings
	if !ratings.wanted() {
		return 0, nil
	}
	difficulty, err := g.rater.RateUpTo(ctx, sudoku.Puzzle{Shape: g.settings.Shape, Clues: clues}, ratings.Highest)
	if errors.Is(err, logic.ErrTooHard) {
		return tooHard, nil
	}
	return max(int(ratings.Lowest)-int(difficulty.ER), 0), err
}

// purpose gives each range streams of its own. Otherwise one seed would give near twins for two ranges.
func (r Ratings) purpose() purpose { return generating | purpose(r.Lowest)<<8 | purpose(r.Highest)<<16 }

// samplesPerStep returns how many new grids a search tries beside each step.
// Below the longest chains, to be rated 3.6 is no step towards 3.8, and luck does
// better: of 15,000 random minimal puzzles, 9 were rated 3.8 and 25 were rated
// 9.0, but only 4 were above that.
func (r Ratings) samplesPerStep() int {
	if r.Lowest > 90 {
		return 0
	}
	return 20
}
